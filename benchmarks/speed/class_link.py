"""What a class costs: everybody joins, starts a try at the same instant, and then polls the table."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from crowd.host import serving

from .sheet import Figure, Sheet, milliseconds, percentile
from .visitor import Visitor

CLASSES = 20, 200
_POLL_SECONDS = 3


def _waits(students: int, ask: Callable[[int], object], spread: float = 0) -> tuple[Figure, Figure]:
    """Each student asks once, evenly over `spread` seconds."""
    start = time.perf_counter()

    def wait(number: int) -> float:
        time.sleep(max(start + spread * number / students - time.perf_counter(), 0))
        return milliseconds(partial(ask, number))

    with ThreadPoolExecutor(students) as room:
        waits = list(room.map(wait, range(students)))
    return Figure([percentile(waits, 50)]), Figure([max(waits)])


def _teach(sheet: Sheet, url: str, count: int) -> None:
    api = f"/api/classes/{Visitor(url).post('/api/classes', title='A class', game='2048')['id']}"
    students = [Visitor(url) for _ in range(count)]
    joins = _waits(count, lambda n: students[n].post(f"{api}/entries", name=f"Student {n}"))
    starts = _waits(count, lambda n: students[n].post(f"{api}/tries"))
    sheet.row(str(count), *joins, *starts, *_waits(count, lambda n: students[n].get(api), _POLL_SECONDS))


def measure(sheet: Sheet) -> None:
    sheet.section(
        "A class",
        "Milliseconds of waiting. All join at one instant, then all start at one, and then each asks for the "
        f"table once in {_POLL_SECONDS} s, as their pages do.",
    )
    sheet.table(
        "Students", "Join: median", "slowest", "Start: median", "slowest", "The table: median", "slowest"
    )
    for count in CLASSES:
        with serving(QCADE_GAMES="2048") as host:
            _teach(sheet, host.url, count)
