"""Who plays Snake."""

from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from ..search.uct import UctAgent
from .champion import Champion
from .duelist import Duelist
from .hamilton import Hamilton
from .ladder import LADDERS
from .manhattan import Manhattan
from .qlearning import SnakeQAgent, SnakeQLearner
from .racer import Racer
from .safe_path import SafePath

ROSTER = Roster(
    agents=(
        RandomAgent,
        GreedyAgent,
        Manhattan,
        UctAgent,
        SnakeQAgent,
        Hamilton,
        SafePath,
        Racer,
        Duelist,
        Champion,
    ),
    learners=(SnakeQLearner,),
    ladders=LADDERS,
)
