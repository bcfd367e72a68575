"""A worker's side of a task."""

import socket
import traceback
from collections.abc import Callable, Sequence
from typing import Any

from ...engine.errors import InputError
from ..workers import Bulk
from . import wire
from .parcel import without_parcels

_MOST_KEPT = 8
_HINTS = {
    FileNotFoundError: "A data file goes to the nodes only if the agent's FILES lists it.",
    ModuleNotFoundError: "Every node needs the libraries that the agent imports.",
}

_Fetch = Callable[[], Callable[[], Any]]
_kept: dict[str, Any] = {}
"""The games and agents of the latest tasks, the most recent last."""


def run_task(message: bytes, recipes: Sequence[tuple[str, _Fetch]]) -> bytes:
    """Returns the task's result or its error, written down."""
    guests: list[Any] = []
    try:
        guests += [_guest(*recipe) for recipe in recipes]
        return wire.dumps(wire.loads(message, guests)(), guests)
    except InputError as error:
        place = f"It happened on the node {socket.gethostname()}. {_hint(error)}"
        error.args = (f"{without_parcels(str(error))}\n{place.rstrip()}",)
        return wire.dumps(error, guests)
    except Exception as error:  # noqa: BLE001 - the command raises it
        error.add_note(f"On the node {socket.gethostname()}:\n{traceback.format_exc()}")
        return wire.dumps(error, guests)


def _guest(key: str, fetch: _Fetch) -> Any:
    guest = _kept.pop(key, None) or fetch()()
    if not isinstance(guest, Bulk):
        _kept[key] = guest
    if len(_kept) > _MOST_KEPT:
        del _kept[next(iter(_kept))]
    return guest


def _hint(error: BaseException) -> str:
    return _HINTS.get(type(error), "") or (_hint(error.__cause__) if error.__cause__ else "")
