"""From `qcade serve` to a ready game, with an empty kernel cache and with a full one."""

import shutil
import time

from crowd.host import serving

from .sheet import KEPT, Figure, Sheet

FIRST_SECONDS, LATER_SECONDS = 60, 5
_REPEATS = 3


def _start() -> tuple[float, float]:
    """Seconds until the first game is ready, and until all are."""
    started = time.perf_counter()
    with serving(any) as host:
        first = time.perf_counter() - started
        host.wait_until(all)
        return first, time.perf_counter() - started


def measure(sheet: Sheet) -> None:
    sheet.section(
        "Starting",
        f"Seconds from `qcade serve`. The marks for the first game are {FIRST_SECONDS} with compiling, and "
        f"{LATER_SECONDS} later.",
    )
    sheet.table("", "Until the first game is ready", "Until all are")
    shutil.rmtree(KEPT / "cache", ignore_errors=True)
    for label, repeats, mark in (
        ("a first start", 1, FIRST_SECONDS),
        ("later starts", _REPEATS, LATER_SECONDS),
    ):
        first, last = zip(*(_start() for _ in range(repeats)), strict=True)
        sheet.row(label, Figure(list(first), mark), Figure(list(last)))
