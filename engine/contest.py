"""The terms of a head-to-head format. `Match` enforces them."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Contest:
    """A `race` gives each seat a board, move for move. A `duel` plays two legs with the roles swapped."""

    name: Literal["race", "duel"]
    title: str
    summary: str
    end: str
    winner: str
    tie_break: str
    game: str
    """The spec that it is played under."""
    move_cap: int
    """A board is finished after this many moves."""
    turn_seconds: int
    """After this long, a random move is played for a person."""
    measures: tuple[str, ...]
    """The stats that rank the seats, the first deciding. A seat is measured where it is player 0."""
    lead: str
    """The stat on the live lead bar."""
