"""What the browser draws. A cell's number is 9 × row + column, from the top left."""

import functools

import numpy as np

from ..game import Json, State
from ..jit import Array
from .board import CELL, FULL, SIDE, swapped_cells
from .level import COLOURS
from .rules import write_codes

_SHIFTS = CELL * np.arange(SIDE)[:, None]


def cell_bits(columns: Array) -> Array:
    """Nine column words as 81 cells of seven bits."""
    bits: Array = (columns >> _SHIFTS & FULL).ravel()
    return bits


def codes_of(state: State) -> list[int]:
    codes = np.empty((SIDE, SIDE), np.uint8)
    write_codes(state, codes)
    return list(codes.tobytes())


def cells_of(action: int) -> tuple[int, int]:
    column, row, other_column, other_row = swapped_cells.py_func(action)  # type: ignore[attr-defined]
    return SIDE * row + column, SIDE * other_row + other_column


@functools.lru_cache(maxsize=256)
def _outline(movable: bytes) -> tuple[tuple[int, int], tuple[int, ...]]:
    columns = np.frombuffer(movable, np.int64)
    size = int(columns.nonzero()[0][-1]) + 1, int(columns.max()).bit_length() // CELL
    return size, tuple(np.flatnonzero(cell_bits(columns) == 0).tolist())


def size_of(state: State) -> tuple[int, int]:
    """The columns and rows up to the last movable cell."""
    return _outline(state["movable"].tobytes())[0]


def goal_of(state: State) -> dict[str, tuple[int, int]]:
    """For each part of the goal, how much has been reached and how much is asked."""
    if not state["goal_score"] | state["goal_colours"]:
        return {}
    reached = int(state["removed"][0]), *state["collected"].tolist()
    asked = int(state["goal_score"]), *state["goal_tiles"].tolist()
    parts = zip(("score", *COLOURS), reached, asked, strict=True)
    return {kind: (got, wanted) for kind, got, wanted in parts if wanted}


def moves_made(state: State, player: int) -> int:
    players = int(state["players_count"])
    return (int(state["moves"]) + players - 1 - player) // players


def moves_left(state: State, player: int) -> int:
    return int(state["move_limit"]) - moves_made(state, player)


def view_of(state: State) -> Json:
    players, (size, fixed) = int(state["players_count"]), _outline(state["movable"].tobytes())
    return {
        "size": list(size),
        "cells": codes_of(state),
        "fixed": list(fixed),
        "colours": int(state["colours"]),
        "specials": bool(state["has_specials"]),
        "goal": [{"kind": kind, "got": got, "of": of} for kind, (got, of) in goal_of(state).items()],
        "scores": state["removed"].tolist()[:players],
        "moves_left": [moves_left(state, player) for player in range(players)],
    }
