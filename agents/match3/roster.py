"""Who plays Match-3."""

from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from .first_valid import FirstValidExam
from .ladder import LADDERS
from .samplers import Beginner, Champion, Expert, Regular
from .uct import Match3Uct

ROSTER = Roster(
    agents=(RandomAgent, GreedyAgent, Match3Uct, Beginner, Regular, Expert, Champion),
    learners=(),
    ladders=LADDERS,
    exam=FirstValidExam,
)
