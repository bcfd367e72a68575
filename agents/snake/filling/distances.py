"""Distances along the lanes for a snake whose tail moves on. They are low, since they let the head wait."""

from ....engine.bits import stack_words
from ....engine.jit import Array, kernel
from ....engine.snake.board import MOST_CELLS, NONE
from .footprints import Footprints

_UNSEEN, _AWAITED, _REACHED = range(3)
_LONGEST_QUEUE = MOST_CELLS + 1  # the head's own cell may come round again


@kernel
def mean_moves(lanes: Array, prints: Footprints, tail_time: int, head_time: int, goal: int) -> float:
    """The moves to `goal`, or if that is NONE, their mean over the cells that are free now."""
    queue, marks = stack_words(_LONGEST_QUEUE), stack_words(MOST_CELLS)
    marks[: len(lanes)] = _UNSEEN
    wanted = len(lanes) - (head_time - tail_time + 1) if goal == NONE else 1
    queue[0], done, found = prints.trail[head_time], 0, 1
    missing, moves, total = wanted, 0, 0
    while missing > 0:
        moves += 1
        just_left = tail_time + moves - 2  # the newest footprint that this move may enter
        layer_end = found
        for place in range(done, layer_end):
            for onward in lanes[queue[place]].exits:
                if onward == NONE or marks[onward] != _UNSEEN:
                    continue
                if prints.cells[onward] > just_left:
                    marks[onward] = _AWAITED
                    continue
                queue[found], marks[onward] = onward, _REACHED
                found += 1
                if onward == goal or (goal == NONE and prints.cells[onward] < tail_time):
                    missing, total = missing - 1, total + moves
        done = layer_end
        if tail_time <= just_left <= head_time and marks[prints.trail[just_left]] == _AWAITED:
            queue[found] = prints.trail[just_left]
            found += 1
    return total / max(wanted, 1)


@kernel
def measure_back(lanes: Array, prints: Footprints, goal: int, limit: int, to_go: Array) -> None:
    """Write the moves from each cell to `goal`, by cells that are free in time to arrive by move `limit`."""
    queue = stack_words(MOST_CELLS)
    to_go[:] = limit + 1
    queue[0], to_go[goal] = goal, 0
    done, found = 0, 1
    while done < found:
        cell = queue[done]
        done += 1
        if max(prints.cells[cell] + 2, 1) > limit - to_go[cell]:
            continue
        for before in lanes[cell].entries:
            if before != NONE and to_go[before] > limit:
                queue[found], to_go[before] = before, to_go[cell] + 1
                found += 1
