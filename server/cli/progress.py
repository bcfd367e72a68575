"""Progress on stderr: a live bar on a terminal, and a line now and then in a log."""

import contextlib
import time
from collections.abc import Callable, Iterator

from .output import console

Report = Callable[[float, str], None]
"""Takes how much of the total is done, and a few words on it."""

_LOG_SECONDS = 5.0


@contextlib.contextmanager
def progress(title: str, total: float | None = None) -> Iterator[Report]:
    """Without a total it is a wait, which a log mentions only if it involves compiling."""
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    from .compile_notice import compile_notice

    stderr = console(stderr=True)
    live = stderr.is_interactive
    bar = Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=20),
        TextColumn("{task.fields[detail]}", markup=False),
        TimeElapsedColumn(),
        console=stderr,
        transient=True,
    )
    task = bar.add_task(title, total=total, detail="")
    logged_at = time.monotonic()

    def report(done: float, detail: str) -> None:
        nonlocal logged_at
        bar.update(task, completed=done, detail=detail)
        if not live and time.monotonic() - logged_at > _LOG_SECONDS:
            stderr.print(f"{title}: {detail}", soft_wrap=True)
            logged_at = time.monotonic()

    if not live and total is not None:
        stderr.print(title, soft_wrap=True)
    with bar if live else contextlib.nullcontext(), compile_notice():
        yield report
