"""Looking ahead with the tiles that are on the board. Emptied cells stay empty, so no dice are needed."""

from typing import NamedTuple

import numpy as np

from ...engine.jit import Array, Record, kernel, layout, widen
from ...engine.match3.board import STATE, SWAPS
from ...engine.match3.rules import doom_wave, lead_up
from ...engine.match3.runs import find_swaps, list_swaps
from ...engine.match3.specials import NO_SWAP
from ...engine.match3.waves import clear_wave
from .worth import is_won, worth

DEEPEST = 3
_PLY = layout(
    swaps=(np.int64, (SWAPS,)),
    untried=np.int64,
    worth=np.int64,  # of this ply's board
    best=np.float64,  # the most that a swap from here has been found to gain, later plies included
)


class Foresight(NamedTuple):
    """A depth-first search's stack."""

    boards: Array
    plies: Array


def new_foresight() -> Foresight:
    return Foresight(np.zeros(DEEPEST + 1, STATE), np.zeros(DEEPEST + 1, _PLY))


@kernel
def first_wave(state: Record, action: int) -> None:
    lead_up(state, widen(0), action)  # any player but chance: the board knows whose move it is
    clear_wave(state)


@kernel
def visible_cascades(state: Record) -> None:
    """The waves that falling tiles make without help from new ones."""
    while doom_wave(state, widen(NO_SWAP)):
        clear_wave(state)


@kernel
def best_prospect(stack: Foresight, start: Record, prices: Record, depth: int, carry: float) -> float:
    """The most that the next mover can see a way to gain in `depth` moves.

    Each later move counts `carry` times the one before, so a negative one makes this negamax.
    """
    boards, plies = stack
    boards[0] = start
    plies[0].worth, plies[0].best = worth(start, prices), -np.inf
    plies[0].untried = list_swaps(start, plies[0].swaps)
    level = 0
    while True:
        ply = plies[level]
        if ply.untried:
            ply.untried -= 1
            boards[level + 1] = boards[level]
            level += 1
            board, below = boards[level], plies[level]
            first_wave(board, ply.swaps[ply.untried])
            visible_cascades(board)
            below.worth, below.best, below.untried = worth(board, prices), -np.inf, 0
            if level < depth and not is_won(board) and find_swaps(board):
                below.untried = list_swaps(board, below.swaps)
            continue
        found: float = 0.0 if ply.best == -np.inf else ply.best
        if level == 0:
            return found
        level -= 1
        plies[level].best = max(plies[level].best, ply.worth - plies[level].worth + carry * found)
