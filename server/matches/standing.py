"""How a try at a challenge stands. It is saved with the moves, so a try that is left counts as it stood."""

from dataclasses import dataclass

from .match import Match


@dataclass(frozen=True)
class Standing:
    score: int = 0
    """In a contest, its first measure."""
    tie_break: int = 0
    points: float | None = None
    """In a finished contest: 1 for a win, a half for a draw and 0 for a loss."""
    ms: int = 0
    finished: bool = False


def standing_of(match: Match) -> Standing | None:
    terms, result = match.setup.terms, match.result
    if match.setup.challenge is None:
        return None
    if terms is None:
        return Standing(match.counted_score, ms=match.tick, finished=result is not None)
    stats = match.seats_stats[0]
    score, tie_break, *_ = *(stats[measure] for measure in terms.measures), 0
    points = None if result is None else 0.5 if result.winner is None else float(result.winner == 0)
    return Standing(score, tie_break, points, max(match.tick - terms.countdown_ms, 0), result is not None)
