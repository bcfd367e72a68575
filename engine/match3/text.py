"""A position as text: a level's file with every tile preset, and headings for how the game stands."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ..game import State
from ..grid_text import Mark, read_grid
from ..rules import CHANCE
from .board import BOMB, CELL, COLOUR_BOMB, COLUMN_CLEARER, FULL, MARGIN, ROW_CLEARER, SIDE
from .level import (
    COLOURS,
    FIXED,
    KEYS,
    LETTERS,
    MOVABLE,
    Level,
    check_no_run,
    level_of,
    read_amounts,
    write_amounts,
)
from .rules import MOST_WAVES, SPECIAL_CODES, hand_over, note_goal
from .runs import doom_runs
from .tables import columns_of, fields_of, presets_of
from .view import cell_bits, codes_of, goal_of, moves_made, size_of

_COLOUR_BOMB = "*"
_SPECIALS = {"row-clearers": ROW_CLEARER, "column-clearers": COLUMN_CLEARER, "bombs": BOMB}
_TALLIES = {
    "score": ("removed", 0),
    "rival-score": ("removed", 1),
    "cascades": ("cascades", 0),
    "rival-cascades": ("cascades", 1),
}
_LARGEST = 10**9
_COUNTS = {"waves": MOST_WAVES, "shuffled": 1, "shuffles": _LARGEST}  # fields, and the most that each can be
_KEYS = (*KEYS, *_SPECIALS, "played", "rival-played", *_TALLIES, *_COUNTS, "collected")


def cell_name(cell: int) -> str:
    """As in a spreadsheet: a1 is top left."""
    row, column = divmod(cell, SIDE)
    return f"{'abcdefghi'[column]}{row + 1}"


_CELL_NAMES = [cell_name(cell) for cell in range(SIDE * SIDE)]


def write_position(state: State) -> str:
    (width, height), goal = size_of(state), goal_of(state)
    marks = [
        _mark(code) if movable else FIXED
        for code, movable in zip(codes_of(state), cell_bits(state["movable"]), strict=True)
    ]
    level = Level(
        tuple("".join(marks[SIDE * row :][:width]) for row in range(height)),
        int(state["colours"]),
        moves=int(state["move_limit"]),
        specials=bool(state["has_specials"]),
        goal=tuple((kind, asked) for kind, (_, asked) in goal.items()),
    )
    specials = cell_bits(state["specials"]).tolist()
    standing: dict[str, object] = {"played": moves_made(state, 0)}
    if state["players_count"] == 2 and state["moves"]:
        standing["rival-played"] = str(moves_made(state, 1))  # even 0, which says whose turn it is
    standing |= {key: state[key] for key in _COUNTS}
    standing |= {key: state[field][player] for key, (field, player) in _TALLIES.items()}
    standing["collected"] = write_amounts({kind: got for kind, (got, _) in goal.items() if kind != "score"})
    for key, kind in _SPECIALS.items():
        standing[key] = " ".join(cell_name(cell) for cell, special in enumerate(specials) if special == kind)
    headings = level.headings() | {key: value for key, value in standing.items() if value}
    return "\n".join([*(f"{key}: {value}" for key, value in headings.items()), *level.rows, ""])


def _mark(code: int) -> str:
    colour = code % SPECIAL_CODES
    return LETTERS[colour - 1] if colour else _COLOUR_BOMB if code else MOVABLE


def read_position(text: str, state: State, moves: int) -> None:
    """An empty cell is a hole that chance is about to fill. `moves` is the limit if the text has none."""
    grid = read_grid(text, MOVABLE + FIXED + _COLOUR_BOMB + LETTERS + LETTERS.upper(), _KEYS)
    headings, level, is_duel = grid.headings, level_of(grid), state["players_count"] == 2
    level = replace(level, moves=level.moves or moves, goal=() if is_duel else level.goal)
    for field, value in fields_of(level).items():
        state[field] = value
    note_goal(state)
    _read_standing(headings, state)

    state["tiles"][MARGIN:-MARGIN] = presets_of(level)
    state["specials"] = columns_of(level.rows, lambda cell: COLOUR_BOMB * (cell == _COLOUR_BOMB))
    for key in _SPECIALS.keys() & headings.keys():
        _read_specials(headings[key], _SPECIALS[key], level, state)
    state["has_specials"] |= state["specials"].any()
    state["holes"] = columns_of(level.rows, lambda cell: FULL * (cell == MOVABLE))
    state["holed_columns"] = sum(1 << column for column in state["holes"].nonzero()[0].tolist())
    if state["holed_columns"] or (state["waves"] == MOST_WAVES and doom_runs(state.copy())):
        state["turn"] = CHANCE
    else:
        check_no_run(grid.rows)
        hand_over(state)


def _read_played(headings: Mapping[str, Mark], limit: int) -> tuple[int, int]:
    played = headings["played"].number(0, limit) if "played" in headings else 0
    if "rival-played" not in headings:
        return played, played
    return played, headings["rival-played"].number(max(played - 1, 0), played)


def _read_standing(headings: Mapping[str, Mark], state: State) -> None:
    """One player alone takes the place of whoever is to move in a duel."""
    players, played = int(state["players_count"]), _read_played(headings, int(state["move_limit"]))
    sides = [0, 1] if players == 2 else [int(played[1] < played[0])]
    state["moves"] = sum(played[side] for side in sides)
    for key in _COUNTS.keys() & headings.keys():
        state[key] = headings[key].number(0, _COUNTS[key])
    for key, (field, side) in _TALLIES.items():
        if key in headings and side in sides:
            state[field][sides.index(side)] = headings[key].number(0, _LARGEST)
    lead = state["removed"][0] - state["removed"][1]
    state["scores"] = lead, -lead * (players - 1)
    if "collected" in headings:
        collected = read_amounts(headings["collected"], int(state["colours"]), 0)
        state["collected"] = [collected.get(colour, 0) for colour in COLOURS] * (state["goal_tiles"] > 0)


def _read_specials(listed: Mark, kind: int, level: Level, state: State) -> None:
    for found in re.finditer(r'[^\s,;"]+', listed.text):
        name = Mark(found[0].lower(), listed.line, listed.column + found.start())
        if name.text not in _CELL_NAMES:
            raise name.error("expected a cell's name, such as c4, where a1 is top left")
        row, column = divmod(_CELL_NAMES.index(name.text), SIDE)
        cell = "".join(level.rows[row : row + 1])[column : column + 1]
        if not cell or cell not in LETTERS or state["specials"][column] >> CELL * row & FULL:
            raise name.error(f"there is no plain tile at {name.text}")
        state["specials"][column] |= kind << CELL * row
