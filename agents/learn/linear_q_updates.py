"""Approximate Q-learning: a move's value is a weighted sum of features, and each error shifts the weights.

error = reward + discount × max Q(s', ·) − Q(s, a)
weight += rate × error × feature

A game supplies "senses": a NamedTuple that implements `describe_moves` and `reward`.
"""

from typing import Any, NamedTuple

from ...engine.jit import Array, Record, inline, kernel, widen
from .trial_and_error import PLAYER, Bench, best_value, choose, play, reward, start_next_game, take_in


class LinearQ(NamedTuple):
    senses: Any
    weights: Array
    features: Array
    """Actions × features, of the position last looked at."""


class Lesson(NamedTuple):
    rate: float
    discount: float
    exploration: float
    move_limit: int
    values: Array
    """Scratch space, by action."""
    played: Array
    """Scratch space, by feature."""


def describe_moves(senses: Any, seen: Record, tables: Record, player: int, legal: Array, rows: Array) -> None:
    """Write each legal action's features into its row, which starts as zeros. Keep them near 0 to 1."""
    raise NotImplementedError


@inline
def _value(weights: Array, features: Array) -> float:
    value = 0.0
    for feature in range(len(weights)):
        value += weights[feature] * features[feature]
    return value


@kernel
def value_moves(q: LinearQ, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    q.features[:] = 0.0
    describe_moves(q.senses, seen, tables, player, legal, q.features)
    for action in range(len(legal)):
        values[action] = _value(q.weights, q.features[action])


@kernel
def _look(q: LinearQ, lesson: Lesson, bench: Bench, tables: Record) -> None:
    value_moves(q, take_in(bench, tables), tables, widen(PLAYER), bench.legal, lesson.values)


@kernel
def practise(q: LinearQ, lesson: Lesson, bench: Bench, tally: Record, tables: Record, steps: int) -> None:
    """Learn from this many moves, starting new games as needed."""
    _look(q, lesson, bench, tables)
    for _ in range(steps):
        action = choose(lesson.values, bench.legal, lesson.exploration, tally)
        for feature in range(len(q.weights)):
            lesson.played[feature] = q.features[action, feature]
        goes_on = play(bench, tally, tables, action)

        target = reward(q.senses, bench.seen[0], bench.playing[0], tables)
        if goes_on:
            _look(q, lesson, bench, tables)
            target += lesson.discount * best_value(lesson.values, bench.legal)
        error = target - _value(q.weights, lesson.played)
        for feature in range(len(q.weights)):
            q.weights[feature] += lesson.rate * error * lesson.played[feature]

        if start_next_game(bench, tally, tables, lesson.move_limit):
            _look(q, lesson, bench, tables)
