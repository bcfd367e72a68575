"""The absences at a contest: how long each person may stay away, and what comes of staying longer."""

from typing import Literal

from ..matches.match import Match

START_LIMIT_MS = 300_000
"""Two people have this long to be ready at the same time."""
READY_MS = 30_000
"""Whoever has waited this long for the start may have wandered off, and is asked again."""
ALLOWANCE_MS = 120_000
"""For all of a person's pauses in a strict match."""
LEAST_CHARGE_MS = 5000
COUNT_IN_MS = 3000
_TOGETHER_MS = 5000


class Attendance:
    def __init__(self, match: Match, limit_ms: int) -> None:
        self._match, setup = match, match.setup
        self.is_between_people = sum(seat.holder is not None for seat in setup.seats) == 2
        self.is_strict = bool(setup.terms and (setup.rated or setup.challenge or self.is_between_people))
        """Whether extra time to think would be taken from somebody."""
        self.has_begun = bool(match.log) or not self.is_between_people
        self.limit_ms = limit_ms
        """For one absence."""
        self.allowances = [ALLOWANCE_MS for _ in setup.seats]
        self.count_in_ms = 0
        self._missed = [0 for _ in setup.seats]  # since play last ran
        self._absences: dict[int, int] = {}  # how long each has lasted so far
        self._prepaid: dict[int, int] = {}
        self._ready_ms = 0

    def wait(self, absent: list[int], clock: int, elapsed: int) -> None:
        """Time passes in a pause."""
        countdown_left = max(self._match.opens_at - clock, 0)
        self._ready_ms = self._ready_ms + elapsed if absent == list(self._absences) else 0
        self._absences = {seat: self._absences.get(seat, 0) + elapsed for seat in absent}
        self._prepaid = {seat: paid for seat, paid in self._prepaid.items() if seat in absent}
        for seat in absent:
            self._missed[seat] += elapsed
            if self.is_strict and not countdown_left:  # a leg's briefing is free
                self._draw(seat, elapsed)
        if self.is_between_people:
            self.count_in_ms = max(COUNT_IN_MS - countdown_left, 0)

    def attend(self, clock: int, elapsed: int) -> int:
        """Time passes with everybody here. Returns how much of it is left once they are counted in."""
        counted = min(self.count_in_ms, elapsed)
        self.count_in_ms -= counted
        self._absences, self._prepaid = {}, {}
        if not self.count_in_ms and clock + elapsed - counted >= self._match.opens_at:
            self._missed, self.has_begun = [0] * len(self._missed), True
        return elapsed - counted

    def charge(self, seat: int) -> int:
        """Take the price of the shortest pause, or as much of it as there is."""
        paid = min(self.allowances[seat], LEAST_CHARGE_MS)
        self.allowances[seat] -= paid
        return paid

    @property
    def longest_ms(self) -> int:
        return self.limit_ms if self.has_begun else START_LIMIT_MS

    @property
    def readiness_has_lapsed(self) -> bool:
        return not self.has_begun and self._ready_ms >= READY_MS

    def time_left(self, seat: int) -> int:
        return max(min(self.longest_ms - self._missed[seat], self._credit(seat)), 0)

    def ruling(self) -> tuple[int, Literal["abandon", "void"]] | None:
        """Whose absence ends the match now, and how."""
        overdue = [seat for seat in self._absences if self.time_left(seat) == 0]
        if not overdue:
            return None
        if not self.has_begun:
            return overdue[0], "void"
        lengths = self._absences.values()
        if len(lengths) == 2 and max(lengths) - min(lengths) < _TOGETHER_MS:  # as when the fault is ours
            return (0, "void") if len(overdue) == 2 else None
        return max(overdue, key=self._absences.__getitem__), "abandon"

    def _credit(self, seat: int) -> int:
        return self.allowances[seat] + self._prepaid[seat] if seat in self._prepaid else self.longest_ms

    def _draw(self, seat: int, elapsed: int) -> None:
        prepaid = self._prepaid[seat] if seat in self._prepaid else self.charge(seat)
        self._prepaid[seat] = max(prepaid - elapsed, 0)
        self.allowances[seat] = max(self.allowances[seat] - max(elapsed - prepaid, 0), 0)
