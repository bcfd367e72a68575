"""Who plays Tetris."""

from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from .cem import CemLearner
from .ladder import LADDERS
from .learned import CemAgent, LspiAgent
from .linear import Bcts, Dellacherie
from .lspi import LspiLearner
from .showcases import SHOWCASES
from .uct import TetrisUct
from .versus import Champion

ROSTER = Roster(
    agents=(RandomAgent, GreedyAgent, TetrisUct, Dellacherie, Bcts, LspiAgent, CemAgent, Champion),
    learners=(LspiLearner, CemLearner),
    ladders=LADDERS,
    showcases=SHOWCASES,
)
