"""Live play over the socket, by a few people and by a crowd. `load.py` has the other crowds."""

import asyncio
import gc

from crowd.host import Host, serving
from load import Crowd

from .sheet import Figure, Sheet

CROWDS = 30, 300
P99_MS, ON_TIME, MEGABYTES = 50, 99, 1500
_SETTLING_SECONDS, _SECONDS = 8, 20


async def _play(sheet: Sheet, host: Host) -> None:
    async with asyncio.TaskGroup() as tasks:
        crowd, present = Crowd(host, tasks), 0
        for count in CROWDS:
            await crowd.admit(count - present)
            await asyncio.sleep(_SETTLING_SECONDS)
            present, figures, cpu = count, crowd.figures, host.cpu_seconds
            figures.start_afresh()
            await asyncio.sleep(_SECONDS)
            sheet.row(
                str(count),
                str(figures.in_play),
                f"{len(figures.waits['inputs']):,}",
                Figure([figures.percentile("inputs", 50)]),
                Figure([figures.percentile("inputs", 99)], P99_MS),
                Figure([100 * figures.on_time], at_least=ON_TIME),
                Figure([100 * (host.cpu_seconds - cpu) / _SECONDS]),
                Figure([host.megabytes], MEGABYTES),
                Figure([figures.errors.total()], 0),
            )
        crowd.leave()


def measure(sheet: Sheet) -> None:
    sheet.section(
        "Live play",
        f"{_SECONDS} s of people against the ladder, over all the games. The marks are a p99 of "
        f"{P99_MS} ms from an input to its answer, {ON_TIME}% of ticks on time and {MEGABYTES:,} MB.",
    )
    waits = "Inputs", "Median, ms", "p99, ms", "Ticks on time, %"
    sheet.table("Players", "In play at the end", *waits, "CPU, %", "MB", "Errors")
    gc.disable()  # or our own pauses would count as the server's
    with serving() as host:
        asyncio.run(_play(sheet, host))
    gc.enable()
