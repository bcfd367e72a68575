"""Search for simultaneous moves. Each tick is a table of the snake's moves against its rival's:

                 rival:  straight  right  left     worst
    straight               12       -3     15       -3
    right                   4        6      5        4    ← the best worst case (maximin)

A cell's number is the value of the next tick's table. Alpha-beta pruning skips those that cannot matter.
"""

from typing import NamedTuple

import numpy as np

from ...engine import rules
from ...engine.game import Game
from ...engine.grid import opposite
from ...engine.jit import Array, Record, implements, inline, kernel, layout, widen
from ...engine.snake.board import NONE, ahead, heading, is_deadly
from ..compiled import weigh
from .territory import WON, Judge, is_round_over, rate, rate_ending

DEEPEST = 24
CANNOT_TURN = -2 * WON
_GROWTH = 2  # a search one tick deeper costs at least about this many times all those before it
_PLY = layout(
    moves=(np.int64, (3,)),
    count=np.int64,
    tried=np.int64,
    best=np.float64,  # for whoever chooses here, as are the bounds
    alpha=np.float64,
    beta=np.float64,
)
_PROGRESS = layout(nodes=np.int64, depth=np.int64, values=(np.float64, (4,)))


class Habits(NamedTuple):
    wary: bool
    nimble: int
    turn: float


class Search(NamedTuple):
    judge: Judge
    habits: Habits
    boards: Array
    """The board after each tick of the line being searched."""
    plies: Array
    """Two for each tick: the snake's choice, then the rival's."""
    favourites: Array
    """By ply and by the chooser's cell, the move that last did best there. It is tried first."""
    progress: Array
    depth: int
    budget: int


def new_search(judge: Judge, game: Game, depth: int, budget: int, habits: Habits) -> Search:
    boards, plies = np.zeros(depth + 1, game.blank.dtype), np.zeros(2 * depth, _PLY)
    favourites = np.zeros((2 * depth, game.tables["size"]), np.int8)
    return Search(judge, habits, boards, plies, favourites, np.zeros(1, _PROGRESS), depth, budget)


@kernel
def turning_cost(habits: Habits, state: Record, tables: Record, player: int, move: int) -> float:
    """Once too long to be nimble, it cannot turn on two moves running, even to save itself."""
    facing = heading(state, player)
    if move == facing:
        return 0.0
    neck = ahead(state, tables, player, opposite(facing))
    came_straight = state.cells[tables.neighbours[neck, opposite(facing)]] == state.cells[neck]
    return habits.turn if came_straight or state.length[player] <= habits.nimble else CANNOT_TURN


@kernel
def list_moves(state: Record, tables: Record, snake: int, first: int, only_first: bool, moves: Array) -> int:
    """Write the moves that do not crash at once, from `first` clockwise, or else just straight on."""
    count = 0
    for turn in range(4):
        direction = (first + turn) % 4
        is_backwards = direction == opposite(heading(state, snake))
        if not (is_backwards or is_deadly(state, tables, ahead(state, tables, snake, direction))):
            moves[count] = direction
            count += 1
            if only_first and turn == 0:
                break
    if count == 0:
        moves[0] = heading(state, snake)
    return max(count, 1)


@kernel
def play_tick(state: Record, tables: Record, player: int, move: int, reply: int) -> None:
    """Both snakes move. No new fruit appears, since nobody knows where it will."""
    state.chosen[player], state.turn = move, 1 << (1 - player)
    rules.apply(state, tables, 1 - player, reply)


@kernel
def _open_ply(search: Search, tables: Record, player: int, level: int, alpha: float, beta: float) -> None:
    ply, state, snake = search.plies[level], search.boards[level // 2], player ^ (level & 1)
    is_taken_for_granted = snake != player and not search.habits.wary
    first = heading(state, snake) if is_taken_for_granted else search.favourites[level, state.head[snake]]
    ply.count = list_moves(state, tables, snake, first, is_taken_for_granted, ply.moves)
    ply.tried, ply.best, ply.alpha, ply.beta = 0, -np.inf, alpha, beta


@inline
def _credit(search: Search, player: int, level: int, value: float) -> None:
    """The move being tried at this level is worth `value` to its chooser."""
    ply = search.plies[level]
    if value > ply.best:
        ply.best, ply.alpha = value, max(ply.alpha, value)
        head = search.boards[level // 2].head[player ^ (level & 1)]
        search.favourites[level, head] = ply.moves[ply.tried]
    ply.tried += 1


@kernel
def worst_case(
    search: Search, tables: Record, player: int, tick: int, move: int, reply: int, depth: int, budget: int
) -> float:
    """The exact value of a move on `boards[tick]`, against this reply or, given NONE, against the best.

    It is NaN if the search's count of nodes would pass the budget.
    """
    plies, progress, top = search.plies, search.progress[0], 2 * tick + 1
    plies[top - 1].moves[0], plies[top - 1].tried = move, 0
    _open_ply(search, tables, player, top, -np.inf, np.inf)
    if reply != NONE:
        plies[top].moves[0], plies[top].count = reply, 1
    level = top
    while True:
        ply, ticks = plies[level], level // 2 + 1
        if ply.tried == ply.count or ply.alpha >= ply.beta:
            if level == top:
                return float(-ply.best)
            level -= 1
            _credit(search, player, level, -ply.best)
            continue
        if level & 1:
            if progress.nodes >= budget:
                return np.nan
            progress.nodes += 1
            search.boards[ticks] = search.boards[ticks - 1]
            board, own = search.boards[ticks], plies[level - 1]
            play_tick(board, tables, player, own.moves[own.tried], ply.moves[ply.tried])
            if is_round_over(board):
                _credit(search, player, level, -rate_ending(search.judge, board, player, ticks))
                continue
            if ticks == depth:
                _credit(search, player, level, -rate(search.judge, board, tables, player, ticks))
                continue
        level += 1
        _open_ply(search, tables, player, level, -ply.beta, -ply.alpha)


@implements(weigh, Search)
def _weigh(search: Search, seen: Record, tables: Record, player: int, legal: Array, values: Array) -> None:
    """Deepen one tick at a time, and keep the values of the last search that was finished."""
    progress, deeper = search.progress[0], search.progress[0].values
    search.boards[0] = seen
    search.favourites[:] = 0
    progress.nodes = 0
    for depth in range(1, search.depth + 1):
        hopeful = 0
        for move in range(4):
            if legal[move]:
                deeper[move] = worst_case(
                    search, tables, player, widen(0), move, widen(NONE), depth, search.budget
                )
                if np.isnan(deeper[move]):
                    return
                hopeful += deeper[move] > DEEPEST - WON
        progress.depth = depth
        is_won = False
        for move in range(4):
            values[move] = deeper[move] + turning_cost(search.habits, seen, tables, player, move)
            is_won |= legal[move] and deeper[move] >= WON - DEEPEST
        if is_won or hopeful <= 1 or progress.nodes * _GROWTH > search.budget:
            return
