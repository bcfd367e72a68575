"""Threads for work that visitors wait for. Addresses take turns, and so do the visitors at each."""

from collections import deque
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from gevent.event import Event

from ..errors import TooManyError, UnavailableError
from ..live.threads import Threads
from .callers import CALLER, NOBODY, Caller
from .limits import WAITING_WORK

LONGEST_WAIT_SECONDS = 60
MOST_WAITING = 2000

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


class FairThreads:
    """How much one address may have waiting is bounded by its requests under way."""

    def __init__(self, count: int, most_waiting: int = MOST_WAITING) -> None:
        self._threads, self._free, self._most_waiting = Threads(count), count, most_waiting
        self._lines: dict[str, dict[str, deque[Event]]] = {}
        """By address and visitor, each in the order of their turns."""
        self.waiting = 0

    def run(
        self, work: Callable[_Arguments, _Answer], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Answer:
        if self._free:
            self._free -= 1
        else:
            self._wait(CALLER.get())
        try:
            return self._threads.run(work, *args, **kwargs)
        finally:
            self._call_next()

    def _wait(self, caller: Caller) -> None:
        self._require_room(caller)
        turn = Event()
        self._lines.setdefault(caller.address, {}).setdefault(caller.visitor, deque()).append(turn)
        self.waiting += 1
        try:
            turn.wait(None if caller == NOBODY else LONGEST_WAIT_SECONDS)
            if not turn.is_set():
                raise UnavailableError("the server is very busy; try again in a moment")
        except BaseException:
            if turn.is_set():
                self._call_next()
            else:
                self._leave(caller, turn)
            raise

    def _require_room(self, caller: Caller) -> None:
        neighbours = self._lines.get(caller.address, {})
        if caller.visitor and len(neighbours.get(caller.visitor, ())) >= WAITING_WORK.each:
            raise TooManyError(f"too many {WAITING_WORK.what} from this browser")
        # However long the line, an address with nothing in it may join, so filling it shuts nobody else out.
        if caller != NOBODY and neighbours and self.waiting >= self._most_waiting:
            raise UnavailableError("the server is very busy; try again in a moment")

    def _call_next(self) -> None:
        if not self._lines:
            self._free += 1
            return
        address, neighbours = next(iter(self._lines.items()))
        visitor, line = next(iter(neighbours.items()))
        neighbours[visitor], self._lines[address] = neighbours.pop(visitor), self._lines.pop(address)
        line[0].set()
        self._leave(Caller(address, visitor), line[0])

    def _leave(self, caller: Caller, turn: Event) -> None:
        neighbours = self._lines[caller.address]
        neighbours[caller.visitor].remove(turn)
        self.waiting -= 1
        if not neighbours[caller.visitor]:
            del neighbours[caller.visitor]
        if not neighbours:
            del self._lines[caller.address]
