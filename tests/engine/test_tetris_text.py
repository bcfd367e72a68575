"""Position text, which visitors write. Kernels check no bounds, so whatever is accepted must be safe."""

import json
import random

import pytest

from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

from .stacks import MODERN, SIMPLE, attacked, random_stack, rows_with

WRITTEN = """\
piece: T
lines: 12
moves: 40
score: 3100
next: IJLOS
hold: Z
bag: TZ
hole: 10
back-to-back: yes
combo: 2
pending: 3
received: 7
sent: 5
SS......LL
#########.
"""

PIECES = ["?", "", "T", "I", "o", "-"]
COUNTS = ["0", "1", "39", "150", "٣", str(10**15)]
SIMPLE_VALUES = {"piece": PIECES, "lines": COUNTS, "moves": COUNTS, "over": ["yes", "no", "no"]}
MODERN_VALUES = SIMPLE_VALUES | {
    "score": COUNTS,
    "next": ["", "I", "TT?", "IIIII"],
    "hold": PIECES,
    "bag": ["", "T", "TTT", "IJLOSTZ"],
    "hole": ["?", "1", "10"],
    "combo": ["0", "1000"],
    "pending": ["1", "24", "25", "1000"],
    "received": ["0", str(10**9)],
    "sent": ["0", str(10**9)],
}
NOISE = "²½ßİ\0\ud800\u2028\n\t :#.?-9TI"


def test_a_position_is_written_as_it_was_read():
    assert MODERN.to_text(MODERN.from_text(WRITTEN)) == WRITTEN


def test_what_is_left_out_is_drawn_from_the_bag():
    queue = MODERN.view(MODERN.new_state(0, "piece: T\nnext: I J ?\nbag: S"))["queue"]
    assert (queue[:4], len(queue)) == ("TIJS", 6)


@pytest.mark.parametrize(
    "text",
    [
        "PIECE : t\nxx______XX",
        "piece: T\n1,1,0,0,0,0,0,0,1,1",
        "piece: T;;;\n;;;\n\xa0\n|# # . . . . . . # #|",
        "..........\n" * 40 + "##......##\npiece: T",
    ],
)
def test_other_spellings_mean_the_same(text):
    assert SIMPLE.from_text(text) == SIMPLE.from_text("piece: T\n##......##")


@pytest.mark.parametrize("text", ["over: yes", "over:,YES", "lines: 150", "pending: 25"])
def test_a_finished_game_is_read_as_finished(text):
    game = make_game("tetris")
    assert game.is_over(game.new_state(0, text))


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (SIMPLE, " \n", "the position is empty"),
        (SIMPLE, "." * 4001, "at most 4,000 characters"),
        (SIMPLE, "piece: T\n...", "line 2, column 4: a row has 10 cells, not 3"),
        (SIMPLE, "." * 11, "line 1, column 11: a row has 10 cells, not 11"),
        (SIMPLE, "..ß.......", "line 1, column 3: .* is not a cell"),
        (SIMPLE, "#" * 10, "line 1, column 1: this row is full"),
        (SIMPLE, "#.........\n" * 21, "line 1, column 1: this row is above the board, which has 20"),
        (SIMPLE, "over: yes\n" + "#.........\n" * 33, "line 2, column 1: this row is above the board"),
        (SIMPLE, "piece: T\npiece: I", "line 2, column 1: piece is given twice"),
        (SIMPLE, "piece: TI", "line 1, column 8: expected at most 1 of IJLOSTZ"),
        (SIMPLE, "hold: T", "column 1: unknown key 'hold'; choose from: piece"),
        (SIMPLE, "lines: ²", "line 1, column 8: expected a whole number"),
        (SIMPLE, "lines: -1", "expected a whole number"),
        (SIMPLE, "moves: " + "9" * 3900, "expected a whole number"),
        (SIMPLE, "over: maybe", "line 1, column 7: unknown value 'maybe'; choose from: no, yes"),
        (MODERN, "next: I", "line 1, column 1: there are next pieces, but no piece to place"),
        (MODERN, "piece: T\nnext: I?J", "line 2, column 7: expected at most 5"),
        (MODERN, "piece: T\nnext: IIIIII", "expected at most 5"),
        (MODERN, "hole: 0", "from 1 to 10"),
        (MODERN, "hole: 11", "from 1 to 10"),
        (MODERN, f"sent: {2**31}", "expected a whole number"),
    ],
    ids=lambda value: getattr(value, "spec", None) or ascii(value[:20]),
)
def test_a_bad_position_is_refused_with_its_place(game, text, message):
    with pytest.raises(InputError, match=message):
        game.from_text(text)


def odd_text(game, dice):
    values = MODERN_VALUES if game.modern else SIMPLE_VALUES
    lines = [f"{key}: {dice.choice(options)}" for key, options in values.items() if dice.random() < 0.5]
    stack = random_stack(dice, dice.choice([4, 24, 24, 34]))
    marks = list("\n".join(lines + rows_with(stack).split("/")))
    if dice.random() < 0.3:
        marks[dice.randrange(min(len(marks), 60))] = dice.choice(NOISE)
    return "".join(marks)


def look_all_over(game, state):
    json.dumps([game.view(state), game.to_text(state), game.outcomes(state)])
    assert all(0 <= stat < 2**53 for stat in game.stats(state).values())
    assert game.observe(state, 0).max() <= 1
    assert game.picture(state).shape == game.picture(game.blank).shape
    assert bool(game.legal_actions(state, 0)) == (game.to_move(state) == [0])


@pytest.mark.parametrize(
    "options",
    ["level=20", "mode=endless", "rules=simple,height=4", "rules=simple,height=24,overflow=lose-first"],
)
def test_any_text_is_refused_or_can_be_played(options):
    game, turns = make_game(f"tetris:{options}"), set()
    for seed in range(300):
        dice = random.Random(seed)
        text = odd_text(game, dice)
        try:
            read = game.from_text(text)
        except InputError:
            continue
        turns.add(tuple(game.to_move(read)))
        look_all_over(game, read)
        assert game.from_text(game.to_text(read)) == read
        state = game.new_state(seed, text)
        while not game.is_over(state) and state["moves"] < read["moves"] + 3:
            before, action = state.copy(), dice.choice(game.legal_actions(state, 0))
            if game.modern:
                game.check(state, 0, game.timing.play_keys(state, [(0, "hold")])[0])
            game.step(state, 0, action)
            json.dumps(game.events(before, 0, action, state))
            look_all_over(game, attacked(state, 5) if game.modern else state)
    assert len(turns) == 3  # the player's, chance's and nobody's
