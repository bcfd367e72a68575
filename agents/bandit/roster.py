"""Who pulls the bandits' arms."""

from ..roster import Roster
from ..search.simple import RandomAgent
from ..search.uct import UctAgent
from .double import Champion, PullAgent, PullLearner
from .gamblers import EpsilonGreedy, Optimistic, Thompson, Ucb

ROSTER = Roster(
    agents=(RandomAgent, UctAgent, EpsilonGreedy, Optimistic, Ucb, Thompson, PullAgent, Champion),
    learners=(PullLearner,),
    ladders={},
)
