"""Counting what each visitor and each address uses. It belongs to the event loop, and never yields."""

import contextlib
import time
from collections import Counter
from collections.abc import Callable, Iterator

from ..errors import TooManyError
from .callers import NOBODY, Caller
from .limits import Limit

_FIRST_SWEEP = 4096

_Key = tuple[str, str, str]


class Bucket:
    """An allowance that can be used all at once, and comes back evenly."""

    __slots__ = "_full_at", "_seconds", "_seconds_each"

    def __init__(self, size: float, seconds: float) -> None:
        self._seconds, self._seconds_each, self._full_at = seconds, seconds / size, 0.0

    def is_full(self, now: float) -> bool:
        return self._full_at <= now

    def spend(self, amount: float, now: float) -> float:
        """Returns for how many seconds this has overdrawn it, if above 0. A negative amount is a refund."""
        self._full_at = max(self._full_at, now) + amount * self._seconds_each
        return self._full_at - now - self._seconds


class Meter:
    def __init__(self, people: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._people, self._clock = people, clock
        self._buckets: dict[_Key, Bucket] = {}
        self._held: Counter[_Key] = Counter()
        self._sweep_at = _FIRST_SWEEP

    def spend(self, limit: Limit, caller: Caller, amount: float = 1) -> None:
        """A refusal costs nothing, so a visitor who keeps knocking does not use up the neighbours' share."""
        now, spent = self._clock(), []
        for key, size in self._shares(limit, caller):
            spent.append(self._bucket(key, size, limit.seconds))
            if (wait := spent[-1].spend(amount, now)) > 1e-6:
                for bucket in spent:
                    bucket.spend(-amount, now)
                raise TooManyError(f"too many {limit.what} from {_whose(key)}", wait)

    def refund(self, limit: Limit, caller: Caller, amount: float = 1) -> None:
        for key, size in self._shares(limit, caller):
            self._bucket(key, size, limit.seconds).spend(-amount, self._clock())

    def overdraw(self, limit: Limit, address: str, amount: float) -> float:
        """For a client that is slowed and not refused: the seconds that it should wait, if above 0."""
        bucket = self._bucket(
            (limit.what, "address", address), limit.for_address(self._people), limit.seconds
        )
        return bucket.spend(amount, self._clock())

    def check(
        self, limit: Limit, caller: Caller, theirs: float, neighbours: float, amount: float = 1
    ) -> None:
        """For what is counted elsewhere: whether a visitor and an address that have so many may have more."""
        for key, size in self._shares(limit, caller):
            if (theirs if key[1] == "visitor" else neighbours) + self._held[key] + amount > size:
                raise TooManyError(f"too many {limit.what} from {_whose(key)}, where {size:,.0f} is the most")

    @contextlib.contextmanager
    def holding(self, limit: Limit, caller: Caller, amount: int = 1) -> Iterator[None]:
        self.check(limit, caller, 0, 0, amount)
        keys = [key for key, _ in self._shares(limit, caller)]
        self._held.update(dict.fromkeys(keys, amount))
        try:
            yield
        finally:
            for key in keys:
                self._held[key] -= amount
                if not self._held[key]:
                    del self._held[key]

    def _shares(self, limit: Limit, caller: Caller) -> Iterator[tuple[_Key, float]]:
        if caller.visitor:
            yield (limit.what, "visitor", caller.visitor), limit.each
        if caller != NOBODY:
            yield (limit.what, "address", caller.address), limit.for_address(self._people)

    def _bucket(self, key: _Key, size: float, seconds: float) -> Bucket:
        if key not in self._buckets:
            if len(self._buckets) >= self._sweep_at:  # a full bucket is the same as none
                now = self._clock()
                self._buckets = {k: each for k, each in self._buckets.items() if not each.is_full(now)}
                self._sweep_at = max(_FIRST_SWEEP, 2 * len(self._buckets))
            self._buckets[key] = Bucket(size, seconds)
        return self._buckets[key]


def _whose(key: _Key) -> str:
    return "this browser" if key[1] == "visitor" else "your network"
