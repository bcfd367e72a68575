"""A class's results table. Each student stands where their best try puts them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Connection

from ...engine.game import Json
from ..store import challenges, tries
from ..store.challenges import Challenge, Entrant
from ..store.tries import Try
from .ranking import ranks

_RESULTS = {1: "won", 0.5: "drew", 0: "lost"}
_STUDENTS_ROWS = 40
"""While it changes, a student is sent no more of the table than this, and their own row."""


@dataclass(frozen=True)
class Line:
    entrant: Entrant
    rank: int | None
    used: int
    best: Try | None
    running: Try | None


@dataclass(frozen=True)
class Roll:
    challenge: Challenge
    is_open: bool
    entrants: list[Entrant]
    tries: list[Try]

    @property
    def measures(self) -> list[str]:
        terms = self.challenge.setup.terms
        return list(terms.measures[:2]) if terms else ["score"]

    @property
    def is_timed(self) -> bool:
        """Whether a quicker win is a better one."""
        terms = self.challenge.setup.terms
        return terms is not None and terms.layout == "timed"

    @cached_property
    def lines(self) -> list[Line]:
        """Best first, and then those who have yet to play."""
        theirs: dict[str, list[Try]] = defaultdict(list)
        for each in self.tries:
            theirs[each.player].append(each)
        present = sorted((e for e in self.entrants if not e.removed), key=lambda e: e.name.casefold())
        played = [(e, max(theirs[e.player], key=self._merit)) for e in present if theirs[e.player]]
        played.sort(key=lambda pair: self._merit(pair[1]), reverse=True)
        lines = []
        for (entrant, best), rank in zip(played, ranks(self._merit(b) for _, b in played), strict=True):
            last = theirs[entrant.player][-1]
            lines.append(Line(entrant, rank, last.number, best, last if self._runs(last) else None))
        return lines + [Line(e, None, 0, None, None) for e in present if not theirs[e.player]]

    def result(self, attempt: Try) -> str | None:
        if self.challenge.setup.terms is None or self._runs(attempt):
            return None
        return _RESULTS[attempt.points or 0]

    def shown_to(self, player: str, is_teacher: bool) -> Json:
        own = next((entrant for entrant in self.entrants if entrant.player == player), None)
        rows = self._linked_rows if is_teacher or not self.is_open else self._sealed_rows
        line = next((line for line in self.lines if line.entrant is own), None)
        return {
            "open": self.is_open,
            "closes_at": self.challenge.closes_at.isoformat(),
            "seed": None if self.is_open else self.challenge.setup.seed,
            "you": line and self._row(line, linked=True),
            "you_were_removed": own is not None and own.removed,
            "students": len(self.lines),
            "playing": sum(line.running is not None for line in self.lines),
            "rows": rows,
            "removed": [{"id": e.id, "name": e.name} for e in self.entrants if is_teacher and e.removed],
        }

    @cached_property
    def _linked_rows(self) -> list[Json]:
        return [self._row(line, linked=True) for line in self.lines]

    @cached_property
    def _sealed_rows(self) -> list[Json]:
        return [self._row(line, linked=False) for line in self.lines[:_STUDENTS_ROWS]]

    def _row(self, line: Line, *, linked: bool) -> Json:
        def shown(attempt: Try | None) -> Json | None:
            if attempt is None:
                return None
            result = self.result(attempt)
            ms = attempt.ms if self.is_timed and result == "won" else None
            match = attempt.match_id if linked else None
            return {"score": attempt.score, "result": result, "ms": ms, "match": match}

        return {
            "id": line.entrant.id,
            "name": line.entrant.name,
            "rank": line.rank,
            "tries": line.used,
            "best": shown(line.best),
            "running": shown(line.running),
        }

    def _runs(self, attempt: Try) -> bool:
        return self.is_open and not attempt.finished

    def _merit(self, attempt: Try) -> tuple[float, ...]:
        """A contest that is still running ranks as it would if the challenge closed now: as a loss."""
        haste = -attempt.ms if self.is_timed and attempt.points == 1 else 0
        return attempt.points or 0, haste, attempt.score, attempt.tie_break


def read_roll(connection: Connection, challenge: Challenge, is_open: bool) -> Roll:
    entrants = challenges.entrants_of(connection, challenge.id)
    return Roll(challenge, is_open, entrants, tries.all_at(connection, challenge.id))
