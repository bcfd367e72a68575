"""How a duel stands for one snake: the features that the duelist weighs."""

from typing import NamedTuple

from ...engine.jit import Array, Record, inline, kernel, widen
from ...engine.rules import OVER
from ...engine.snake.board import HEAD_ON, NONE, UNHARMED, distance
from ...engine.snake.duel import FULL_HEALTH, closed_rings
from .reach import Reach, begin, spread, start_from

FEATURES = ("territory", "cramp", "length", "claim", "approach", "hunger", "centre")
TERRITORY, CRAMP, LENGTH, CLAIM, APPROACH, HUNGER, CENTRE = range(len(FEATURES))
WON, DRAWN = 10_000.0, -40.0
"""A draw counts as a small loss, or equal snakes would settle every quarrel head to head."""
OUTGUESSED, DREADED = -WON / 2, -WON / 4
"""A clash of heads is lost only if the rival guesses right, so it is better than a sure crash."""


class Judge(NamedTuple):
    reach: Reach
    features: Array
    """Each is the snake's own measure less its rival's."""
    weights: Array
    sight: int
    foresight: int
    bold: bool


@inline
def full_length(state: Record, snake: int) -> int:
    return int(state.length[snake] + state.growing[snake])


@kernel
def first_to_arrive(state: Record, player: int) -> int:
    """The snake that takes a cell which both reach at once: the longer, or else the rival."""
    return player if full_length(state, player) > full_length(state, 1 - player) else 1 - player


@inline
def _moves_to_fruit(judge: Judge, state: Record, snake: int, source: int, ticks: int) -> int:
    """Negative if it ate during the search, so that sooner is better. FULL_HEALTH if it has no claim."""
    if state.fruit == NONE:
        return int(-state.hunger[snake]) if state.hunger[snake] < ticks else FULL_HEALTH
    return int(judge.reach.arrival[state.fruit]) if judge.reach.source[state.fruit] == source else FULL_HEALTH


@kernel
def rate(judge: Judge, state: Record, tables: Record, player: int, ticks: int) -> float:
    """The worth of a board that lies `ticks` moves ahead. Its features stay in the judge."""
    reach, features, first = judge.reach, judge.features, first_to_arrive(state, player)
    begin(reach, state, tables)
    for source in range(2):
        start_from(reach, source, state.head[first ^ source], 0)
    spread(reach, tables, widen(2), judge.sight)
    doomed_rings = closed_rings(state.age + judge.foresight, tables)
    firsts = seconds = 0
    for cell in range(tables.size):
        lasts = tables.ring[cell] >= doomed_rings
        firsts += lasts & (reach.source[cell] == 0)
        seconds += lasts & (reach.source[cell] == 1)

    features[:] = 0
    span = tables.width + tables.height
    for snake in range(2):
        sign, head = 1 if snake == player else -1, state.head[snake]
        to_fruit = min(_moves_to_fruit(judge, state, snake, first ^ snake, ticks), 2 * span)
        territory = firsts if snake == first else seconds
        features[TERRITORY] += sign * territory
        features[CRAMP] += sign * max(full_length(state, snake) - territory, 0)
        features[LENGTH] += sign * full_length(state, snake)
        features[CLAIM] += sign * max(span - to_fruit, 0)
        features[HUNGER] += sign * max(state.hunger[snake] + to_fruit - FULL_HEALTH, 0)
        features[CENTRE] += sign * tables.ring[head]
        if state.fruit != NONE:
            features[APPROACH] += sign * max(min(judge.sight, span) - distance(tables, head, state.fruit), 0)
        elif to_fruit <= 0:
            features[APPROACH] += sign * min(judge.sight, span)
    worth = 0.0
    for index in range(len(features)):
        worth += features[index] * judge.weights[index]
    return worth


@inline
def is_round_over(state: Record) -> bool:
    """Whether the move just made ended it."""
    return bool(state.age == 0 or state.turn == OVER)


@kernel
def rate_ending(judge: Judge, state: Record, player: int, ticks: int) -> float:
    """Sooner wins and later losses are better. A snake that is not bold dreads even a clash that it wins."""
    if state.fate[1 - player] == HEAD_ON and not judge.bold:
        return DREADED
    if state.fate[player] == UNHARMED:
        return WON - ticks
    if state.fate[1 - player] != UNHARMED:
        return DRAWN
    return ticks + (OUTGUESSED if state.fate[player] == HEAD_ON else -WON)
