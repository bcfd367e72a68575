"""The way from the event loop to the database."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from ..store.store import Store
from .threads import Threads

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")
_Work = Callable[Concatenate[Connection, _Arguments], _Answer]


class Clerk:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.writer = Threads(1)
        """SQLite takes one writer at a time."""
        self._readers = Threads(2)

    def read(
        self, query: _Work[_Arguments, _Answer], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Answer:
        """On threads of its own, so that a slow page never holds up the saving of matches."""
        return self._readers.run(self._transact, lambda connection: query(connection, *args, **kwargs))

    def write(
        self, change: _Work[_Arguments, _Answer], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Answer:
        """In one transaction, which an exception undoes."""
        return self.writer.run(self._transact, lambda connection: change(connection, *args, **kwargs))

    def _transact(self, work: Callable[[Connection], _Answer]) -> _Answer:
        with self.store.engine.begin() as connection:
            return work(connection)
