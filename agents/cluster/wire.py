"""How tasks and results are written down.

Games, agents and bulk are *guests*: a message holds only their places in a list, and each side has its own
of them. So no kernel is ever pickled, which would miss the cache and compile again on every worker.
"""

import io
import pickle
from typing import Any

from numba.core.dispatcher import Dispatcher

from ...engine.game import Game
from ..agent import Agent
from ..workers import Bulk


class _Writer(pickle.Pickler):
    guests: list[Any]

    def persistent_id(self, thing: Any) -> int | None:
        if isinstance(thing, Dispatcher):
            raise pickle.PicklingError(f"a task may not carry the kernel {thing.__name__}")
        if not isinstance(thing, Game | Agent | Bulk):
            return None
        if thing not in self.guests:
            self.guests.append(thing)
        return self.guests.index(thing)


class _Reader(pickle.Unpickler):
    guests: list[Any]

    def persistent_load(self, place: int) -> Any:
        return self.guests[place]


def dumps(thing: object, guests: list[Any]) -> bytes:
    """Adds any new guests to the list."""
    writer = _Writer(message := io.BytesIO())
    writer.guests = guests
    writer.dump(thing)
    return message.getvalue()


def loads(message: bytes, guests: list[Any]) -> Any:
    reader = _Reader(io.BytesIO(message))
    reader.guests = guests
    return reader.load()
