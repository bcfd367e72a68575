"""Who plays 2048."""

from dataclasses import replace

from ..roster import Roster, Rung
from ..search.simple import GreedyAgent, RandomAgent
from ..search.uct import UctAgent
from .learner import NTupleLearner
from .searchers import Champion, ExpectimaxAgent, NTupleAgent
from .showcases import SHOWCASES

_LADDER = (
    Rung("Pebble", "Grabs whatever points it sees", "greedy", 0.5),
    Rung("Dicey", "Imagines a few short games before each move", "uct:simulations=20,horizon=10", 0.45),
    Rung("Sprout", "Keeps things tidy, one move at a time", "expectimax:depth=1", 0.4),
    Rung("Ledger", "Tidy, and looks two moves ahead", "expectimax:depth=2", 0.35),
    Rung("Summit", "The champion: intuition and a deep search", "champion", 0.3),
)

# A race ends when the weaker side is stuck, so the start tightens as they get stronger: each takes minutes.
_RACE_LADDER = tuple(
    replace(rung, game=f"2048:start=crowded,crowd={crowd}")
    for rung, crowd in zip(_LADDER, (2, 3, 4, 5, 5), strict=True)
)

# A placement scores nothing, so `greedy` would place tiles by lot. This looks at one reply to each.
_DUEL_LADDER = (
    replace(
        _LADDER[0],
        blurb="Tries one reply to each move, and grabs points",
        agent="uct:simulations=1,horizon=1",
        game="2048:start=crowded,crowd=3,tiles=placed",
    ),
    *_LADDER[1:],
)

ROSTER = Roster(
    agents=(RandomAgent, GreedyAgent, UctAgent, ExpectimaxAgent, NTupleAgent, Champion),
    learners=(NTupleLearner,),
    ladders={"race": _RACE_LADDER, "duel": _DUEL_LADDER},
    showcases=SHOWCASES,
)
