"""Who plays 2048."""

from ..roster import Roster, Rung
from ..search.simple import GreedyAgent, RandomAgent
from ..search.uct import UctAgent
from .learner import NTupleLearner
from .searchers import Champion, ExpectimaxAgent, NTupleAgent

_LADDER = (
    Rung("Pebble", "Grabs whatever points it sees", "greedy", 0.5),
    Rung("Sprout", "Keeps things tidy, one move at a time", "expectimax:depth=1", 0.45),
    Rung("Ledger", "Looks two moves ahead", "expectimax:depth=2", 0.4),
    Rung("Hunch", "Plays on learned intuition", "ntuple", 0.35),
    Rung("Summit", "The champion: intuition and a deep search", "champion", 0.3),
)

ROSTER = Roster(
    agents=(RandomAgent, GreedyAgent, UctAgent, ExpectimaxAgent, NTupleAgent, Champion),
    learners=(NTupleLearner,),
    ladders={"race": _LADDER, "duel": _LADDER},
)
