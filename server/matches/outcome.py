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
    """In a contest, its first measure. Alone, the score before any help."""
    points: float | None
    rated: bool


def species_of(seat: Seat) -> Species:
    return "agent" if seat.agent else "bot" if seat.bot else "person"


def outcomes(match: Match) -> list[SeatOutcome]:
    """Empty until the match is over, and for one that is only watched or was imported."""
    setup, result = match.setup, match.result
    if result is None or result.void or setup.imported or setup.kind == "watch":
        return []
    is_rated = setup.rated and not setup.challenge and match.log[-1].event != "fault"
    found = []
    for number, (seat, player) in enumerate(zip(setup.seats, setup.players, strict=True)):
        score, points = match.counted_score, None
        if setup.terms:
            score = result.standings[number][setup.terms.measures[0]]
            points = 0.5 if result.winner is None else float(result.winner == number)
        where = match.game.name, setup.kind, setup.challenge
        found.append(SeatOutcome(number, player, species_of(seat), *where, score, points, is_rated))
    return found
