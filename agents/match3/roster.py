"""Who plays Match-3."""

from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from ..search.uct import UctAgent
from .first_valid import FirstValidExam

ROSTER = Roster(
    agents=(RandomAgent, GreedyAgent, UctAgent),
    learners=(),
    ladders={"race": (), "duel": ()},
    exam=FirstValidExam,
)
