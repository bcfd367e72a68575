"""Who plays Match-3."""

from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from .bots import Beginner, Expert, Regular
from .champion import Champion
from .deep import Match3A3c, Match3A3cLearner, Match3Dqn, Match3DqnLearner, Match3Ppo, Match3PpoLearner
from .first_valid import FirstValidExam
from .ladder import LADDERS
from .showcases import SHOWCASES
from .uct import Match3Uct

ROSTER = Roster(
    agents=(
        RandomAgent,
        GreedyAgent,
        Match3Uct,
        Beginner,
        Regular,
        Expert,
        Champion,
        Match3Dqn,
        Match3Ppo,
        Match3A3c,
    ),
    learners=(Match3DqnLearner, Match3PpoLearner, Match3A3cLearner),
    ladders=LADDERS,
    showcases=SHOWCASES,
    exam=FirstValidExam,
)
