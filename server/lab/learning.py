"""What any lab shows of the tabular learner: a run played again from its script, and its latest update."""

import bisect
import re
from collections.abc import Iterator, Sequence

import numpy as np

from ...agents.learn.tabular import TabularLearner
from ...agents.learn.tabular_updates import LATEST, OWN_CHOICE
from ...engine.errors import InputError, shorten
from ...engine.game import Json
from ...engine.jit import Array

MOST_MOVES = 200_000

Script = Sequence[tuple[int, int]]
"""Stretches of moves: how many, and the column that a person chose, or OWN_CHOICE."""

_FEWEST_POINTS = 32
_LETTERS = "urdl"  # the arrow keys, by column


def read_script(text: str) -> Script:
    """A number stands for that many moves of the learner's own, and each letter for a column: `200uur50`."""
    script = []
    for part in re.findall(r"(?s)[0-9]{1,9}|.", text):
        if part[0] not in f"0123456789{_LETTERS}":
            raise InputError(f"moves are numbers and the letters {', '.join(_LETTERS)}, not {shorten(part)}")
        script.append((1, _LETTERS.index(part)) if part in _LETTERS else (int(part), OWN_CHOICE))
    return script


def moves_in(*scripts: Script) -> int:
    """Refuses a run that is too long."""
    total = sum(count for script in scripts for count, _ in script)
    if total > MOST_MOVES:
        raise InputError(f"a run has at most {MOST_MOVES:,} moves")
    return total


def curve_points(total: int, least_stride: int = 1) -> list[int]:
    """Some dozens of round numbers of moves, from 0, and then the total."""
    stride = max(1 << (total // (2 * _FEWEST_POINTS)).bit_length(), least_stride)
    return [*range(0, total, stride), total]


def follow(learner: TabularLearner, script: Script, stops: Sequence[int]) -> Iterator[int]:
    """Play a script, pausing to yield the learner's moves so far at each stop that it reaches.

    The stops rise, and the last is no earlier than the script's end.
    """
    made = int(learner.tally["steps"])
    for count, column in script:
        end = made + count
        while made < end:
            stop = stops[bisect.bisect_right(stops, made)]
            learner.practise(min(stop, end) - made, column)
            made = min(stop, end)
            if made == stop:
                yield made


def q_table(learner: TabularLearner, keys: Array) -> Array:
    """A row for each of these keys. A state that it has yet to meet has zeros."""
    table, used = learner.table, int(learner.table.used[0])
    order = np.argsort(keys)
    q = np.zeros((len(keys), table.values.shape[1]))
    q[order[np.searchsorted(keys, table.keys[:used], sorter=order)]] = table.values[:used]
    return q


def describe_update(learner: TabularLearner, keys: Array, names: Array) -> Json | None:
    """The latest. `names` stand for the states that have these keys."""
    update = learner.updates[LATEST]
    if not update["is_set"]:
        return None
    row, column = int(update["row"]), int(update["column"])
    return {
        "state": int(names[keys == learner.table.keys[row]][0]),
        "action": column,
        **{part: float(update[part]) for part in ("reward", "future", "rate", "before")},
        "discount": learner.discount,
        "after": float(learner.table.values[row, column]),
    }
