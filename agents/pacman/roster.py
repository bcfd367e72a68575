"""Who plays Pac-Man."""

from ..roster import Roster, Rung
from ..search.simple import GreedyAgent, RandomAgent
from ..search.uct import UctAgent

_LADDER = tuple(Rung(f"Rung {n}", "", f"uct:simulations={40 * n},horizon=5", 0.2) for n in range(1, 6))

ROSTER = Roster(
    agents=(RandomAgent, GreedyAgent, UctAgent),
    learners=(),
    ladders={"race": _LADDER, "duel": _LADDER},
)
