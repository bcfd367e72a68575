"""Who plays Match-3."""

from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from .bots import Beginner, Expert, Regular
from .champion import Champion
from .first_valid import FirstValidExam
from .ladder import LADDERS
from .uct import Match3Uct

ROSTER = Roster(
    agents=(RandomAgent, GreedyAgent, Match3Uct, Beginner, Regular, Expert, Champion),
    learners=(),
    ladders=LADDERS,
    exam=FirstValidExam,
)
