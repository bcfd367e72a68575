"""Q-learning and SARSA: play a move, and nudge its value towards the reward plus the value that follows.

Q(s, a) += rate × (reward + discount × future − Q(s, a))

Q-learning's future is the best value in the next state. SARSA's is the value of the move that it really makes
there, so its update waits until that move is chosen.
"""

from typing import Any, NamedTuple

import numpy as np

from ...engine.jit import Array, Record, inline, kernel, layout
from .tabular_senses import column_action, reward, state_key
from .tabular_table import NO_ROW, QTable, add_row, find_row
from .trial_and_error import PLAYER, Bench, best_value, choose, play, random_share, start_next_game, take_in

OWN_CHOICE = -1
WAITING, LATEST = range(2)
UPDATE = layout(
    is_set=np.bool_,
    row=np.int64,
    column=np.int64,
    reward=np.float64,
    future=np.float64,
    rate=np.float64,
    before=np.float64,
)


class Lesson(NamedTuple):
    sarsa: bool
    rate: float
    rate_decay: float
    discount: float
    exploration: float
    lowest_start: float
    highest_start: float
    move_limit: int
    playable: Array
    """Scratch space, by column."""
    updates: Array
    """Two UPDATEs: the move that is WAITING for its future, and the LATEST that was learned from."""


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
def _update(table: QTable, lesson: Lesson, future: float) -> None:
    """Learn from the move that is waiting."""
    move = lesson.updates[WAITING]
    table.visits[move.row, move.column] += 1
    move.rate = lesson.rate / table.visits[move.row, move.column] ** lesson.rate_decay
    move.future, move.before = future, table.values[move.row, move.column]
    table.values[move.row, move.column] += move.rate * (move.reward + lesson.discount * future - move.before)
    lesson.updates[LATEST] = move
    move.is_set = False


@kernel
def practise(
    senses: Any,
    table: QTable,
    lesson: Lesson,
    bench: Bench,
    tally: Record,
    tables: Record,
    steps: int,
    steered: int,
) -> bool:
    """Learn from this many moves, starting new games as needed. False if the table ran out of rows."""
    row, move = _look(senses, table, lesson, bench, tally, tables), lesson.updates[WAITING]
    for _ in range(steps):
        if row == NO_ROW:
            break
        column = steered
        if steered == OWN_CHOICE or not lesson.playable[steered]:
            column = choose(table.values[row], lesson.playable, lesson.exploration, tally)
        if move.is_set:
            _update(table, lesson, table.values[row, column])

        goes_on = play(bench, tally, tables, column_action(senses, bench.seen[0], tables, PLAYER, column))
        move.is_set, move.row, move.column = True, row, column
        move.reward = reward(senses, bench.seen[0], bench.playing[0], tables)
        if goes_on:
            row = _look(senses, table, lesson, bench, tally, tables)
            if row == NO_ROW:
                return False
            if not lesson.sarsa:
                _update(table, lesson, best_value(table.values[row], lesson.playable))
        else:
            _update(table, lesson, 0.0)

        if start_next_game(bench, tally, tables, lesson.move_limit):
            move.is_set = False  # a game that is cut off has no next move for SARSA to wait for
            row = _look(senses, table, lesson, bench, tally, tables)
    return row != NO_ROW
