"""What a finished match leaves in the record: how each seat did."""

from dataclasses import dataclass
from typing import Literal

from .match import Match
from .setup import Seat

Species = Literal["person", "agent", "bot"]


@dataclass(frozen=True)
class SeatOutcome:
    seat: int
    player: str | None
    species: Species
    game: str
    kind: str
    challenge: str | None
    score: int
    """In a contest, its first measure."""
    points: float | None
    rated: bool
    exemption: Literal["practice"] | None
    """Marks a solo game with a hint, an undo or a chosen start, whose score is set against nobody's."""


def species_of(seat: Seat) -> Species:
    return "agent" if seat.agent else "bot" if seat.bot else "person"


def outcomes(match: Match) -> list[SeatOutcome]:
    """Empty until the match is over, and for one that is only watched or was imported."""
    setup, result = match.setup, match.result
    if result is None or result.void or setup.imported or setup.kind == "watch":
        return []
    is_rated = setup.rated and not setup.challenge and match.log[-1].event != "fault"
    is_practice = match.assisted and not setup.terms
    found = []
    for number, (seat, player) in enumerate(zip(setup.seats, setup.players, strict=True)):
        score, points = result.standings[number][setup.terms.measures[0] if setup.terms else "score"], None
        if setup.terms:
            points = 0.5 if result.winner is None else float(result.winner == number)
        where = match.game.name, setup.kind, setup.challenge
        who = number, player, species_of(seat)
        found.append(SeatOutcome(*who, *where, score, points, is_rated, "practice" if is_practice else None))
    return found
