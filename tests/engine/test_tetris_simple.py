"""The simple rules: straight drops, uniform pieces and the two kinds of overflow."""

import random

import pytest

from qcade.engine.registry import make_game
from qcade.engine.tetris.pieces import NAMES

from . import srs_reference as reference
from .stacks import SIMPLE, filled_cells, played, position, rows_of

UPRIGHT = 10


def dropped(filled, letter, action):
    """The reference's cells for an action, let go far above the board."""
    cells = reference.Piece(letter, action // 10, 0, 30).cells()
    left = min(x for x, _ in cells)
    cells = {(x - left + action % 10, y) for x, y in cells}
    while not any(y == 0 or (x, y - 1) in filled for x, y in cells):
        cells = {(x, y - 1) for x, y in cells}
    return cells


@pytest.mark.parametrize(("letter", "count"), [*zip(NAMES, [17, 34, 34, 9, 17, 34, 17], strict=True)])
def test_each_different_rotation_may_go_in_each_column_where_it_fits(letter, count):
    actions = SIMPLE.legal_actions(position(game=SIMPLE, piece=letter), 0)
    drops = {frozenset(dropped(set(), letter, action)) for action in actions}
    assert len(actions) == count
    assert drops == {cells for cells, _ in reference.placements(set(), letter)}


def test_a_piece_drops_straight_and_stops_on_an_overhang():
    after, _ = played(position("#........./..........", SIMPLE, piece="I"), 0, SIMPLE)
    assert rows_of(after, SIMPLE) == "####....../#........./.........."


def test_rows_apart_clear_together_and_the_score_is_lines():
    state = position("#########./#.#######./#########.", SIMPLE, piece="I", lines=5)
    after, events = played(state, UPRIGHT + 9, SIMPLE)
    assert (rows_of(after, SIMPLE), events["cleared"]) == (".........#/#.########", [0, 2])
    assert SIMPLE.stats(after) == {"score": 7, "lines": 7, "moves": 1}


def test_every_piece_is_equally_likely_whatever_came_before():
    after = SIMPLE.after(position(game=SIMPLE, piece="I"), 0, 0)
    assert SIMPLE.outcomes(after) == dict.fromkeys(range(7), 1 / 7)


@pytest.mark.parametrize(("overflow", "over", "lines"), [("clear-first", False, 1), ("lose-first", True, 0)])
def test_a_piece_that_sticks_out_is_saved_by_its_clear_only_under_clear_first(overflow, over, lines):
    game = make_game(f"tetris:rules=simple,height=4,overflow={overflow}")
    after, events = played(position("#########./.........#", game, piece="I"), UPRIGHT + 9, game)
    assert (game.is_over(after), game.stats(after)["lines"], len(events["cleared"])) == (over, lines, lines)


@pytest.mark.parametrize("overflow", ["clear-first", "lose-first"])
@pytest.mark.parametrize("height", [4, 10, 24])
def test_games_follow_the_reference_to_their_end(overflow, height):
    game, lines = make_game(f"tetris:rules=simple,height={height},overflow={overflow}"), 0
    for seed in range(8):
        dice, state, filled, over = random.Random(seed), game.new_state(seed), set(), False
        while not over:
            letter = game.view(state)["queue"]
            drops = {action: dropped(filled, letter, action) for action in game.legal_actions(state, 0)}
            action = min(drops, key=lambda each: sum(y for _, y in drops[each]) + 2 * dice.random())
            stacked = filled | drops[action]
            lost_first = overflow == "lose-first" and any(y >= height for _, y in stacked)
            filled, full = (stacked, []) if lost_first else reference.cleared(stacked)
            over, lines = any(y >= height for _, y in filled), lines + len(full)
            state, events = played(state, action, game)
            assert (set(map(tuple, events["cells"])), events["cleared"]) == (drops[action], full)
            assert (filled_cells(state, game), game.is_over(state)) == (filled, over)
    assert lines > 0
