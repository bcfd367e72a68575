"""A Snake position as text: optional `key: value` lines, then the whole board.

    score: 2
    . . * . #
    > > v . #
    . . D . .

`*` is the fruit and `$` the bonus. A head is U, R, D or L, and each cell of its body points the way to it. A
duel's second snake is written in the points of the compass: n, e, s and w, with a capital for its head.
"""

import numpy as np

from ..game import State
from ..grid import DIRECTIONS
from ..grid_text import Grid, Mark, read_grid
from ..jit import Array, Record
from ..rules import CHANCE, OVER
from .board import (
    BODY,
    BONUS,
    CIRCLED,
    EMPTY,
    FATES,
    FILLED,
    FRUIT,
    HEAD,
    NONE,
    OUTSIDE,
    SECOND,
    TIME_UP,
    WALL,
)
from .duel import is_decided
from .moves import next_turn

_MARKS = ".*$#^>v<URDLneswNESW"  # in the order of the cells' codes
_LARGEST = 10**9
_COUNTS = {"moves": "moves", "clock": "due", "age": "age", "eaten": "eaten", "crashes": "crashes"}
_PER_SNAKE = "hunger", "growing", "wins", "fate", "chosen"
_KEYS = ("score", *_COUNTS, "level", "bonus", *_PER_SNAKE, *(f"rival-{key}" for key in _PER_SNAKE), "over")
_NO_YES = ("no", "yes")


def write_position(state: State, tables: Record) -> str:
    headings = {"score": state["scores"][0] if tables["snakes"] == 1 else 0}
    headings |= {key: state[field] for key, field in _COUNTS.items()}
    headings |= {"level": state["level"] and state["level"] + 1, "bonus": state["bonus_left"]}
    for snake, prefix in enumerate(("", "rival-")[: tables["snakes"]]):
        headings |= {
            f"{prefix}hunger": state["hunger"][snake],
            f"{prefix}growing": "yes" * bool(state["growing"][snake]),
            f"{prefix}wins": state["wins"][snake],
            f"{prefix}fate": state["fate"][snake] and FATES[state["fate"][snake]],
            f"{prefix}chosen": state["chosen"][snake] != NONE and DIRECTIONS[state["chosen"][snake]],
        }
    headings["over"] = "yes" * bool(state["turn"] == OVER)
    rows = state["cells"][: tables["size"]].reshape(-1, tables["width"]).tolist()
    lines = [f"{key}: {value}" for key, value in headings.items() if value]
    return "\n".join(lines + ["".join(_MARKS[code] for code in row) for row in rows]) + "\n"


def read_position(text: str, state: State, tables: Record) -> None:
    """A game for one leaves out a duel's second snake, so that a player can take over from any position."""
    grid = read_grid(text, _MARKS, _KEYS)
    width, height = len(grid.rows[0]), len(grid.rows)
    if (width, height) != (tables["width"], tables["height"]):
        raise grid.rows[0][0].error(
            f"this board is {width}×{height}, but the game's is {tables['width']}×{tables['height']}; "
            "set its width and height to match"
        )
    marks = [mark for row in grid.rows for mark in row]
    codes = np.array([_MARKS.index(mark.text) for mark in marks])
    is_over = "over" in grid.headings and bool(grid.headings["over"].choice(_NO_YES))
    is_rival = codes >= SECOND + BODY
    for snake in range(2 if is_rival.any() else tables["snakes"]):
        body = _read_body(marks, codes, tables, snake, is_over)
        if snake < tables["snakes"]:
            state["head"][snake], state["tail"][snake], state["length"][snake] = body[0], body[-1], len(body)
    if tables["snakes"] == 1:
        codes[is_rival] = EMPTY
    state["cells"][: len(codes)], state["cells"][OUTSIDE] = codes, WALL
    state["free"], state["chosen"] = np.count_nonzero(codes == EMPTY), NONE
    state["fruit"] = _only(marks, codes == FRUIT, "fruit")
    state["bonus"] = _only(marks, codes == BONUS, "bonus")
    if state["bonus"] != NONE and not tables["bonus_moves"]:
        raise marks[state["bonus"]].error("this game has no bonus fruit; set bonus=true")
    _read_headings(grid, state, tables)
    _hand_over(grid, state, tables, is_over or _finish_if_due(marks, state, tables))


