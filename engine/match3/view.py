"""What the browser draws and animates. A cell's number is 9 × row + column, from the top left."""

import numpy as np

from ..game import Json, State
from ..jit import Array, Record, kernel
from ..rules import CHANCE
from .board import CELL, FULL, MOST_COLOURS, SIDE, swapped_cells
from .level import COLOURS
from .rules import SPECIAL_CODES, lead_up, next_chance, write_codes
from .specials import is_combination
from .waves import clear_wave

_SHIFTS = CELL * np.arange(SIDE)[:, None]


def cell_bits(columns: Array) -> Array:
    """Nine column words as 81 cells of seven bits."""
    bits: Array = (columns >> _SHIFTS & FULL).ravel()
    return bits


def codes_of(state: State) -> list[int]:
    codes = np.empty((SIDE, SIDE), np.uint8)
    write_codes(state, codes)
    return list(codes.ravel().tolist())


def cells_of(action: int) -> tuple[int, int]:
    column, row, other_column, other_row = swapped_cells.py_func(action)  # type: ignore[attr-defined]
    return SIDE * row + column, SIDE * other_row + other_column


def size_of(state: State) -> tuple[int, int]:
    """The columns and rows up to the last movable cell."""
    columns = state["movable"]
    return int(columns.nonzero()[0][-1]) + 1, int(columns.max()).bit_length() // CELL


def goal_of(state: State) -> dict[str, tuple[int, int]]:
    """For each part of the goal, how much has been reached and how much is asked."""
    reached = state["removed"][0], *state["collected"]
    asked = state["goal_score"], *state["goal_tiles"]
    parts = zip(("score", *COLOURS), reached, asked, strict=True)
    return {kind: (int(got), int(wanted)) for kind, got, wanted in parts if wanted}


def moves_left(state: State, player: int) -> int:
    players = int(state["players_count"])
    return int(state["move_limit"] - (state["moves"] + players - 1 - player) // players)


def view_of(state: State) -> Json:
    players = range(state["players_count"])
    return {
        "size": list(size_of(state)),
        "cells": codes_of(state),
        "fixed": np.flatnonzero(cell_bits(state["movable"]) == 0).tolist(),
        "colours": int(state["colours"]),
        "specials": bool(state["has_specials"]),
        "goal": [{"kind": kind, "got": got, "of": of} for kind, (got, of) in goal_of(state).items()],
        "scores": [int(state["removed"][player]) for player in players],
        "moves_left": [moves_left(state, player) for player in players],
    }


@kernel
def _lead_up(state: Record, player: int, action: int) -> bool:
    return lead_up(state, player, action)


@kernel
def _draw(state: Record) -> int:
    return next_chance(state)


@kernel
def _combines(state: Record, action: int) -> bool:
    return is_combination(state, action)


def events_of(before: State, player: int, action: int, after: State) -> Json:
    """The move, wave by wave. If `after` still waits for chance, no luck is drawn and so none is shown."""
    state, waves = before.copy(), list[Json]()
    swap = None if player == CHANCE else list(cells_of(action))
    combines = swap is not None and _combines(state, action)
    while True:
        standing = state.copy()
        has_wave = _lead_up(state, player, action)
        if player == CHANCE and waves and action < MOST_COLOURS and not state["holed_columns"]:
            waves[-1]["cells"] = _refilled(standing, action)
        if has_wave:
            waves.append(_clear(state, cell_bits(standing["specials"]), None if waves else swap))
        if state["turn"] != CHANCE or after["turn"] == CHANCE:
            break
        player, action = CHANCE, _draw(state)
    return {
        "swap": swap,
        "combination": combines and bool(waves),
        "waves": waves,
        "shuffled": bool(state["shuffles"] > before["shuffles"]),
        "points": int(state["removed"].sum() - before["removed"].sum()),
    }


def _refilled(state: State, colour: int) -> list[int]:
    """The cells once the last hole has this colour."""
    codes = codes_of(state)
    codes[cell_bits(state["holes"]).argmax()] = 1 + colour
    return codes


def _clear(state: State, specials: Array, swap: list[int] | None) -> Json:
    """Clear the wave that is marked, and describe it. `cells` is the board once it has fallen."""
    if swap:
        specials[swap] = specials[swap[::-1]]
    cleared, made = np.flatnonzero(cell_bits(state["doomed"])).tolist(), cell_bits(state["made"])
    clear_wave(state)
    return {
        "cleared": cleared,
        "fired": [[cell, _code(specials[cell])] for cell in cleared if specials[cell]],
        "made": [[cell, _code(made[cell])] for cell in cleared if made[cell]],
        "cells": codes_of(state),
    }


def _code(special: int) -> int:
    return SPECIAL_CODES * int(special).bit_length()
