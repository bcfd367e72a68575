"""Expectimax for 2048, or minimax when a player places the tiles.

The search is a graph built one level at a time, so a board reached twice is searched once:

    position ──slide──▶ afterstate ──new tile──▶ position ──slide──▶ afterstate …

A judge gives each new afterstate a first value. Those that are likely to arise, by slides that look nearly
the best, get another level. Values then flow back from the last level to the root.
"""

from typing import Any, NamedTuple

import numpy as np

from ...engine.bits import count_ones
from ...engine.g2048.board import LARGEST_PACKED, empty_cells, slide
from ...engine.g2048.rules import (
    LARGEST_EXPONENT,
    PLACEMENTS,
    SLIDER,
    exponent_at,
    placed_tile,
    placement_probability,
)
from ...engine.jit import Array, Record, implements, inline, kernel, layout
from ...engine.rng import scramble
from ...engine.rules import CHANCE
from ..compiled import weigh

NONE = -1
AFTERSTATE = layout(
    board=np.int64,
    value=np.float64,  # the judge's; for an expanded afterstate, later the search's
    reach=np.float32,  # the chance of coming here by promising slides
    first_position=np.int32,  # NONE unless expanded; then one position follows for each legal placement
)
POSITION = layout(
    value=np.float64,
    probability=np.float64,
    afterstates=(np.int32, (4,)),  # by direction; NONE where the slide is illegal
    points=(np.int32, (4,)),
    placement=np.int32,
    best=np.int32,  # a direction, or NONE if the game is lost here
)
EXTENT = layout(afterstates=np.int64, positions=np.int64, depth=np.int64, shrunk=np.bool_)


class Limits(NamedTuple):
    depth: int
    """Slides to look ahead."""
    nodes: int
    """A level is added only if the graph is sure to stay within this many afterstates."""
    cutoff: float
    """Afterstates less likely than this are not expanded."""
    margin: float
    """Nor are those of slides judged this much worse than the best."""


class Graph(NamedTuple):
    judge: Any
    points_weight: float
    loss: float
    """The value of a position with no slide."""
    limits: Limits
    afterstates: Array
    positions: Array
    slots: Array
    """A hash table from board to afterstate. An entry is checked before use, so it is never cleared."""
    extent: Array


def judge_all(judge: Any, afterstates: Array, start: int, end: int) -> None:
    """Write the first value of each afterstate from `start` to `end`. Each kind of judge fills this in."""
    raise NotImplementedError


def new_graph(judge: Any, points_weight: float, loss: float, limits: Limits) -> Graph:
    widest_level = 4 * (4 * PLACEMENTS) ** (limits.depth - 1)
    capacity = min(limits.nodes, 2 * widest_level) + 4 * PLACEMENTS + 1  # the first level is always built
    slots = np.zeros(1 << capacity.bit_length(), np.int32)
    nodes = np.zeros(capacity, AFTERSTATE), np.zeros(capacity, POSITION)
    return Graph(judge, points_weight, loss, limits, *nodes, slots, np.zeros(1, EXTENT))


@inline
def shrunk_board(state: Record) -> int:
    """The packed board, with huge tiles made small enough to search.

    While a tile is 32768 or more, all tiles above the largest missing size are halved. Equal tiles stay equal
    and unequal ones unequal, so the same slides are legal, and the board is like those a network learned on.
    """
    sizes = 0  # bit e is set if a tile has exponent e
    for cell in range(16):
        sizes |= 1 << exponent_at(state, cell)
    excess, closed_gaps = -1, 0
    for exponent in range(LARGEST_EXPONENT, 0, -1):
        if sizes >> exponent & 1:
            excess = max(exponent - (LARGEST_PACKED - 1), 0) if excess < 0 else excess
        elif count_ones(closed_gaps) < excess:
            closed_gaps |= 1 << exponent
    board = 0
    for cell in range(16):
        exponent = exponent_at(state, cell)
        board |= min(exponent - count_ones(closed_gaps & (1 << exponent) - 1), LARGEST_PACKED) << 4 * cell
    return board


@inline
def _afterstate(graph: Graph, board: int, level_start: int) -> int:
    """The index of this board on the newest level, added if it is new."""
    extent = graph.extent[0]
    slot = scramble(board) & np.uint64(len(graph.slots) - 1)
    index: int = graph.slots[slot]
    if not (level_start <= index < extent.afterstates and graph.afterstates[index].board == board):
        index = graph.slots[slot] = extent.afterstates
        extent.afterstates += 1
        node = graph.afterstates[index]
        node.board, node.reach, node.first_position = board, 0.0, NONE
    return index


