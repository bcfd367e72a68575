"""An Executor over Ray. A task carries all that it needs, so Ray can run a lost one again anywhere."""

import contextlib
import functools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import ray
from ray.exceptions import RayError, RayTaskError

from ..workers import ClusterError
from . import wire
from .edition import edition
from .recipes import recipe_for

_Result = TypeVar("_Result")

_RETRIES = 3
_PATIENCE_SECONDS = 60


def cores() -> int:
    resources: Callable[[], dict[str, float]] = ray.cluster_resources
    return int(resources().get("CPU", 0))


class RayExecutor(Executor):
    def __init__(self) -> None:
        self._gate = _gate()
        self._stored: WeakKeyDictionary[Any, Any] = WeakKeyDictionary()
        self._storing = threading.Lock()
        self._pending: set[Future[Any]] = set()
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def submit(self, task: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        guests: list[Any] = []
        message = wire.dumps(functools.partial(task, *args, **kwargs), guests)
        reply = self._gate.remote(edition(), message, [self._store(guest) for guest in guests])
        future: Future[_Result] = Future()
        future.set_running_or_notify_cancel()
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        reply.future().add_done_callback(functools.partial(_settle, future, guests))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()
        self._watcher.join(1)  # it may be asking a head that has gone

    def _store(self, guest: Any) -> Any:
        """Each goes into the cluster's object store once, however many tasks name it."""
        with self._storing:
            if guest not in self._stored:
                self._stored[guest] = ray.put(recipe_for(guest))
            return self._stored[guest]

    def _watch(self) -> None:
        """Ray would wait for a new node for ever."""
        last_seen = time.monotonic()
        while not self._closed.wait(_PATIENCE_SECONDS / 20):
            with contextlib.suppress(RayError):
                last_seen = time.monotonic() if cores() else last_seen
            if time.monotonic() - last_seen > _PATIENCE_SECONDS:
                for future in self._pending.copy():
                    _fail(future, ClusterError(f"the Ray cluster has had no cores for {_PATIENCE_SECONDS} s"))


def _gate() -> Any:
    def run(our_edition: dict[str, str], message: bytes, stored: list[Any]) -> bytes | str:
        """Being nested, it travels as code, so it runs even on a node with another Qcade or none."""
        import socket

        try:
            from qcade.agents.cluster.edition import edition

            found = edition()
        except ImportError:
            found = {}
        for part, ours in our_edition.items():
            if found.get(part) != ours:
                return (
                    f"the node {socket.gethostname()} has {part} {found.get(part, 'missing or too old')}, "
                    f"and this command has {ours}. Results could differ, so install the same on every node"
                )
        from qcade.agents.cluster.node import run_task

        return run_task(message, [(each.hex(), functools.partial(ray.get, each)) for each in stored])

    return ray.remote(num_cpus=1, max_retries=_RETRIES)(run)


def _settle(future: Future[Any], guests: list[Any], reply: Future[bytes | str]) -> None:
    try:
        if isinstance(answer := reply.result(), str):
            raise ClusterError(answer)
        if isinstance(result := wire.loads(answer, guests), Exception):
            raise result
        with contextlib.suppress(InvalidStateError):
            future.set_result(result)
    except RayTaskError as error:
        _fail(future, ClusterError(f"a node could not take a task: {error.cause}"))
    except RayError as error:
        lost = f"a task was lost on each of {1 + _RETRIES} tries ({type(error).__name__})"
        _fail(future, ClusterError(f"{lost}; if it crashes or fills the memory, try it without --ray"))
    except Exception as error:  # noqa: BLE001 - whoever waits for the future raises it
        _fail(future, error)


def _fail(future: Future[Any], error: Exception) -> None:
    with contextlib.suppress(InvalidStateError):  # the watcher and a late reply may both settle it
        future.set_exception(error)
