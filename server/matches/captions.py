"""A match in a few words, for pictures and link previews."""

from collections.abc import Sequence

from ...engine.game import State
from .match import Match
from .verdict import seats_stats

_UNITS = {"score": "points", "sent": "lines sent"}


def format_title(match: Match) -> str:
    """Such as "Tetris battle"."""
    titles = [contest.title.lower() for contest in match.game.contests if contest.name == match.setup.kind]
    return " ".join([match.game.title, *titles])


def scores(match: Match, states: Sequence[State]) -> list[str]:
    """What each seat is ranked by in these states, such as "57 moves · 1,204 points"."""
    terms = match.setup.terms
    measures = terms.measures[:2] if terms else ("score",)
    return [
        " · ".join(amount(stats[measure], measure) for measure in measures)
        for stats in seats_stats(match.game, states, terms)
    ]


def amount(value: int, measure: str) -> str:
    unit = _UNITS.get(measure, measure.replace("_", " "))
    if measure == "length":
        return f"{value:,} long"
    if value == 1:
        first, space, rest = unit.partition(" ")
        unit = ("life" if first == "lives" else first.removesuffix("s")) + space + rest
    return f"{value:,} {unit}"


def verdict(match: Match, names: Sequence[str]) -> str | None:
    """None while it is still being played."""
    if match.result is None:
        return None
    if match.result.winner is not None:
        return f"{names[match.result.winner]} wins"
    if match.result.void:
        return "No result"
    return "Game over" if len(names) == 1 else "A draw"
