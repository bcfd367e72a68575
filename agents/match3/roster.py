"""Who plays Match-3."""

import os
from pathlib import Path

from ...engine.match3.game import Match3
from ...engine.match3.levels import BUILT_IN, ROTATED, SETS, level_files
from ..roster import Roster
from ..search.simple import GreedyAgent, RandomAgent
from .bots import Beginner, Expert, Regular
from .champion import Champion
from .deep import Match3A3c, Match3A3cLearner, Match3Dqn, Match3DqnLearner, Match3Ppo, Match3PpoLearner
from .first_valid import FirstValidExam
from .ladder import LADDERS
from .showcases import SHOWCASES
from .uct import Match3Uct


def _folders(game: Match3) -> dict[str, list[Path]]:
    folder = Path(os.path.expanduser(game.options.level))  # noqa: PTH111 - Path raises on ~nobody
    is_built_in = game.options.level in {*SETS, *BUILT_IN, ROTATED}
    is_folder = not is_built_in and os.path.isdir(folder)  # noqa: PTH112 - Path raises on a long name
    return {"level": level_files(folder)} if is_folder else {}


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
    folders=_folders,
)
