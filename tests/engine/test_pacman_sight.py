"""`sight=N`: what Pac-Man is shown says nothing of a ghost that he cannot see."""

import random

import numpy as np
import pytest

from qcade.engine.pacman import sight
from qcade.engine.pacman.board import NONE, TRAIL
from qcade.engine.registry import make_game

from .pacmen import Board, classroom, corridor

APART = "%%%%%%%%/%Po   .%/%%%%%%%%/%    G %/%%%%%%%%"


def shown(game, state):
    copy = game.concealed(state, 0, 1)
    pixels = game.observe(state, 0).tobytes(), game.picture(state).tobytes()
    return copy, game.to_text(copy), game.view(copy), *pixels, game.stats(state), game.legal_actions(state, 0)


def hidden(game, state):
    return (game.concealed(state, 0, 0)["ghosts"]["cell"][: state["ghost_count"]] == NONE).tolist()


@pytest.mark.parametrize(("cells", "is_hidden"), [(0, False), (4, True), (5, False)])
def test_he_sees_so_many_cells_across_plus_down_through_walls(cells, is_hidden):
    board = classroom(f"ghost-1: row 4, column 6, left/{APART}", sight=cells).play("stop")
    assert hidden(board.game, board.state) == [is_hidden]
    assert board.view["ghosts"][0]["seen"] != is_hidden
    assert np.count_nonzero(board.game.observe(board.state, 0) & 8) == (not is_hidden)


def test_he_remembers_where_he_last_saw_a_ghost_and_what_he_has_done_since():
    board = classroom(f"ghost-1: row 4, column 2/{APART}", sight=3).play("stop stop right")
    assert (board["seen-1"], board["ghost-1"]) == ("row 4, column 4, right, progress 8, scared 39",) * 2
    board.play("left stop")
    assert board["seen-1"] == "row 4, column 4, right, progress 8, scared 39, ago 2"
    trail = [int(entry) for entry in board["trail"].split()]
    assert [sight.trail_cell(entry) for entry in trail] == [9, 9, 10, 9, 9]
    assert [sight.trail_has_capsule(entry) for entry in trail] == [False, False, True, False, False]


def test_the_count_of_unseen_rounds_stops_just_past_the_trail():
    board = classroom(APART, sight=1).play("stop", TRAIL + 9)
    assert board["seen-1"] == f"row 4, column 6, ago {TRAIL + 1}"
    assert (
        board.game.from_text(board.game.to_text(board.state))["trail"].tolist()
        == board.state["trail"].tolist()
    )


def test_a_sighting_written_without_a_trail_has_him_standing_still():
    board = classroom(f"seen-1: row 4, column 2, ago 3/{APART}", sight=1)
    assert (board["trail"], hidden(board.game, board.state)) == ("9 9 9", [True])


def test_a_hidden_ghost_keeps_its_fright_in_an_agents_copy_and_takes_no_turn():
    board = classroom(APART, sight=1).play("right")
    copy = board.game.concealed(board.state, 0, 0)
    assert "ghost-1: hidden, scared 39" in board.game.to_text(copy)
    assert board.game.from_text(board.game.to_text(copy))["ghosts"][0] == copy["ghosts"][0]
    after = board.game.after(copy, 0, 4)
    assert (board.game.to_move(after), after["ghosts"][0]["scared"]) == ([0], 38)


def test_he_follows_a_ghost_that_he_eats_to_the_end_of_the_round():
    board = classroom(corridor("%Po.   G  %", "ghost-1: row 2, column 3"), sight=1).play("right")
    assert (board["seen-1"], hidden(board.game, board.state)) == (board["ghost-1"], [False])
    assert hidden(board.game, board.play("stop").state) == [True]


def test_a_ghost_is_known_while_it_is_away_and_as_it_comes_back():
    board = Board(corridor("%.P     G%", "ghost-1: row 2, column 6, away 2"), sight=1)
    assert [hidden(board.game, board.play("stop").state) for _ in range(3)] == [[False], [False], [True]]
    assert board["seen-1"] == "row 2, column 9, ago 1"


@pytest.mark.parametrize(
    "options",
    [
        "rules=classroom,maze=gallery",
        "rules=classroom,ghosts=directional,maze=cellar",
        "ghosts=random,maze=courtyard",
    ],
)
def test_games_that_differ_only_in_what_hidden_ghosts_did_look_alike(options):
    """Two games share his moves and not their luck, for as long as each round shows the same ghosts."""
    game, dice, compared = make_game(f"pacman:{options},sight=2"), random.Random(0), 0

    def in_view(state):
        pairs = zip(state["ghosts"], hidden(game, state), strict=False)
        return (
            [None if is_hidden else ghost.item() for ghost, is_hidden in pairs],
            state["scores"][0],
            state["fate"],
        )

    for seed in range(8):
        one = game.new_state(seed)
        other = game.new_state(seed + 100)
        for _ in range(60):
            action = dice.choice(game.legal_actions(one, 0))
            for state in one, other:
                game.step(state, 0, action)
            if game.is_over(one) or in_view(one) != in_view(other):
                break
            assert shown(game, one) == shown(game, other)
            compared += not np.array_equal(one["ghosts"], other["ghosts"])
    assert compared >= 30
