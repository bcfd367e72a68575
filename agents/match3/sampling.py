"""Weighing swaps by imagining them: each is played on a copy of the board, with refills of the agent's own.

Samples go where they matter (successive halving): every swap gets a few, the better half twice as many, and
so on. The n-th sample of every swap uses the same dice.

With three colours and specials a cascade feeds itself: blasts clear much of the board, and the new tiles make
more specials. Its late waves are luck that no swap can steer, so following them costs time and adds noise.
"""

from typing import NamedTuple

import numpy as np

from ...engine import rules
from ...engine.jit import Array, Record, implements, inline, kernel, layout, widen
from ...engine.match3.board import STATE, SWAPS, swapped_cells
from ...engine.match3.runs import list_swaps
from ...engine.rng import random_below, seed_streams
from ..compiled import weigh
from .foresight import DEEPEST, Foresight, best_prospect, first_wave, new_foresight, visible_cascades
from .worth import FINISH, PRICES, goal_worth, is_won, promise, set_prices, specials_worth, tiles_cleared

PARTS = FIRST_WAVE, CASCADES, GOAL, SPECIALS, LEFT = range(5)
CASCADE_SIGHT = "none", "visible", "sampled"
_VISIBLE, _SAMPLED = 1, 2
_ROUNDS = 3
_MANY_SWAPS = 16
"""With more than this it plans only one move on, since each further move multiplies the cost by them."""
_RUNAWAY_WAVES, _RUNAWAY_TILES = 2, 30
"""A cascade that feeds itself is followed until it is past both."""
_NO_LIMIT = 1 << 40
_GRAIN = 1 << 20

STYLE = layout(
    notice=np.float64,
    fade=np.float64,
    cascades=np.int64,  # a place in CASCADE_SIGHT
    samples=np.int64,
    lookahead=np.int64,
    carry=np.float64,
    promise=np.float64,
    goal=np.float64,
    specials=np.float64,
    counts_moves=np.int64,
)
_TALLY = layout(samples=np.int64, unfinished=np.int64, total=np.int64, parts=(np.int64, (len(PARTS),)))


class Imagination(NamedTuple):
    style: Array
    prices: Array
    board: Array
    stack: Foresight
    swaps: Array
    """The swaps that it noticed, best first."""
    tallies: Array
    outcomes: Array
    """By swap and sample, in whole tiles."""


def new_imagination(style: Array) -> Imagination:
    return Imagination(
        style,
        np.zeros(1, PRICES),
        np.zeros(1, STATE),
        new_foresight(),
        np.zeros(SWAPS, np.int64),
        np.zeros(SWAPS, _TALLY),
        np.zeros((SWAPS, style[0]["samples"]), np.int32),
    )


@inline
def _moves_after_this(style: Record, seen: Record) -> int:
    return int(seen.move_limit * seen.players_count - seen.moves - 1 if style.counts_moves else _NO_LIMIT)


@inline
def _cuts_cascades(style: Record, seen: Record) -> bool:
    """Only if it plans no later move, since that needs a board at rest."""
    is_lively = seen.colours == 3 and seen.has_specials != 0
    return bool(is_lively and style.cascades == _SAMPLED and not style.lookahead)


@inline
def _follow_runaway(board: Record, tables: Record, before: int) -> int:
    """Play the start of a cascade. Returns a guess at the tiles to come: as many again, unless it ended."""
    while board.turn == rules.CHANCE:
        so_far = tiles_cleared(board) - before
        if board.holed_columns and board.waves >= _RUNAWAY_WAVES and so_far >= _RUNAWAY_TILES:
            return so_far
        rules.apply(board, tables, rules.CHANCE, rules.sample_chance(board, tables))
    return 0


@inline
def _left_behind(brain: Imagination, seen: Record, board: Record, depth: int) -> float:
    """What a board offers the next mover, who in a duel is the rival."""
    style, prices = brain.style[0], brain.prices[0]
    sign = 1 if seen.players_count == 1 else -1
    offered = 0.0
    if depth:
        offered += style.carry * best_prospect(brain.stack, board, prices, depth, sign * style.carry)
    if style.promise and _moves_after_this(style, seen):
        offered += style.promise * (promise(board, prices) - promise(seen, prices))
    return sign * offered


