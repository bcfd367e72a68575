"""Who plays Snake."""

from ..learn.pixels.agent import PixelDqn
from ..learn.pixels.learner import PixelDqnLearner
from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from ..search.uct import UctAgent
from .champion import Champion
from .dqn import SnakeDqn, SnakeDqnLearner
from .duelist import Duelist
from .guided import SnakeGuided, SnakeGuidedLearner
from .hamilton import Hamilton
from .ladder import LADDERS
from .manhattan import Manhattan
from .qlearning import SnakeQAgent, SnakeQLearner
from .racer import Racer
from .safe_path import SafePath
from .showcases import SHOWCASES
from .tutor import Tutor

ROSTER = Roster(
    agents=(
        RandomAgent,
        GreedyAgent,
        Manhattan,
        UctAgent,
        SnakeQAgent,
        SnakeDqn,
        PixelDqn,
        SnakeGuided,
        Hamilton,
        SafePath,
        Racer,
        Tutor,
        Duelist,
        Champion,
    ),
    learners=(SnakeQLearner, SnakeDqnLearner, PixelDqnLearner, SnakeGuidedLearner),
    ladders=LADDERS,
    showcases=SHOWCASES,
)