def _only(marks: list[Mark], found: Array, what: str) -> int:
    cells = np.flatnonzero(found).tolist()
    if cells[1:]:
        raise marks[cells[1]].error(f"there is only one {what}, and this is a second")
    return cells[0] if cells else NONE


def _read_body(marks: list[Mark], codes: Array, tables: Record, snake: int, is_over: bool) -> list[int]:
    """A snake's cells, head first."""
    codes, neighbours = codes - SECOND * snake, tables["neighbours"]
    heads = _MARKS[SECOND * snake + HEAD :][:4]
    head = _only(marks, codes // 4 == HEAD // 4, "head to a snake")
    loose = np.flatnonzero(codes // 4 == BODY // 4).tolist()
    if head == NONE:
        whose = "the second snake" if snake else "the snake"
        raise marks[min(loose, default=0)].error(f"{whose} has no head; write one of {', '.join(heads)}")
    behind = {int(neighbours[cell, codes[cell] % 4]): cell for cell in loose}
    body = [head]
    while body[-1] in behind:
        body.append(behind[body[-1]])
    for cell in sorted(set(loose) - set(body)):
        raise marks[cell].error("this cell is not in the one line of arrows that leads to the head")
    if body[1:] and codes[head] % 4 != codes[body[1]] % 4 and not is_over:
        raise marks[head].error(f"the head faces the way that it came, so write {heads[codes[body[1]] % 4]}")
    if (snake == 1 or tables["snakes"] == 2) and len(body) < 2:
        raise marks[head].error("a snake in a duel has at least two cells")
    return body


def _read_headings(grid: Grid, state: State, tables: Record) -> None:
    def number(key: str, lowest: int, highest: int) -> int:
        return grid.headings[key].number(lowest, highest) if key in grid.headings else lowest

    for key, field in _COUNTS.items():
        state[field] = number(key, 0, 1000 * _LARGEST if key == "clock" else _LARGEST)
    state["level"] = number("level", 1, max(int(tables["levels"]), 1)) - 1
    has_bonus = bool(state["bonus"] != NONE)
    given = number("bonus", int(has_bonus), int(tables["bonus_moves"]))
    state["bonus_left"] = tables["bonus_moves"] if has_bonus and "bonus" not in grid.headings else given
    for snake, prefix in enumerate(("", "rival-")[: tables["snakes"]]):
        state["hunger"][snake] = number(f"{prefix}hunger", 0, _LARGEST)
        if fate := grid.headings.get(f"{prefix}fate"):
            state["fate"][snake] = fate.choice(FATES if tables["snakes"] == 1 else FATES[:FILLED])
        if tables["snakes"] == 2:
            state["wins"][snake] = number(f"{prefix}wins", 0, int(tables["wins_needed"]))
            if growing := grid.headings.get(f"{prefix}growing"):
                state["growing"][snake] = growing.choice(_NO_YES)
    lead = int(state["wins"][0] - state["wins"][1])
    state["scores"] = (lead, -lead) if tables["snakes"] == 2 else (number("score", 0, _LARGEST), 0)


def _finish_if_due(marks: list[Mark], state: State, tables: Record) -> bool:
    """Whether the rules would have ended a game that its text does not call over."""
    if tables["snakes"] == 2:
        return bool(is_decided(state, tables))
    if state["fruit"] == NONE and state["free"] == 0:
        if state["bonus"] != NONE:
            raise marks[state["bonus"]].error("this is the only cell left, so the plain fruit needs it")
        state["fate"][0] = FILLED
    elif 0 < tables["limit_ms"] <= state["due"]:
        state["fate"][0] = TIME_UP
    return bool(state["fate"][0] >= FILLED)


def _hand_over(grid: Grid, state: State, tables: Record, is_over: bool) -> None:
    state["turn"] = OVER if is_over else next_turn(state, tables)
    state["cut_off"] = is_over and state["fate"][0] == CIRCLED
    for snake, key in enumerate(("chosen", "rival-chosen") if tables["snakes"] == 2 else ()):
        if chosen := grid.headings.get(key):
            direction, backwards = chosen.choice(DIRECTIONS), state["cells"][state["head"][snake]] % 4 ^ 2
            if state["turn"] in (OVER, CHANCE, 1 << snake) or direction == backwards:
                raise chosen.error("only one snake can have chosen, and only a move that is legal")
            state["chosen"][snake] = direction
            state["turn"] &= ~(1 << snake)
