"""Match-3 positions as people write them, and as nobody should."""

import random
import re

import pytest

from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

from .match3_boards import Board

POSITION = """\
colors: 4
moves: 25
specials: on
goal: score 500, red 20
played: 3
waves: 2
shuffled: 1
shuffles: 1
score: 12
cascades: 1
collected: red 4
row-clearers: d4
bombs: b1 c2
#rgb
rgby
gr*r
byrg
"""
DUEL = "moves: 2/played: 2/rival-played: 1/score: 20/rival-score: 7/rival-cascades: 1/rrgr/bypo"


def test_a_position_is_written_as_it_was_read():
    assert Board(POSITION).lines == POSITION.splitlines()


@pytest.mark.parametrize(
    "retyped",
    [str.upper, lambda text: re.sub(r"(?m)^[^:\n]+$", lambda row: ",".join(row[0]), text)],
    ids=["capitals", "spreadsheet"],
)
def test_a_position_may_be_typed_in_other_ways(retyped):
    assert make_game("match3").from_text(retyped(POSITION)) == Board(POSITION).state


def test_the_move_limit_is_the_positions_own_or_else_the_options():
    assert Board("rrgr/bypo", moves=7).stats["moves_left"] == 7
    assert Board("moves: 3/rrgr/bypo", moves=7).stats["moves_left"] == 3


def test_a_hole_under_a_tile_is_filled_where_it_is():
    board = Board("rrgr/b.po")
    assert board.turn == [CHANCE]
    assert board.refill("c").rows == "rrgr/bcpo"


def test_a_duel_position_says_whose_turn_it_is():
    assert Board(DUEL, players=2).turn == [1]
    assert Board("played: 1/rival-played: 0/rrgr/bypo", players=2).headings["rival-played"] == "0"
    assert Board("played: 5/rrgr/bypo", players=2).turn == [0]


def test_one_player_takes_the_place_of_whoever_is_to_move_in_a_duel():
    stats = Board(DUEL).stats
    assert (stats["score"], stats["cascades"], stats["moves_left"]) == (7, 1, 1)
    assert Board(DUEL.replace("played: 2", "played: 1")).stats["score"] == 20


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rrrg/bypo", "line 2, column 1: three red tiles already make a run"),
        ("rrgr/byxo", "line 3, column 3: 'x' is not a cell"),
        ("moves: 5/played: 6/rrgr", "line 3, column 9: expected a whole number from 0 to 5"),
        ("played: 2/rival-played: 3/rrgr", "line 3, column 15: expected a whole number from 1 to 2"),
        ("waves: 251/rrgr", "line 2, column 8: expected a whole number from 0 to 250"),
        ("score: -1/rrgr", "line 2, column 8: expected a whole number"),
        ("bombs: a1 j1/rrgr", "line 2, column 11: expected a cell's name"),
        ("bombs: i9/rrgr", "line 2, column 8: there is no plain tile at i9"),
        ("bombs: a1 a1/rrgr", "line 2, column 11: there is no plain tile at a1"),
        ("bombs: c1/rr*r", "line 2, column 8: there is no plain tile at c1"),
        ("colors: 3/collected: yellow 1/rrgr", "line 2, column 12: a level of 3 colours has no yellow"),
        ("rgb/###/bgr", "can never have a move"),
    ],
)
def test_a_bad_position_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        Board(text)


@pytest.mark.parametrize("options", ["swaps=any", "players=2"])
def test_any_position_that_is_accepted_plays_on_and_can_be_written_again(options):
    game, dice, accepted = make_game(f"match3:{options},moves=4"), random.Random(0), 0
    extras = [
        "waves: 249",
        "waves: 250",
        "played: 4",
        "played: 3",
        "goal: red 1",
        "specials: on",
        "bombs: a1",
    ]
    for seed in range(400):
        width, weights = dice.randint(1, 9), [dice.random() ** 4 for _ in range(6)]
        rows = ["".join(dice.choices("rgb.#*", weights, k=width)) for _ in range(dice.randint(1, 9))]
        try:
            state = game.new_state(seed, "\n".join(["colors: 3", *dice.sample(extras, 2), *rows]))
        except InputError:
            continue
        accepted += 1
        while True:
            again = game.from_text(game.to_text(state))
            again["rng"] = state["rng"]
            assert again == state
            if game.is_over(state):
                break
            game.step(state, *game.to_move(state), dice.choice(game.valid_swaps(state).nonzero()[0]))
    assert accepted > 150
