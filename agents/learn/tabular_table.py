"""A Q-table: a row for each state that has been met, found by the state's 64-bit key."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...engine.errors import InputError
from ...engine.jit import Array, inline, kernel
from ...engine.rng import scramble
from ..weights_file import read_tensors, write_tensors

NO_ROW = -1


class QTable(NamedTuple):
    keys: Array
    """Of each row, in the order that they were met."""
    values: Array
    """Rows × columns."""
    visits: Array
    """Rows × columns: how many updates each value has had."""
    slots: Array
    """A hash index, at most half full. Each slot holds a row number plus one, or 0."""
    used: Array
    """One number: how many rows hold a state."""


def new_table(rows: int, columns: int) -> QTable:
    """Its memory is claimed only as the rows fill."""
    slots = np.zeros(2 << (rows - 1).bit_length(), np.int32)
    shape = rows, columns
    return QTable(
        np.zeros(rows, np.int64), np.zeros(shape), np.zeros(shape, np.int64), slots, np.zeros(1, np.int64)
    )


@inline
def _slot_for(table: QTable, key: int) -> int:
    """The slot that holds this key's row, or else the empty one where it belongs."""
    last = len(table.slots) - 1
    slot = int(np.int64(scramble(key))) & last
    while table.slots[slot] and table.keys[table.slots[slot] - 1] != key:
        slot = (slot + 1) & last
    return slot


@kernel
def find_row(table: QTable, key: int) -> int:
    """NO_ROW for a state that was never met."""
    return int(table.slots[_slot_for(table, key)]) - 1


@kernel
def add_row(table: QTable, key: int) -> int:
    """The row for a new key, or NO_ROW if the table is full."""
    row: int = table.used[0]
    if row == len(table.keys):
        return NO_ROW
    table.keys[row] = key
    table.slots[_slot_for(table, key)] = row + 1
    table.used[0] += 1
    return row


@kernel
def _add_rows(table: QTable, keys: Array) -> None:
    for key in keys:
        add_row(table, key)


def _kind(game: str) -> str:
    return f"{game} Q-table"


def save_table(path: Path, game: str, table: QTable, keying: str) -> None:
    """`keying` says how states became keys, since the rows mean nothing under any other."""
    tensors = {name: getattr(table, name)[: table.used[0]] for name in ("keys", "values", "visits")}
    write_tensors(path, _kind(game), tensors | {"keying": np.frombuffer(keying.encode(), np.uint8)})


def load_table(path: Path, game: str, rows: int = 1) -> tuple[QTable, str]:
    """The table, with room for at least this many rows, and its keying."""
    tensors = read_tensors(path, _kind(game))
    try:
        keys, values, visits = tensors["keys"], tensors["values"], tensors["visits"]
        keying = tensors["keying"].tobytes().decode()
        count, columns = values.shape
        if keys.dtype != np.int64 or not (keys.shape == np.unique(keys).shape == (count,)):
            raise ValueError("each row needs a key of its own")
        if visits.shape != values.shape or visits.dtype.kind not in "iu" or not np.isfinite(values).all():
            raise ValueError("each entry needs a finite value and a count of visits")
    except (KeyError, ValueError) as error:
        raise InputError(f"{path} is damaged: {error}") from None
    table = new_table(max(rows, count), columns)
    _add_rows(table, keys)
    table.values[:count], table.visits[:count] = values, visits
    return table, keying
