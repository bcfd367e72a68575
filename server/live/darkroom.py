"""Where pictures are drawn: on a thread, one at a time, and only once while they are in demand."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from ..guard.fair import FairThreads


class Darkroom:
    def __init__(self, most_waiting: int, most_bytes: int) -> None:
        self._thread, self._most_bytes = FairThreads(1, most_waiting), most_bytes
        self._kept: OrderedDict[Hashable, bytes] = OrderedDict()

    def picture(self, key: Hashable, draw: Callable[[], bytes]) -> bytes:
        """`key` must change whenever the picture would."""
        if key not in self._kept:
            self._kept[key] = self._thread.run(lambda: self._kept.get(key) or draw())
        self._kept.move_to_end(key)
        while len(self._kept) > 1 and sum(map(len, self._kept.values())) > self._most_bytes:
            self._kept.popitem(last=False)
        return self._kept[key]
