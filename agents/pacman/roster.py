"""Who plays Pac-Man."""

from ..learn.pixels.agent import PixelDqn
from ..learn.pixels.learner import PixelDqnLearner
from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from ..search.uct import UctAgent
from .approx_q import ApproxQ, ApproxQLearner
from .belief import Belief
from .champion import Champion
from .ladder import LADDERS
from .qlearning import PacmanQAgent, PacmanQLearner
from .reflex import Reflex
from .showcases import SHOWCASES
from .tree_search import PacmanAlphaBeta, PacmanExpectimax, PacmanMinimax

ROSTER = Roster(
    agents=(
        RandomAgent,
        GreedyAgent,
        Reflex,
        PacmanMinimax,
        PacmanAlphaBeta,
        PacmanExpectimax,
        UctAgent,
        PacmanQAgent,
        ApproxQ,
        PixelDqn,
        Belief,
        Champion,
    ),
    learners=(PacmanQLearner, ApproxQLearner, PixelDqnLearner),
    ladders=LADDERS,
    showcases=SHOWCASES,
)
