"""Who plays Gridworld."""

from ..roster import Roster
from ..search.simple import RandomAgent
from ..search.uct import UctAgent
from .learning import GridQAgent, GridQLearner, GridSarsaAgent, GridSarsaLearner
from .planning import GridPlanner

ROSTER = Roster(
    agents=(RandomAgent, UctAgent, GridQAgent, GridSarsaAgent, GridPlanner),
    learners=(GridQLearner, GridSarsaLearner),
    ladders={},
)
