"""Where agents think: on the event loop if that is quicker than handing over, and otherwise on threads."""

import contextlib
import itertools
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

import gevent
from gevent.lock import Semaphore

from .gauge import Gauge
from .table import Table
from .thinking import Thought
from .threads import Threads

_QUICK_SECONDS = 0.0005
_LONGEST_REST_SECONDS = 1


class Minds:
    def __init__(self, gauge: Gauge) -> None:
        self._gauge = gauge
        self._rivals, self._exhibitors = Threads(2), Threads(2)
        """A person never waits for an agent that somebody is only watching."""
        self._costs: dict[tuple[str, str | None], float] = {}
        """What each rung's move has lately taken, in seconds of CPU. Only a rung's budget is known."""
        self._untimed = itertools.cycle(range(7))  # reading the CPU's clock is a system call
        self._hurrying = Semaphore(2)

    def is_quick(self, table: Table, thought: Thought) -> bool:
        cost = self._costs.get((thought.game.spec, thought.seat.agent), _QUICK_SECONDS)
        return cost < _QUICK_SECONDS and _is_a_rung(table, thought)

    def think(self, table: Table, thought: Thought) -> list[int]:
        if not _is_a_rung(table, thought):
            threads = self._rivals if table.match.setup.terms else self._exhibitors
            return threads.run(thought.actions)
        if not self.is_quick(table, thought):
            return self._rivals.run(self._timed, thought)
        return thought.actions() if next(self._untimed) else self._timed(thought)

    @contextlib.contextmanager
    def turn_of(self, table: Table) -> Iterator[Callable[[], AbstractContextManager[None]]]:
        """Watch matches at high speed take turns, and while people play they rest after each.

        It yields what to wrap round their work on the event loop, which then does not count as strain.
        """
        if not table.is_hurried:
            yield contextlib.nullcontext
            return
        with self._hurrying:
            began = time.monotonic()
            yield self._gauge.at_leisure
            gevent.sleep(min((time.monotonic() - began) * self._gauge.deference, _LONGEST_REST_SECONDS))

    def _timed(self, thought: Thought) -> list[int]:
        key, began = (thought.game.spec, thought.seat.agent), time.thread_time()
        actions = thought.actions()
        spent = min(time.thread_time() - began, 10 * _QUICK_SECONDS)  # a first move also loads the agent
        self._costs[key] = 0.9 * self._costs.get(key, _QUICK_SECONDS) + 0.1 * spent
        return actions


def _is_a_rung(table: Table, thought: Thought) -> bool:
    return thought.seat.rung is not None and thought.seat.bot is None and table.match.setup.terms is not None
