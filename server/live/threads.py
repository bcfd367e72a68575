"""Real threads for blocking work, so that the event loop keeps answering."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from gevent.threadpool import ThreadPool

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


class Threads:
    def __init__(self, count: int) -> None:
        self._pool = ThreadPool(count)

    def run(
        self, work: Callable[_Arguments, _Answer], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Answer:
        """Wait for `work` while other greenlets go on."""

        def attempt() -> _Answer | Exception:
            try:
                return work(*args, **kwargs)
            except Exception as error:  # noqa: BLE001 - gevent would log even a plain refusal as a crash
                return error

        answer: _Answer | Exception = self._pool.apply(attempt)
        if isinstance(answer, Exception):
            raise answer
        return answer
