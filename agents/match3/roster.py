"""Who plays Match-3."""

from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from ..search.uct import UctAgent

ROSTER = Roster(
    agents=(RandomAgent, GreedyAgent, UctAgent),
    learners=(),
    ladders={"race": (), "duel": ()},
)
