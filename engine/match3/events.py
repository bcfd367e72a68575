"""What the browser animates: a move played again on a copy of the state, stopping at each wave."""

import numpy as np

from ..bits import bit_length
from ..game import Json, State
from ..jit import Array, Record, kernel
from ..records import copy_of
from ..rules import CHANCE
from .board import CELL, FULL, MOST_COLOURS, SIDE, first_row, special_at
from .rules import SPECIAL_CODES, lead_up, next_chance, write_codes
from .specials import is_combination
from .view import cells_of
from .waves import clear_wave

_CLEARED, _FIRED, _MADE, _CELLS = range(4)  # the planes that describe a wave


@kernel
def _begin(state: Record, player: int, action: int) -> tuple[bool, bool]:
    """Says whether the action marks a wave, and whether that is a combination's."""
    combines = player != CHANCE and is_combination(state, action)
    has_wave = lead_up(state, player, action)
    return has_wave, has_wave and combines


@kernel
def _clear(state: Record, planes: Array) -> None:
    for column in range(SIDE):
        cells = state.doomed[column]
        while cells:
            row, cells = first_row(cells)
            planes[_CLEARED, row, column] = 1
            planes[_FIRED, row, column] = SPECIAL_CODES * bit_length(special_at(state, column, row))
            planes[_MADE, row, column] = SPECIAL_CODES * bit_length(state.made[column] >> CELL * row & FULL)
    clear_wave(state)
    write_codes(state, planes[_CELLS])


@kernel
def _draw_luck(state: Record, planes: Array) -> bool:
    """Let chance move until it marks a wave, and say whether it did. Notes the board as it is refilled."""
    has_wave = False
    while state.turn == CHANCE and not has_wave:
        action = next_chance(state)
        has_wave, _ = _begin(state, state.turn, action)
        if action < MOST_COLOURS and not state.holed_columns:
            write_codes(state, planes[_CELLS])
    return has_wave


def events_of(before: State, player: int, action: int, after: State) -> Json:
    """The move, wave by wave. If `after` still waits for chance, no luck is drawn and so none is shown."""
    state, waves, shows_luck = copy_of(before), list[Json](), after["turn"] != CHANCE
    has_wave, combines = _begin(state, player, action)
    if shows_luck and not has_wave:
        has_wave = _draw_luck(state, _new_planes())
    while has_wave:
        planes = _new_planes()
        _clear(state, planes)
        has_wave = shows_luck and _draw_luck(state, planes)
        waves.append(_describe(planes))
    return {
        "swap": None if player == CHANCE else list(cells_of(action)),
        "combination": combines,
        "waves": waves,
        "shuffled": bool(state["shuffles"] > before["shuffles"]),
        "points": sum(len(wave["cleared"]) for wave in waves),
    }


def _new_planes() -> Array:
    return np.zeros((4, SIDE, SIDE), np.uint8)


def _describe(planes: Array) -> Json:
    """`cells` is the board once the wave has cleared, fallen and, if luck is shown, been refilled."""
    cleared = planes[_CLEARED].ravel().nonzero()[0].tolist()
    fired, made = planes[_FIRED].tobytes(), planes[_MADE].tobytes()
    return {
        "cleared": cleared,
        "fired": [[cell, fired[cell]] for cell in cleared if fired[cell]],
        "made": [[cell, made[cell]] for cell in cleared if made[cell]],
        "cells": list(planes[_CELLS].tobytes()),
    }
