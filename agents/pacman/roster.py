"""Who plays Pac-Man."""

from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from ..search.uct import UctAgent
from .belief import Belief
from .champion import Champion
from .ladder import LADDERS

ROSTER = Roster(
    agents=(RandomAgent, GreedyAgent, UctAgent, Champion, Belief),
    learners=(),
    ladders=LADDERS,
)
