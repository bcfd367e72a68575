"""The positions that came just before this one, for an agent that needs to see what is moving."""

from typing import TypeAlias

from ..engine.game import State
from ..engine.records import copy_of

RECALLED = 3
"""How many earlier positions an agent may be shown."""

Past: TypeAlias = dict[int, tuple[State, ...]]
"""For each player of one board, the positions from which it made its latest moves, oldest first.

Whoever runs the game keeps this, and a replay can make it again. A written position has none.
"""


def note_turn(past: Past, state: State, player: int) -> None:
    """Call it as the player moves from this position."""
    past[player] = (*past.get(player, ()), copy_of(state))[-RECALLED:]
