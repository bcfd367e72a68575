"""Who plays the Crawler."""

from ..roster import Roster
from ..search.simple import RandomAgent
from ..search.uct import UctAgent
from .learning import CrawlerQAgent, CrawlerQLearner
from .planning import CrawlerPlanner

ROSTER = Roster(
    agents=(RandomAgent, UctAgent, CrawlerQAgent, CrawlerPlanner), learners=(CrawlerQLearner,), ladders={}
)
