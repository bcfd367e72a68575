"""Gridworld as the planners and the tabular learner see it: the state is the robot's cell."""

import zlib
from typing import NamedTuple

from ...engine.gridworld.game import Gridworld
from ...engine.gridworld.grid import MOST_CELLS, one_line
from ...engine.gridworld.rules import EXIT
from ...engine.jit import Record, implements
from ..learn import tabular_senses


class CellSenses(NamedTuple):
    first_key: int
    """A cell's key is this plus its number, so that a table knows nothing of any grid but its own."""
    states: int
    columns: int = EXIT + 1


def senses_of(game: Gridworld) -> CellSenses:
    return CellSenses(zlib.crc32(one_line(game.grid).encode()) * MOST_CELLS, len(game.every_state()))


@implements(tabular_senses.state_key, CellSenses)
def _state_key(senses: CellSenses, seen: Record, tables: Record, player: int) -> int:
    return int(senses.first_key + seen.cell)


tabular_senses.plays_for_score(CellSenses)
