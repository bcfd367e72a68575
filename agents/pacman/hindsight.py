"""The rounds since a ghost was last seen, as Pac-Man can piece them together from his trail."""

import numpy as np

from ...engine.jit import Array, Record, kernel, layout
from ...engine.pacman import arcade
from ...engine.pacman.board import NONE, TRAIL
from ...engine.pacman.movement import place
from ...engine.pacman.rules import fright_moves
from ...engine.pacman.sight import trail_has_capsule

ROUND = layout(
    entry=np.int16,  # of the trail
    fright=np.int8,  # moves for which this round's capsule scares the ghosts, or 0
    ticks=np.bool_,  # whether the clock of scatter and chase runs,
    phase_clock=np.int32,  # and what it reads as the round begins
)

_LONGEST_GUESSED = TRAIL - arcade.LONGEST_FRIGHT
"""The rest of the trail is needed to tell whether the ghost was scared at the start."""
_STRIDE = 32


@kernel
def recall(state: Record, tables: Record, number: int, origin: Record, rounds: Array) -> int:
    """Write a ghost as it once was, and the rounds since then, the earliest first. Returns how many.

    Where the trail does not reach back to a sighting, the origin has a fright but no cell.
    """
    count, sighting = int(state.unseen_for[number]), state.sightings[number]
    is_sighted = count <= TRAIL and sighting.cell != NONE and not sighting.away
    place(origin, NONE)
    if is_sighted:
        origin.cell, origin.heading = sighting.cell, sighting.heading
        origin.progress, origin.scared = sighting.progress, sighting.scared
    else:
        # The start moves up in strides, so that most moves only add a round to those of the move before.
        count = min(count, _LONGEST_GUESSED - _STRIDE + state.moves % _STRIDE)

    longest, fright = fright_moves(state, tables), 0
    for back in range(max(count, min(state.age, TRAIL)) - 1, -1, -1):
        entry = state.trail[back]
        scares_for = longest * trail_has_capsule(entry)
        fright = max(fright - 1, scares_for - 1, 0)
        if back == count and not is_sighted:
            origin.scared = fright
        if back < count:
            this = rounds[count - 1 - back]
            this.entry, this.fright, this.ticks = entry, scares_for, fright == 0 or not tables.arcade

    clock = state.phase_clock
    for index in range(count - 1, -1, -1):
        clock -= rounds[index].ticks
        rounds[index].phase_clock = clock
    return count
