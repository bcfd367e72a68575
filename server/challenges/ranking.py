"""Ranks in a table."""

from collections.abc import Iterable


def ranks(best_first: Iterable[object]) -> list[int]:
    """Equals share a rank, and use up the places below it: 1, 2, 2, 4."""
    first_place: dict[object, int] = {}
    return [first_place.setdefault(merit, place) for place, merit in enumerate(best_first, start=1)]
