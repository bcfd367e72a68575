"""Temporal-difference learning of an n-tuple network, from its own greedy games.

The network values *afterstates*: boards after a slide and before the new tile. A stretch of play is recorded,
then learned from backwards with λ-returns. Each weight has its own step size, by temporal coherence: large
while its errors agree in sign, small once they cancel out.
"""

from typing import NamedTuple

import numpy as np

from ...engine.bits import prefetch
from ...engine.g2048.board import empty_cells, slide
from ...engine.g2048.rules import placed_tile, random_placement
from ...engine.jit import Array, Record, inline, kernel
from .network import LOOKUPS, Network, find_weights, sum_weights

_LONGEST_GAME = 1 << 16
_SHORTEST_RESTART = 10
_LOOKAHEAD = 4  # how many moves early the backward pass asks for its weights


class Worker(NamedTuple):
    """What one thread learns with. All threads share `network` and `errors`, without locks."""

    network: Network
    errors: Array
    """For weight i, the sum of its errors at 2i and of their sizes at 2i + 1."""
    rng: Array
    afterstates: Array
    points: Array
    indices: Array


def new_worker(network: Network, errors: Array) -> Worker:
    return Worker(
        network,
        errors,
        np.zeros(1, np.uint64),
        np.zeros(_LONGEST_GAME, np.int64),
        np.zeros(_LONGEST_GAME, np.int64),
        np.zeros(2 * _LOOKAHEAD * LOOKUPS, np.uint32),
    )


@inline
def _with_new_tile(afterstate: int, rng: Array) -> int:
    return afterstate | placed_tile(random_placement(empty_cells(afterstate), rng))


@inline
def _play_greedily(worker: Worker, tables: Record, board: int, move: int) -> int:
    """Play from `board` to the end, recording from index `move` on. Returns the index after the last move."""
    weights, indices = worker.network.weights, worker.indices
    while move < _LONGEST_GAME:
        for direction in range(4):
            afterstate, _ = slide(board, tables, direction)
            if afterstate != board:
                find_weights(afterstate, worker.network.patch_size, indices, direction * LOOKUPS)
                for lookup in range(LOOKUPS):
                    prefetch(weights, indices[direction * LOOKUPS + lookup])
        best = -np.inf
        for direction in range(4):
            afterstate, points = slide(board, tables, direction)
            if afterstate != board:
                value = points + sum_weights(weights, indices, direction * LOOKUPS)
                if value > best:
                    best, worker.afterstates[move], worker.points[move] = value, afterstate, points
        if best == -np.inf:
            break
        board = _with_new_tile(worker.afterstates[move], worker.rng)
        move += 1
    return move


@inline
def _slot(move: int) -> int:
    return (move & 2 * _LOOKAHEAD - 1) * LOOKUPS


@inline
def _learn_backwards(worker: Worker, first: int, end: int, rate: float, trace: float) -> None:
    weights, errors, indices = worker.network.weights, worker.errors, worker.indices
    target = 0.0  # nothing follows the last afterstate
    for move in range(end - 1 + _LOOKAHEAD, first - 1, -1):
        upcoming = move - _LOOKAHEAD
        if upcoming >= first:
            find_weights(worker.afterstates[upcoming], worker.network.patch_size, indices, _slot(upcoming))
            for lookup in range(LOOKUPS):
                prefetch(weights, indices[_slot(upcoming) + lookup])
                prefetch(errors, 2 * indices[_slot(upcoming) + lookup])
        if move >= end:
            continue
        error = np.float32(target - sum_weights(weights, indices, _slot(move)))
        share = np.float32(rate / LOOKUPS) * error
        value = np.float32(0)
        for lookup in range(LOOKUPS):
            index = indices[_slot(move) + lookup]
            signed, absolute = errors[2 * index], errors[2 * index + 1]
            weights[index] += share * (abs(signed) / absolute if absolute else np.float32(1))
            errors[2 * index], errors[2 * index + 1] = signed + error, absolute + abs(error)
            value += weights[index]
        target = worker.points[move] + trace * target + (1 - trace) * value


@kernel
def learn_from_game(
    worker: Worker, start: Record, tables: Record, rate: float, trace: float, restarts: int
) -> tuple[int, int]:
    """Play and learn one game from `start`. Returns its score, and the count of moves learned from.

    Late boards are rare and decide the score, so each restart replays from the middle of the stretch just lost.
    """
    worker.rng[0] = start.rng[0]
    first, board = 0, start.tiles
    score = learned = 0
    for attempt in range(restarts + 1):
        end = _play_greedily(worker, tables, board, first)
        _learn_backwards(worker, first, end, rate, trace)
        learned += end - first
        if attempt == 0:
            for move in range(end):
                score += worker.points[move]
        if end - first < _SHORTEST_RESTART:
            break
        first = (first + end) // 2
        board = _with_new_tile(worker.afterstates[first - 1], worker.rng)
    return score, learned
