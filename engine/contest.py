"""The terms of a head-to-head format. `Match` enforces them."""

from dataclasses import dataclass
from typing import Literal

Layout = Literal["parallel", "legs", "timed", "abreast", "shared"]
"""How two seats share a match.

- parallel: a board each, on one seed, move for move.
- legs: one two-player board after another, with the roles swapped.
- timed: a board and a seed each, in real time. The first board to end decides: won, or lost.
- abreast: a board and a seed each, on one beat. Both play to their end.
- shared: one two-player board.
"""


@dataclass(frozen=True)
class Contest:
    name: Literal["race", "duel"]
    title: str
    summary: str
    end: str
    winner: str
    tie_break: str
    game: str
    """The spec that it is played under."""
    layout: Layout
    measures: tuple[str, ...]
    """The stats that rank the seats, the first deciding. A seat is measured where it is player 0.

    The second seat of a shared board is measured by the same stats with `RIVALS` before their names. Where
    a leg has such stats, they are added to those of the seat's own leg.
    """
    lead: str
    """The stat on the live lead bar."""
    move_cap: int | None = None
    """A board is finished after this many moves."""
    turn_seconds: int | None = None
    """After this long, a random move is played for a person."""
    seconds: int | None = None
    """The match ends after this long."""
    garbage_rises_after: int | None = None
    """If set, boards send each other garbage, and after this many seconds it also comes by itself."""
