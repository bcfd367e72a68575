"""Who plays Tetris."""

from ..roster import Roster, Rung
from ..search.simple import GreedyAgent, RandomAgent
from ..search.uct import UctAgent
from .linear import Bcts, Dellacherie

_LADDER = tuple(Rung(name, "", "greedy", 1.0) for name in ("A", "B", "C", "D", "E"))

ROSTER = Roster(
    agents=(RandomAgent, GreedyAgent, UctAgent, Dellacherie, Bcts),
    learners=(),
    ladders={"race": _LADDER, "duel": _LADDER},
)