@kernel
def _sample(brain: Imagination, seen: Record, tables: Record, action: int, dice: int, depth: int) -> None:
    """Imagine a swap once more."""
    style, prices, tally, board = brain.style[0], brain.prices[0], brain.tallies[action], brain.board[0]
    brain.board[0] = seen
    board.move_limit = _NO_LIMIT
    first_wave(board, action)
    at_once, to_go = tiles_cleared(board), 0
    if style.cascades == _SAMPLED:
        seed_streams(board.rng, dice, tally.samples)
        if _cuts_cascades(style, seen):
            to_go = _follow_runaway(board, tables, tiles_cleared(seen))
        else:
            rules.settle(board, tables)
    elif style.cascades == _VISIBLE:
        visible_cascades(board)

    goal, specials, left = goal_worth(board, prices) - goal_worth(seen, prices), 0, 0
    if is_won(board):
        goal += FINISH
    else:
        specials = specials_worth(board, prices) - specials_worth(seen, prices)
        left = 0 if to_go else round(_left_behind(brain, seen, board, depth))
    parts = at_once - tiles_cleared(seen), tiles_cleared(board) - at_once + to_go, goal, specials, left
    outcome = 0
    for part in range(len(parts)):
        tally.parts[part] += parts[part]
        outcome += parts[part]
    brain.outcomes[action, tally.samples] = outcome
    tally.total += outcome
    tally.samples += 1
    tally.unfinished += to_go > 0


@kernel
def _notice(brain: Imagination, seen: Record) -> int:
    """List the swaps that catch its eye, and count them. It keeps looking until one does.

    Each tile past the second that a swap would clear is one more chance to see it.
    """
    style, valid, noticed = brain.style[0], list_swaps(seen, brain.swaps), 0
    if style.notice == style.fade == 1:
        return valid
    while not noticed:
        for place in range(valid):
            brain.board[0] = seen
            first_wave(brain.board[0], brain.swaps[place])
            chances = max(tiles_cleared(brain.board[0]) - tiles_cleared(seen) - 2, 1)
            _, row, _, _ = swapped_cells(brain.swaps[place])
            likelihood = (1 - (1 - style.notice) ** chances) * style.fade**row
            if random_below(seen.rng, 0, _GRAIN) < _GRAIN * likelihood:
                brain.swaps[noticed] = brain.swaps[place]
                noticed += 1
    return noticed


@inline
def _sort(swaps: Array, count: int, values: Array, tallies: Array) -> None:
    """Best first; of equals, the one that is less sure."""
    for end in range(1, count):
        swap, place = swaps[end], end
        key = -values[swap], tallies[swap].samples
        while place and key < (-values[swaps[place - 1]], tallies[swaps[place - 1]].samples):
            swaps[place], place = swaps[place - 1], place - 1
        swaps[place] = swap


@kernel
def _weigh_swaps(brain: Imagination, seen: Record, tables: Record, values: Array) -> None:
    style, swaps, tallies = brain.style[0], brain.swaps, brain.tallies
    keeps = min(_moves_after_this(style, seen) / 4, 1.0)  # a special is no use without moves to fire it
    keeps *= seen.players_count == 1  # and in a duel it is anybody's
    set_prices(brain.prices[0], seen, style.goal, style.specials * keeps)
    count, dice = _notice(brain, seen), random_below(seen.rng, 0, widen(1 << 30))
    depth = min(style.lookahead, _moves_after_this(style, seen), 1 if count > _MANY_SWAPS else DEEPEST)
    for action in range(SWAPS):
        tallies[action].samples = tallies[action].unfinished = 0
    for action in swaps[:count]:
        tallies[action].total = 0
        tallies[action].parts[:] = 0

    halvings, rounds = 0, _ROUNDS + _cuts_cascades(style, seen)  # such a board has some forty swaps
    while halvings <= rounds or tallies[swaps[0]].samples < style.samples:  # no swap wins on a few samples
        wanted = max(style.samples >> max(rounds - halvings, 0), 1)
        for action in swaps[: min(max(count >> halvings, 2), count)]:
            while tallies[action].samples < wanted:
                _sample(brain, seen, tables, action, dice, depth)
            values[action] = tallies[action].total / tallies[action].samples
        _sort(swaps, count, values, tallies)
        halvings += 1

    # Swaps that it did not weigh are worth nothing, and still come last if those that it did are worth less.
    worst = values[swaps[count - 1]]
    for action in range(SWAPS):
        if not tallies[action].samples:
            values[action] = 0.0 if worst > 0 else np.floor(worst) - 1


@implements(weigh, Imagination)
def _weigh(
    brain: Imagination, seen: Record, tables: Record, player: int, legal: Array, values: Array
) -> None:
    _weigh_swaps(brain, seen, tables, values)
