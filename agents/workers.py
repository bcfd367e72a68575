"""Where tasks run: here, on threads, in processes that never outlive their command, or on a cluster."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from ..engine.errors import InputError

_Result = TypeVar("_Result")

_clusters: list[Executor] = []  # at most one, as a process can join only one


class ClusterError(InputError):
    """The cluster cannot do the work. What it did before is sound."""


@dataclass(frozen=True, eq=False)
class Bulk(Generic[_Result]):
    """Large arrays that many tasks read. A cluster gets them once for each node, and read-only."""

    contents: _Result


class _Here(Executor):
    """Runs a task at once on the calling thread, where Ctrl-C and a debugger reach it."""

    def submit(self, task: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        future: Future[_Result] = Future()
        future.set_result(task(*args, **kwargs))
        return future


@contextlib.contextmanager
def sending_to(cluster: Executor) -> Iterator[None]:
    _clusters.append(cluster)
    try:
        yield
    finally:
        _clusters.pop()


def on_cluster() -> bool:
    """If so, a task works on copies of its arguments, and must return whatever it changed."""
    return bool(_clusters)


def rehearse(jobs: int, task: Callable[..., object], *args: object) -> None:
    """Have a cluster's workers start and compile, off a learner's clock. The results are dropped."""
    for cluster in _clusters:
        for future in [cluster.submit(task, *args) for _ in range(jobs)]:
            future.result()


@contextlib.contextmanager
def workers(jobs: int, *, processes: bool) -> Iterator[Executor]:
    """Threads suit long kernels, which release the GIL and share weights. Python needs `processes`."""
    if on_cluster():
        yield _clusters[-1]
    elif jobs <= 1:
        yield _Here()
    elif not processes:
        with ThreadPoolExecutor(jobs) as threads:
            yield threads
    else:
        spawn = multiprocessing.get_context("spawn")  # a fork would copy locks that other threads hold
        lifeline, our_end = spawn.Pipe(duplex=False)
        # On an error our end closes first, which stops even a worker that is stuck in an endless loop.
        with lifeline, ProcessPoolExecutor(jobs, spawn, _hold_on, (lifeline,)) as pool, our_end:
            try:
                yield pool
            except BrokenProcessPool:
                raise InputError(
                    "a process that ran your agent crashed or ran out of memory; try --jobs 1 to see why"
                ) from None
            pool.shutdown()


def _hold_on(lifeline: Connection) -> None:
    def exit_once_closed() -> None:
        lifeline.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=exit_once_closed, daemon=True).start()
