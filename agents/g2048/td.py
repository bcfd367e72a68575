"""Temporal-difference learning of an n-tuple network, from its own greedy games.

The network values *afterstates*: boards after a slide and before the new tile. A short stretch is played,
then learned from backwards with λ-returns. Each weight has its own step size, by temporal coherence: large
while its recent errors agree in sign, small once they cancel out.

The same code runs on CPU threads and GPU threads. All share one network, without locks.
"""

from typing import NamedTuple

import numpy as np

from ...engine.bits import prefetch
from ...engine.g2048.board import empty_cells, slide
from ...engine.g2048.rules import placed_tile, random_placement
from ...engine.jit import Array, Record, inline, kernel, layout
from ...engine.rng import random_below
from .network import LOOKUPS, capped, find_weights, sum_weights

SCRATCH = 4 * LOOKUPS
_STRETCH = 64
_MOVES_PER_MARK = 16
_MARKS = 4096
_KEPT = np.float32(1 - 1e-5)  # old errors fade, so a step size never reaches zero

PLAYER = layout(
    rng=(np.uint64, (1,)),
    board=np.int64,  # 0 between games
    move=np.int64,
    restarted_at=np.int64,
    scored=np.int64,  # whether this is still a true game from the usual start
    restarts=np.int64,
    score=np.int64,
    afterstates=(np.int64, (_STRETCH,)),
    points=(np.int64, (_STRETCH,)),
    marks=(np.int64, (_MARKS,)),  # every sixteenth board of this game, to restart from
)
TALLY = layout(games=np.int64, score=np.int64, steps=np.int64)


class Lesson(NamedTuple):
    patch_size: int
    rate: float
    trace: float
    restarts: int
    usual_starts: int
    """How many of the starts, from the first, are the game's own."""


class Shared(NamedTuple):
    weights: Array
    errors: Array
    """For weight i, the running sum of its errors at 2i, and of their sizes at 2i + 1."""
    starts: Array
    """Packed boards to begin games from."""


@inline
def _best_slide(
    shared: Shared, lesson: Lesson, tables: Record, board: int, indices: Array
) -> tuple[int, float]:
    """The direction of most points now and to come, or -1 if there is none; and those points."""
    for direction in range(4):
        afterstate, _ = slide(board, tables, direction)
        if afterstate != board:
            find_weights(afterstate, lesson.patch_size, indices, direction * LOOKUPS)
            for lookup in range(LOOKUPS):
                prefetch(shared.weights, indices[direction * LOOKUPS + lookup])
    best, best_value = -1, 0.0
    for direction in range(4):
        afterstate, points = slide(board, tables, direction)
        if afterstate != board:
            value = points + sum_weights(shared.weights, indices, direction * LOOKUPS)
            if best < 0 or value > best_value:
                best, best_value = direction, value
    return best, best_value


@inline
def _update(shared: Shared, lesson: Lesson, afterstate: int, target: float, indices: Array) -> float:
    """Move an afterstate's value towards the target, and return its new value."""
    weights, errors = shared.weights, shared.errors
    find_weights(afterstate, lesson.patch_size, indices, 0)
    error = np.float32(target - sum_weights(weights, indices, 0))
    share = np.float32(lesson.rate / LOOKUPS) * error
    value = np.float32(0)
    for lookup in range(LOOKUPS):
        index = indices[lookup]
        signed, absolute = errors[2 * index], errors[2 * index + 1]
        weight = weights[index] + share * (
            abs(signed) / absolute if absolute > abs(signed) else np.float32(1)
        )
        weights[index] = weight
        errors[2 * index], errors[2 * index + 1] = _KEPT * signed + error, _KEPT * absolute + abs(error)
        value += weight
    return float(value)


@inline
def _stop_scoring(player: Record, tally: Record) -> None:
    tally.games += player.scored
    tally.score += player.scored * player.score
    player.scored = 0


@inline
def _after_losing(player: Record, tally: Record, lesson: Lesson) -> None:
    """Late boards are rare and decide the score, so go back to the middle of the attempt just lost."""
    _stop_scoring(player, tally)
    mark = (player.restarted_at + player.move) // 2 // _MOVES_PER_MARK
    if player.restarts < lesson.restarts and player.restarted_at < mark * _MOVES_PER_MARK and mark < _MARKS:
        player.board = player.marks[mark]
        player.move = player.restarted_at = mark * _MOVES_PER_MARK
        player.restarts += 1
    else:
        player.board = 0


@inline
def learn_stretch(
    player: Record, tally: Record, shared: Shared, lesson: Lesson, tables: Record, indices: Array
) -> None:
    if player.board == 0:
        start = random_below(player.rng, 0, len(shared.starts))
        player.board, player.scored = shared.starts[start], start < lesson.usual_starts
        player.move = player.restarted_at = player.restarts = player.score = 0
    played, direction, target = 0, -1, 0.0
    while True:
        direction, target = _best_slide(shared, lesson, tables, player.board, indices)
        if direction < 0 or played == _STRETCH:
            break
        for lookup in range(LOOKUPS):
            prefetch(shared.errors, 2 * indices[direction * LOOKUPS + lookup])
        if player.move % _MOVES_PER_MARK == 0 and player.move < _MARKS * _MOVES_PER_MARK:
            player.marks[player.move // _MOVES_PER_MARK] = player.board
        afterstate, points = slide(player.board, tables, direction)
        player.afterstates[played], player.points[played] = afterstate, points
        player.board = capped(afterstate) | placed_tile(random_placement(empty_cells(afterstate), player.rng))
        player.score += points
        if capped(afterstate) != afterstate:
            _stop_scoring(player, tally)
        player.move += 1
        played += 1

    for move in range(played - 1, -1, -1):
        value = _update(shared, lesson, player.afterstates[move], target, indices)
        target = player.points[move] + lesson.trace * target + (1 - lesson.trace) * value
    tally.steps += played
    if direction < 0:
        _after_losing(player, tally, lesson)


@kernel
def learn_stretches(
    player: Record, tally: Record, shared: Shared, lesson: Lesson, tables: Record, indices: Array, count: int
) -> None:
    for _ in range(count):
        learn_stretch(player, tally, shared, lesson, tables, indices)
