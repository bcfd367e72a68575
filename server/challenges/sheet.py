"""A class's results as CSV, for a spreadsheet or a script."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from ..store.times import in_utc
from .roll import Roll

Cell = str | float | None

# Where Excel's separator is a semicolon, a cell starts after each one, whatever the quotes.
_WOULD_BE_CELL = re.compile(r"[^;\t\r\n]+")


def as_text(text: str) -> str:
    """An apostrophe goes before whatever a spreadsheet would run as a formula."""

    def guard(cell: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", cell[0])  # a full-width sign starts a formula too
        visible = (c for c in plain if unicodedata.category(c)[0] not in "CZ")
        return f"'{cell[0]}" if next(visible, "") in ("=", "+", "-", "@") else cell[0]

    return _WOULD_BE_CELL.sub(guard, text)


def to_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """With a byte-order mark, without which Excel does not take it for UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows([as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def results_rows(roll: Roll, site: str) -> Iterator[list[Cell]]:
    """A row for each student, about their best try."""
    yield ["rank", "name", "status", "tries", "result", *roll.measures, "seconds", "started_utc", "match"]
    for line in roll.lines:
        status = "playing" if line.running else "played" if line.best else "joined"
        student: list[Cell] = [line.rank, line.entrant.name, status, line.used]
        if (best := line.best) is None:
            yield student + [None] * (len(roll.measures) + 4)
            continue
        measured = [best.score, best.tie_break][: len(roll.measures)]
        started = f"{in_utc(best.started_at):%Y-%m-%d %H:%M:%S}"
        link = f"{site}match/{best.match_id}"
        yield [*student, roll.result(best), *measured, best.ms / 1000, started, link]
