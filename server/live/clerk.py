"""The way from the event loop to the database. Nobody waits long for one that hangs or is down."""

import logging
import time
from collections.abc import Callable
from typing import Concatenate, NoReturn, ParamSpec, TypeVar

import gevent
from sqlalchemy import Connection
from sqlalchemy.exc import DataError

from ...engine.errors import InputError
from ..errors import DatabaseDownError
from ..store import engines
from ..store.store import Store
from .threads import Threads

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")
_Work = Callable[Concatenate[Connection, _Arguments], _Answer]

_LOOK_SECONDS = 0.25
_LONGEST_QUEUE = 6  # times the patience, however briskly the queue moves

_log = logging.getLogger(__name__)


class Desk:
    """Threads for one kind of work on the database, and what went wrong when it was last tried."""

    def __init__(self, purpose: str, threads: int, patience: float) -> None:
        self.trouble: str | None = None
        self._purpose, self._threads, self._patience = purpose, Threads(threads), patience
        self._pending = 0
        self._moved_at = time.monotonic()

    def run(
        self, work: Callable[_Arguments, _Answer], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Answer:
        """Work that is given up on is not begun later, but what had begun may yet be committed."""
        if self.trouble:
            raise DatabaseDownError
        is_wanted = True

        def attempt() -> _Answer | Exception | None:
            try:
                return self.persist(lambda: work(*args, **kwargs) if is_wanted else _skip())
            except Exception as error:  # noqa: BLE001 - raised again below, where somebody waits for it
                return error

        job = gevent.spawn(attempt)
        is_wanted = self.wait_for(job)
        if not is_wanted:
            raise DatabaseDownError
        answer: _Answer | Exception = job.get()
        if isinstance(answer, DataError):  # such as a NUL, which PostgreSQL takes in no text
            raise InputError("the request holds a value that cannot be looked up or stored") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def persist(self, work: Callable[[], _Answer]) -> _Answer:
        """Try even in an outage, and wait however long it takes. This is how its end is noticed."""
        if not self._pending:
            self._moved_at = time.monotonic()
        self._pending += 1
        try:
            answer = self._threads.run(work)
        except Exception as error:
            if cause := engines.outage(error):
                self._note(cause)
                raise DatabaseDownError from None
            raise
        finally:
            self._pending -= 1
            self._moved_at = time.monotonic()
        self._note(None)
        return answer

    def wait_for(self, job: gevent.Greenlet) -> bool:
        """Whether a job that uses this desk ended before the database was given up on."""
        deadline = time.monotonic() + _LONGEST_QUEUE * self._patience
        while not (job.ready() or self.check() or time.monotonic() > deadline):
            job.join(_LOOK_SECONDS)
        return bool(job.ready())

    def check(self) -> str | None:
        if self._pending and not self.trouble and time.monotonic() - self._moved_at > self._patience:
            self._note("it does not answer")
        return self.trouble

    def _note(self, trouble: str | None) -> None:
        if trouble and not self.trouble:
            _log.warning("Cannot %s the database: %s", self._purpose, trouble)
        elif self.trouble and not trouble:
            _log.warning("Can %s the database again", self._purpose)
        self.trouble = trouble


def _skip() -> NoReturn:
    raise DatabaseDownError


class Clerk:
    def __init__(self, store: Store, patience: float = 60) -> None:
        self.store = store
        self.writer = Desk("write to", 1, patience)
        """SQLite takes one writer at a time."""
        self.reader = Desk("read", 2, patience)
        """Apart, so that a slow page never holds up the saving of matches, and a full disk no page."""

    def read(
        self, query: _Work[_Arguments, _Answer], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Answer:
        return self.reader.run(self._read, lambda connection: query(connection, *args, **kwargs))

    def write(
        self, change: _Work[_Arguments, _Answer], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Answer:
        """In one transaction, which an exception undoes. No other server's runs beside it."""
        return self.writer.run(self._write, lambda connection: change(connection, *args, **kwargs))

    def probe_reading(self) -> None:
        self.reader.persist(lambda: self._read(engines.try_reading))

    def probe_writing(self) -> None:
        self.writer.persist(lambda: self._write(engines.try_writing))

    def _read(self, work: Callable[[Connection], _Answer]) -> _Answer:
        with self.store.engine.begin() as connection:
            return work(connection)

    def _write(self, work: Callable[[Connection], _Answer]) -> _Answer:
        with self.store.engine.begin() as connection:
            engines.write_alone(connection)
            return work(connection)
