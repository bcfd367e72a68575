"""Snake for guided search: the view from the head, and how soon each head could be on each cell."""

from typing import NamedTuple

import numpy as np

from ...engine.bits import stack_words
from ...engine.errors import InputError
from ...engine.game import Game
from ...engine.jit import Array, Record, implements, inline, kernel, widen
from ...engine.snake.board import CIRCLED, FILLED, HIT_ITSELF, HIT_WALL, NONE, WALL, heading
from ...engine.snake.duel import FULL_HEALTH, closed_rings
from ...engine.snake.game import Snake
from ..decision import Overlay
from ..learn.deep.adapter import BRIGHTEST
from ..learn.guided.agent import GuidedAgent
from ..learn.guided.learner import GuidedLearner
from ..learn.guided.lens import Lens, look, reward
from ..learn.guided.options import GuidedOptions
from .reach import NEVER, Reach, begin, new_reach, spread, start_from
from .territory import first_to_arrive, full_length
from .view import AREA, SIDE, face, view_overlay

DEATH, FULL_BOARD = -5.0, 5.0

_FLOOR, _BODIES, _FRUIT, _NEARNESS = (plane * AREA for plane in range(4))  # where each plane starts
_PLANE_NAMES = ["the floor", "how long a body stays", "fruit", "how soon it can be there"]
_RIVALS_PLANE = "how soon its rival can"
_EACH_SNAKE, _DUEL_CLOCK = 11, 3  # gauges
_FAR = 40  # moves


class _Eyes(NamedTuple):
    reach: Reach
    is_duel: bool


@inline
def _shade(share: float) -> int:
    return int(BRIGHTEST * max(0.0, min(share, 1.0)))


@inline
def _fading(amount: int) -> float:
    """From 1 down towards 0, telling small amounts apart best."""
    return 6 / (6 + amount)


@inline
def _gauge_snake(reach: Reach, state: Record, tables: Record, snake: int, source: int, gauges: Array) -> None:
    room = bodies = 0
    for cell in range(tables.size):
        room += (reach.source[cell] == source) & (state.cells[cell] < WALL)
        bodies += (reach.source[cell] == source) & (state.cells[cell] > WALL)
    length, open_cells = full_length(state, snake), state.free + 1
    has_fruit = state.fruit != NONE and reach.source[state.fruit] == source
    ahead_by = length - full_length(state, 1 - snake) if tables.snakes == 2 else 0
    patience = FULL_HEALTH if tables.snakes == 2 else tables.patience
    gauges[0] = _shade(length / tables.size)
    gauges[1] = _shade(_fading(open_cells))
    gauges[2] = _shade(room / open_cells)
    gauges[3] = _shade(_fading(room + bodies))
    gauges[4] = _shade(bodies > 1)  # it can follow a tail
    gauges[5] = _shade(has_fruit)
    gauges[6] = _shade(1 - reach.arrival[state.fruit] / _FAR) if has_fruit else 0
    gauges[7] = _shade(state.hunger[snake] / patience)
    gauges[8] = _shade(1 - (patience - state.hunger[snake]) / (_FAR / 2))
    gauges[9] = _shade(ahead_by > 0)
    gauges[10] = _shade(ahead_by / 8)


@kernel
def _draw(
    reach: Reach, state: Record, tables: Record, player: int, mirrored: int, inputs: Array, actions: Array
) -> None:
    cells, head = stack_words(AREA), state.head[player]
    face(tables, head, heading(state, player), mirrored, state.fruit, cells, inputs[_FRUIT:], actions)
    begin(reach, state, tables)
    longest = max(state.length[0], state.length[1]) + 2
    for pixel in range(AREA):
        code, stays = state.cells[cells[pixel]], reach.opens[cells[pixel]]
        if code != WALL:
            inputs[_FLOOR + pixel] = BRIGHTEST
        if code > WALL:
            inputs[_BODIES + pixel] = _shade((1 - _fading(stays) + stays / longest) / 2)

    first = first_to_arrive(state, player) if tables.snakes == 2 else 0
    for source in range(tables.snakes):
        start_from(reach, source, state.head[first ^ source], 0)
    spread(reach, tables, tables.snakes, widen(NEVER - 1))
    for pixel in range(AREA):
        cell = cells[pixel]
        if inputs[_FLOOR + pixel] and reach.source[cell] != NONE:
            plane = _NEARNESS + AREA * (reach.source[cell] ^ first ^ player)
            inputs[plane + pixel] = _shade(_fading(reach.arrival[cell]))

    gauges = inputs[_NEARNESS + AREA * tables.snakes :]
    for rank in range(tables.snakes):
        _gauge_snake(reach, state, tables, player ^ rank, player ^ rank ^ first, gauges[_EACH_SNAKE * rank :])
    if tables.snakes == 2:
        next_ring = tables.closing_age + closed_rings(state.age, tables) * tables.closing_moves
        gauges[-3] = _shade(state.age / tables.closing_age)
        gauges[-2] = _shade(1 - (next_ring - state.age) / _FAR)
        gauges[-1] = _shade(_fading(next_ring - state.age))


@implements(look, _Eyes)
def _look(
    eyes: _Eyes, state: Record, tables: Record, player: int, symmetry: int, inputs: Array, actions: Array
) -> None:
    _draw(eyes.reach, state, tables, player, symmetry, inputs, actions)


@implements(reward, _Eyes)
def _reward(eyes: _Eyes, state: Record, points: float) -> float:
    if eyes.is_duel:
        return float(np.sign(points))
    fate = state.fate[0]
    return float(points + DEATH * (fate in (HIT_WALL, HIT_ITSELF, CIRCLED)) + FULL_BOARD * (fate == FILLED))


class SnakeLens(Lens):
    symmetries = 2

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        is_duel = game.players == 2
        self.outputs, self.plane_shape = 3, (SIDE, SIDE)
        self.plane_names = _PLANE_NAMES + [_RIVALS_PLANE] * is_duel
        self.gauges = _EACH_SNAKE * game.players + _DUEL_CLOCK * is_duel

    def new_eyes(self) -> _Eyes:
        return _Eyes(new_reach(), self.game.players == 2)

    def overlays(self, observation: Array) -> list[Overlay]:
        return [view_overlay(self.game.tables, observation)]


class SnakeGuidedLearner(GuidedLearner):
    adapter_type = SnakeLens


class SnakeGuided(GuidedAgent):
    lens_type = SnakeLens

    def __init__(self, game: Snake, options: GuidedOptions) -> None:
        if options.weights == GuidedOptions().weights:
            options = options.model_copy(update={"weights": _fitting_weights(game)})
        elif options.weights in ("small", "large", "duel") and (options.weights == "duel") != (
            game.players == 2
        ):
            snakes = "two snakes" if options.weights == "duel" else "one snake"
            raise InputError(
                f"guided's {options.weights} weights are for {snakes}; try {_fitting_weights(game)}"
            )
        super().__init__(game, options)


def _fitting_weights(game: Snake) -> str:
    if game.players == 2:
        return "duel"
    return "small" if game.size < 8 * 8 else "large"
