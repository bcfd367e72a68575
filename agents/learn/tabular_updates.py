"""Q-learning itself: play a move, and nudge its value towards the reward plus the best value that follows.

Q(s, a) += rate × (reward + discount × max Q(s', ·) − Q(s, a))
"""

from typing import Any, NamedTuple

from ...engine.jit import Array, Record, inline, kernel
from .tabular_senses import column_action, reward, state_key
from .tabular_table import NO_ROW, QTable, add_row, find_row
from .trial_and_error import PLAYER, Bench, best_value, choose, play, random_share, start_next_game, take_in


class Lesson(NamedTuple):
    rate: float
    rate_decay: float
    discount: float
    exploration: float
    lowest_start: float
    highest_start: float
    move_limit: int
    playable: Array
    """Scratch space, by column."""


@kernel
def _look(senses: Any, table: QTable, lesson: Lesson, bench: Bench, tally: Record, tables: Record) -> int:
    """Take in the position: mark its playable columns, and return its row, adding one if it is new."""
    seen = take_in(bench, tables)
    for column in range(senses.columns):
        lesson.playable[column] = bench.legal[column_action(senses, seen, tables, PLAYER, column)]

    key = state_key(senses, seen, tables, PLAYER)
    row = find_row(table, key)
    if row == NO_ROW:
        row = add_row(table, key)
        span = lesson.highest_start - lesson.lowest_start
        for column in range(0 if row == NO_ROW else senses.columns):
            table.values[row, column] = lesson.lowest_start + span * random_share(tally)
    return row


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
    row = _look(senses, table, lesson, bench, tally, tables)
    for _ in range(steps):
        if row == NO_ROW:
            break
        column = choose(table.values[row], lesson.playable, lesson.exploration, tally)
        goes_on = play(bench, tally, tables, column_action(senses, bench.seen[0], tables, PLAYER, column))

        target, next_row = reward(senses, bench.seen[0], bench.playing[0], tables), NO_ROW
        if goes_on:
            next_row = _look(senses, table, lesson, bench, tally, tables)
            if next_row == NO_ROW:
                return False
            target += lesson.discount * best_value(table.values[next_row], lesson.playable)
        _update(table, lesson, row, column, target)
        row = next_row

        if start_next_game(bench, tally, tables, lesson.move_limit):
            row = _look(senses, table, lesson, bench, tally, tables)
    return row != NO_ROW
