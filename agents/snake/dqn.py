"""Snake for deep Q-learning: a view from the head, turned to face forwards, and three ways to steer.

The network is shown only what lies where. Nothing here looks ahead or rules a move out.
"""

import numpy as np
from pydantic import Field

from ...engine.bits import stack_words
from ...engine.game import Game
from ...engine.grid import opposite
from ...engine.jit import Array, Record, kernel
from ...engine.snake.board import (
    BODY,
    FRUIT,
    HEAD,
    HIT_ITSELF,
    HIT_WALL,
    MOST_CELLS,
    NONE,
    OUTSIDE,
    SECOND,
    WALL,
    direction_of,
    owner,
)
from ...engine.snake.game import Snake
from ..decision import Overlay
from ..learn.deep.adapter import BRIGHTEST, Adapter, Sight
from ..learn.dqn.agent import DqnAgent, DqnOptions
from ..learn.dqn.learner import DqnLearner
from ..learn.dqn.options import DqnTraining
from .view import AREA, SIDE, face, view_overlay

_LARGEST_SMALL_SIDE = 10
_BLOCKED, _CLEARING, _FRUIT = 0, AREA, 2 * AREA  # where each plane starts
_HALF_FADED = 12  # a body cell that stays this many moves longer than the tail is half as bright
_FADE = np.rint(BRIGHTEST * _HALF_FADED / (_HALF_FADED + np.arange(MOST_CELLS))).astype(np.uint8)


@kernel
def _shade_body(cells: Array, tables: Record, head: int, shades: Array) -> None:
    """Shade each cell of a snake by how soon it clears. The tail is brightest."""
    body, body_code = stack_words(MOST_CELLS), BODY + SECOND * owner(cells[head])
    length, cell = 0, head
    while cell != NONE:
        body[length], cell = cell, NONE
        for direction in range(4):
            neighbour = tables.neighbours[body[length], direction]
            if neighbour != OUTSIDE and cells[neighbour] == body_code + opposite(direction):
                cell = neighbour
        length += 1
    for place in range(length):
        shades[body[place]] = _FADE[length - 1 - place]


@kernel
def _draw(cells: Array, tables: Record, mirrored: int, view: Array, actions: Array) -> None:
    shades, head, fruit = stack_words(MOST_CELLS), 0, NONE
    for cell in range(tables.size):
        code = cells[cell] - direction_of(cells[cell])
        if code in (HEAD, SECOND + HEAD):
            _shade_body(cells, tables, cell, shades)
        head = cell if code == HEAD else head
        fruit = cell if cells[cell] == FRUIT else fruit

    in_view = stack_words(AREA)
    face(tables, head, direction_of(cells[head]), mirrored, fruit, in_view, view[_FRUIT:], actions)
    for pixel in range(AREA):
        code = WALL if in_view[pixel] == OUTSIDE else cells[in_view[pixel]]
        view[_BLOCKED + pixel] = BRIGHTEST if code >= WALL else 0
        view[_CLEARING + pixel] = shades[in_view[pixel]] if code > WALL else 0


@kernel
def _draw_all(boards: Array, tables: Record, mirrored: Array, views: Array, actions: Array) -> None:
    for board in range(len(boards)):
        _draw(boards[board], tables, mirrored[board], views[board], actions[board])


class SnakeDqnTraining(DqnTraining):
    fruit: float = Field(1, ge=-100, le=100, description="The reward for each point")
    death: float = Field(-1, ge=-100, le=100, description="The reward for hitting a wall or itself")


class SnakeAdapter(Adapter):
    symmetries = 2  # the view already turns with the head, which leaves the mirror

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.outputs, self.plane_shape = 3, (SIDE, SIDE)
        self.plane_names = ["walls and bodies", "how soon a body clears", "fruit"]

    def see(self, observations: Array, symmetries: Array) -> Sight:
        count = len(observations)
        views, actions = np.zeros((count, 3 * AREA), np.uint8), np.empty((count, self.outputs), np.int64)
        _draw_all(observations.reshape(count, -1), self.game.tables, symmetries, views, actions)
        return Sight(views.reshape(count, 3, SIDE, SIDE), actions)

    def rewards(self, points: Array, states: Array, options: SnakeDqnTraining) -> Array:
        fates = states["fate"][:, 0]
        rewards: Array = options.fruit * points + options.death * (
            (fates == HIT_WALL) | (fates == HIT_ITSELF)
        )
        return rewards

    def overlays(self, observation: Array) -> list[Overlay]:
        return [view_overlay(self.game.tables, observation)]


class SnakeDqnLearner(DqnLearner):
    options_type = SnakeDqnTraining
    adapter_type = SnakeAdapter


class SnakeDqn(DqnAgent):
    how = (
        "It sees the cells around its head, turned so that it faces up: what is blocked, how soon each part "
        "of a body will clear, and where the fruit lies. A network that learned from its own games values "
        "left, straight on and right, and it takes the best. Nothing checks that the move is safe."
    )
    adapter_type = SnakeAdapter

    def __init__(self, game: Snake, options: DqnOptions) -> None:
        if options.weights == DqnOptions().weights:
            options = options.model_copy(update={"weights": _fitting_weights(game)})
        super().__init__(game, options)


def _fitting_weights(game: Snake) -> str:
    """A network plays well only on boards like the one that it learned on."""
    if not game.options.grow and game.options.length == 1:
        return "one-cell"
    return "small" if max(game.width, game.height) <= _LARGEST_SMALL_SIDE else "large"
