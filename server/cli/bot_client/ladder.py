"""`--ladder`: which rung is next."""

from collections.abc import Iterable

from ....engine.errors import InputError
from ...bots.formats import TOP_RUNG, Format


class Climb:
    """Each contest in turn, one rung higher after every win."""

    def __init__(self, formats: Iterable[Format], first_rung: int) -> None:
        self.contests = [each for each in formats if each.kind != "solo"]
        if not self.contests:
            raise InputError("a ladder needs a race or a duel, and this bot plays only solo")
        self.rung = self._first_rung = first_rung
        self.match: str | None = None

    def note_end(self, match: str, outcome: str | None) -> None:
        if match != self.match:
            return
        self.match, self.rung = None, self.rung + 1
        if outcome != "win" or self.rung > TOP_RUNG:
            self.contests, self.rung = self.contests[1:], self._first_rung