@inline
def _add_position(
    graph: Graph, tables: Record, board: int, placement: int, probability: float, level: int
) -> None:
    position = graph.positions[graph.extent[0].positions]
    graph.extent[0].positions += 1
    position.placement, position.probability = placement, probability
    for direction in range(4):
        slid, position.points[direction] = slide(board, tables, direction)
        position.afterstates[direction] = NONE if slid == board else _afterstate(graph, slid, level)


@inline
def _slide_value(graph: Graph, position: Record, direction: int) -> float:
    points: int = position.points[direction]
    value: float = graph.afterstates[position.afterstates[direction]].value
    return value + graph.points_weight * points


@inline
def _choose_slide(graph: Graph, position: Record) -> None:
    best, best_value = NONE, graph.loss
    for direction in range(4):
        if position.afterstates[direction] != NONE:
            value = _slide_value(graph, position, direction)
            if best == NONE or value > best_value:
                best, best_value = direction, value
    position.best, position.value = best, best_value


@inline
def _pass_on_reach(graph: Graph, position: Record, reach: float) -> int:
    """Credit each promising slide with the position's reach, and count them."""
    _choose_slide(graph, position)
    promising = 0
    for direction in range(4):
        index = position.afterstates[direction]
        if index != NONE and _slide_value(graph, position, direction) >= position.value - graph.limits.margin:
            graph.afterstates[index].reach += reach
            promising += 1
    return promising


@inline
def positions_below(node: Record) -> range:
    count = 0 if node.first_position == NONE else 2 * count_ones(empty_cells(node.board))
    return range(node.first_position, node.first_position + count)


@inline
def _deserves_expanding(graph: Graph, node: Record) -> bool:
    return bool(node.reach > graph.limits.cutoff)


@inline
def _add_level(graph: Graph, tables: Record, start: int, end: int, opposed: bool) -> None:
    """Expand the afterstates from `start` to `end`, the last level."""
    for index in range(start, end):
        node = graph.afterstates[index]
        if _deserves_expanding(graph, node):
            node.first_position = graph.extent[0].positions
            free = empty_cells(node.board)
            for placement in range(PLACEMENTS):
                if free >> 4 * (placement >> 1) & 1:
                    probability = 1.0 if opposed else placement_probability(free, placement)
                    _add_position(
                        graph, tables, node.board | placed_tile(placement), placement, probability, end
                    )
    judge_all(graph.judge, graph.afterstates, end, graph.extent[0].afterstates)
    for index in range(start, end):
        for below in positions_below(graph.afterstates[index]):
            position = graph.positions[below]
            _pass_on_reach(graph, position, graph.afterstates[index].reach * position.probability)


@inline
def _has_room(graph: Graph, start: int, end: int) -> bool:
    positions = 0
    for index in range(start, end):
        if _deserves_expanding(graph, graph.afterstates[index]):
            positions += 2 * count_ones(empty_cells(graph.afterstates[index].board))
    return positions > 0 and max(end, graph.extent[0].positions) + 4 * positions <= graph.limits.nodes


@inline
def _back_up(graph: Graph, opposed: bool) -> None:
    for index in range(graph.extent[0].afterstates - 1, -1, -1):
        node = graph.afterstates[index]
        if node.first_position != NONE:
            value = np.inf if opposed else 0.0
            for below in positions_below(node):
                position = graph.positions[below]
                _choose_slide(graph, position)
                value = (
                    min(value, position.value) if opposed else value + position.probability * position.value
                )
            node.value = value


@kernel
def _search(graph: Graph, seen: Record, tables: Record, player: int) -> None:
    """The root is position 0 for the slider, and afterstate 0 for the placer."""
    extent, board, opposed = graph.extent[0], shrunk_board(seen), seen.tile_turn != CHANCE
    extent.afterstates = extent.positions = extent.depth = 0
    extent.shrunk = board != seen.tiles or seen.overflow != 0
    if player == SLIDER:
        _add_position(graph, tables, board, NONE, 1.0, 0)
        judge_all(graph.judge, graph.afterstates, 0, extent.afterstates)
        extent.depth = 1
        if _pass_on_reach(graph, graph.positions[0], 1.0) == 1:
            return  # one slide is forced, or plainly best
    else:
        graph.afterstates[_afterstate(graph, board, 0)].reach = 1.0
    start, end = 0, extent.afterstates
    while extent.depth == 0 or (extent.depth < graph.limits.depth and _has_room(graph, start, end)):
        _add_level(graph, tables, start, end, opposed)
        start, end = end, extent.afterstates
        extent.depth += 1
    _back_up(graph, opposed)


@implements(weigh, Graph)
def _weigh(graph: Graph, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    _search(graph, seen, tables, player)
    if player == SLIDER:
        _choose_slide(graph, graph.positions[0])
        for direction in range(4):
            if legal[direction]:
                values[direction] = _slide_value(graph, graph.positions[0], direction)
    else:
        for below in positions_below(graph.afterstates[0]):
            values[graph.positions[below].placement] = -graph.positions[below].value
