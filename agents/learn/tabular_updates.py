"""Q-learning itself: play a move, and nudge its value towards the reward plus the best value that follows.

Q(s, a) += rate × (reward + discount × max Q(s', ·) − Q(s, a))
"""

from typing import Any, NamedTuple

import numpy as np

from ...engine import rules
from ...engine.jit import Array, Record, inline, kernel, layout
from ...engine.rng import random_below
from .tabular_senses import column_action, reward, state_key
from .tabular_table import NO_ROW, QTable, add_row, find_row

TALLY = layout(
    rng=(np.uint64, (1,)),  # the learner's own dice
    seed=np.int64,  # of the game under way
    moves=np.int64,  # in that game
    steps=np.int64,
    games=np.int64,
    score=np.int64,  # of those games together
)

_PLAYER = 0
_GRAIN = 2**24


class Lesson(NamedTuple):
    rate: float
    rate_decay: float
    discount: float
    exploration: float
    lowest_start: float
    highest_start: float
    move_limit: int


class Bench(NamedTuple):
    """The game under way, and scratch space. Each of the first three is one state."""

    blank: Array
    playing: Array
    seen: Array
    legal: Array
    """By action."""
    playable: Array
    """By column."""


@inline
def _random_share(tally: Record) -> float:
    return random_below(tally.rng, 0, _GRAIN) / _GRAIN


@kernel
def _look(senses: Any, table: QTable, lesson: Lesson, bench: Bench, tally: Record, tables: Record) -> int:
    """Take in the position: mark its playable columns, and return its row, adding one if it is new."""
    bench.seen[0] = bench.playing[0]
    seen = bench.seen[0]
    rules.hide(seen, tables, _PLAYER)
    seen.turn = 1 << _PLAYER  # a game that was cut off is valued as if it went on
    rules.mark_legal(seen, tables, _PLAYER, bench.legal)
    for column in range(senses.columns):
        bench.playable[column] = bench.legal[column_action(senses, seen, tables, _PLAYER, column)]

    key = state_key(senses, seen, tables, _PLAYER)
    row = find_row(table, key)
    if row == NO_ROW:
        row = add_row(table, key)
        span = lesson.highest_start - lesson.lowest_start
        for column in range(0 if row == NO_ROW else senses.columns):
            table.values[row, column] = lesson.lowest_start + span * _random_share(tally)
    return row


@inline
def _best_value(values: Array, playable: Array) -> float:
    best = -np.inf
    for column in range(len(values)):
        if playable[column]:
            best = max(best, values[column])
    return best


@inline
def _choose(values: Array, playable: Array, exploration: float, tally: Record) -> int:
    """ε-greedy: draw lots among the best columns or, now and then, among them all."""
    good_enough = -np.inf if _random_share(tally) < exploration else _best_value(values, playable)
    chosen, found = 0, 0
    for column in range(len(values)):
        if playable[column] and values[column] >= good_enough:
            found += 1
            if found == 1 or random_below(tally.rng, 0, found) == 0:
                chosen = column
    return chosen


@inline
def _update(table: QTable, lesson: Lesson, row: int, column: int, target: float) -> None:
    table.visits[row, column] += 1
    rate = lesson.rate / table.visits[row, column] ** lesson.rate_decay
    table.values[row, column] += rate * (target - table.values[row, column])


@kernel
def practise(
    senses: Any, table: QTable, lesson: Lesson, bench: Bench, tally: Record, tables: Record, steps: int
) -> bool:
    """Learn from this many moves, starting new games as needed. False if the table ran out of rows."""
    state = bench.playing[0]
    row = _look(senses, table, lesson, bench, tally, tables)
    for _ in range(steps):
        if row == NO_ROW:
            break
        column = _choose(table.values[row], bench.playable, lesson.exploration, tally)
        rules.step(state, tables, _PLAYER, column_action(senses, bench.seen[0], tables, _PLAYER, column))
        tally.moves += 1
        tally.steps += 1

        target, next_row = reward(senses, bench.seen[0], state, tables), NO_ROW
        if state.turn != rules.OVER or state.cut_off:  # only a true ending has no future
            next_row = _look(senses, table, lesson, bench, tally, tables)
            if next_row == NO_ROW:
                return False
            target += lesson.discount * _best_value(table.values[next_row], bench.playable)
        _update(table, lesson, row, column, target)
        row = next_row

        if state.turn == rules.OVER or tally.moves >= lesson.move_limit:
            tally.games += 1
            tally.score += state.scores[_PLAYER]
            tally.seed, tally.moves = tally.seed + 1, 0
            bench.playing[0] = bench.blank[0]
            rules.begin(state, tables, tally.seed)
            row = _look(senses, table, lesson, bench, tally, tables)
    return row != NO_ROW
