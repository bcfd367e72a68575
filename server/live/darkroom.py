"""Where pictures are drawn: on a thread, one at a time, and only once while they are in demand."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from gevent.lock import Semaphore

from ..errors import UnavailableError
from .threads import Threads


class Darkroom:
    def __init__(self, most_waiting: int, most_bytes: int) -> None:
        self._most_waiting, self._most_bytes = most_waiting, most_bytes
        self._thread, self._turn = Threads(1), Semaphore()
        self._waiting = 0
        self._kept: OrderedDict[Hashable, bytes] = OrderedDict()

    def picture(self, key: Hashable, draw: Callable[[], bytes]) -> bytes:
        """`key` must change whenever the picture would."""
        if key not in self._kept:
            self._wait_and_draw(key, draw)
        self._kept.move_to_end(key)
        return self._kept[key]

    def _wait_and_draw(self, key: Hashable, draw: Callable[[], bytes]) -> None:
        if self._waiting >= self._most_waiting:
            raise UnavailableError("too many pictures are being drawn; try again in a moment")
        self._waiting += 1
        try:
            with self._turn:
                if key not in self._kept:
                    self._kept[key] = self._thread.run(draw)
                while len(self._kept) > 1 and sum(map(len, self._kept.values())) > self._most_bytes:
                    del self._kept[next(other for other in self._kept if other != key)]
        finally:
            self._waiting -= 1
