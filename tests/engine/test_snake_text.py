"""Position text, which visitors write. Kernels check no bounds, so whatever is accepted must be safe."""

import json
import random

import numpy as np
import pytest

from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE
from qcade.engine.snake.board import BODY, BONUS, EMPTY, FATES, FRUIT, OUTSIDE, WALL

from .snakes import Board, duel

COUNTS = ["0", "1", "2", "9", "99", "224", "32768", "1000000000", "2147483648", "-1", "٣", ""]
PER_SNAKE = {
    "hunger": COUNTS,
    "growing": ["yes", "no"],
    "wins": ["0", "2", "3", "200"],
    "fate": FATES,
    "chosen": ["up", "right", "down", "left"],
}
VALUES = (
    dict.fromkeys(["score", "moves", "clock", "age", "eaten", "crashes", "level", "bonus"], COUNTS)
    | PER_SNAKE
    | {f"rival-{key}": values for key, values in PER_SNAKE.items()}
    | {"over": ["yes", "no"]}
)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff\r\nscore: 2 \r\n>v* \r\n.D# \r\n\r\n",
        "score: 2\r>v*\r.D#",
        "  > v *\n  . D #\n  SCORE : 2",
        '"score: 2",,\n">","v","*"\n".","D","#"',
        "score:;2;\n>;v;*\n.;D;#\n;;",
        "score:\t2\n|>|v|*|\n|.|D|#|",
    ],
)
def test_editors_and_spreadsheets_change_nothing(text):
    game = make_game("snake:width=3,height=2,length=1")
    assert game.to_text(game.from_text(text)) == "score: 2\n>v*\n.D#\n"


@pytest.mark.parametrize(
    ("text", "options", "error"),
    [
        (">R../.x..", {}, "line 2, column 2: 'x' is not a cell"),
        (">R../...", {}, "line 2, column 3: this row has 3 cells, but the first has 4$"),
        (">R../.  .", {}, r"line 2, column 4: this row has 2 cells, .* \(a space"),
        ("..../.>>.", {}, "line 2, column 2: the snake has no head"),
        (">R../..L<", {}, "line 2, column 3: there is only one head"),
        (">R**/....", {}, "line 1, column 4: there is only one fruit"),
        ("R.>v/..^<", {}, "line 1, column 3: this cell is not in the one line"),  # a loop
        (">>R./.^..", {}, "line 1, column 1: this cell is not in the one line"),  # two tails
        ("R..>/....", {}, "line 1, column 4: this cell is not in the one line"),  # it would have to wrap
        (">L../....", {}, "line 1, column 2: the head faces the way that it came, so write R"),
        (">R../..s.", {}, "line 2, column 3: the second snake has no head"),
        (">R$./....", {}, "line 1, column 3: this game has no bonus fruit"),
        ("bonus: 0/>R$./....", {"bonus": True}, "line 1, column 8: expected a whole number from 1 to 4,"),
        (">v/$D", {"bonus": True}, "line 2, column 1: this is the only cell left"),
        ("level: 2/>R../....", {}, "line 1, column 8: expected a whole number from 1 to 1,"),
        (f"moves: {10**30}/>R../....", {}, "line 1, column 8: expected a whole number from 0 to"),
        ("speed: 2/>R../....", {}, "line 1, column 1: unknown key 'speed'; choose from: score"),
        ("age: 1/age: 2/>R../....", {}, "line 2, column 1: age is given twice"),
        ("over: soon/>R../....", {}, "line 1, column 7: unknown value 'soon'; choose from: no, yes"),
        (">R../....", {"width": 5}, "line 1, column 1: this board is 4×2, but the game's is 5×2"),
        (">R../..../....", {"snakes": 2}, "the second snake has no head; write one of N, E, S, W"),
        (">R../..../..W.", {"snakes": 2}, "line 3, column 3: a snake in a duel has at least two cells"),
        ("fate: filled/>R../..../..Ww", {"snakes": 2}, "line 1, column 7: unknown value 'filled'"),
        ("chosen: left/>R../.*../..Ww", {"snakes": 2}, "line 1, column 9: .* only a move that is legal"),
        ("chosen: up/rival-chosen: up/>R../.*../..Ww", {"snakes": 2}, "line 2, column 15: only one snake"),
    ],
)
def test_an_error_gives_its_place_and_its_cause(text, options, error):
    with pytest.raises(InputError, match=error):
        Board(text, **options)


@pytest.mark.parametrize(("text", "error"), [("score: 1", "no board here"), ("." * 20_001, "at most 20,000")])
def test_no_board_and_too_much_text_are_refused(text, error):
    with pytest.raises(InputError, match=error):
        make_game("snake").from_text(text)


@pytest.mark.parametrize(
    ("text", "options", "outcome"),
    [
        (">v/L<", {}, ("Filled the board", True)),
        ("fate: filled/>R*/...", {}, ("Filled the board", True)),
        ("clock: 5000/>R*/...", {"seconds": 5}, ("Time is up", False)),
        ("wins: 3/>R../.*../..Ww", {"snakes": 2}, ("The duel is over", True)),
        ("crashes: 9/>R../.*../..Ww", {"snakes": 2}, ("The duel is over", False)),
    ],
)
def test_a_position_that_the_rules_would_have_ended_is_over(text, options, outcome):
    assert Board(text, **options).outcome == outcome


def test_taking_over_from_a_duel_leaves_out_the_rival():
    board = duel("wins: 2/growing: yes/>R.Ww/...../....*").play("down")
    solo = make_game(board.game.solo_spec)
    state = solo.new_state(0, board.game.to_text(board.state))
    solo.step(state, 0, 1)
    assert solo.to_text(state) == "moves: 1\nclock: 125\nage: 1\nhunger: 1\n.>R..\n.....\n....*\n"


def test_taking_over_at_the_end_of_a_duel_gives_a_finished_game():
    board = duel(">R.Ww/...../....*", wins=1).play("down+up")
    solo = make_game(board.game.solo_spec)
    assert solo.is_over(solo.new_state(0, board.game.to_text(board.state)))


def assert_sound(game, state):
    """What the kernels rely on. A wrong count of free cells would have chance look for one for ever."""
    cells = state["cells"][: game.size]
    assert (state["cells"][OUTSIDE], state["free"]) == (WALL, np.count_nonzero(cells == EMPTY))
    assert game.to_move(state) != [CHANCE] or state["free"] > 0
    for field, code in ("fruit", FRUIT), ("bonus", BONUS):
        assert (np.flatnonzero(cells == code).tolist() or [-1]) == [state[field]]
    bodies = [game.body(state, snake) for snake in range(game.players)]
    assert sorted(cell for body in bodies for cell in body) == np.flatnonzero(cells >= BODY).tolist()
    assert [body[0] for body in bodies] == state["head"][: game.players].tolist()
    assert game.is_over(state) or not game.won(state)
    json.dumps([game.view(state), game.stats(state), game.ending(state), game.beat(state)])


def play_on(game, state, dice, moves):
    """Yields each state of a random game, with chance's turns."""
    for _ in range(moves):
        yield state
        if game.is_over(state):
            return
        player = dice.choice(game.to_move(state))
        action = dice.choice(game.legal_actions(state, player))
        before, state = state, game.after(state, player, action)
        game.events(before, player, action, state)
        if player != CHANCE:
            game.survey(before, player, action)


def tampered(text, dice):
    lines = text.splitlines()
    headings = dict(line.split(": ") for line in lines if ":" in line)
    headings |= {key: dice.choice(VALUES[key]) for key in dice.sample(list(VALUES), dice.randrange(4))}
    rows = [list(line) for line in lines if ":" not in line]
    if dice.random() < 0.3:  # hardly any room
        rows = [[dice.choice("########.") if mark in ".*" else mark for mark in row] for row in rows]
    for _ in range(dice.choice([0, 0, 1, 3])):
        dice.choice(rows)[dice.randrange(len(rows[0]))] = dice.choice("....*$##^>v<URDLneswNESW")
    return "\n".join([*(f"{key}: {value}" for key, value in headings.items()), *map("".join, rows)])


@pytest.mark.parametrize(
    "options",
    [
        "width=3,height=2,length=2,bonus=true",
        "width=2,height=2,length=1,wrap=true,bonus=true",
        "width=4,height=3,grow=false,bonus=true,seconds=10",
        "width=5,height=4,length=4,tail=solid,wrap=true",
        "levels=true,bonus=true,seconds=10",
        "snakes=2,width=4,height=3,length=2",
        "snakes=2,width=6,height=5,speed=5,wins=1",
    ],
)
def test_whatever_is_accepted_can_be_played_and_written_again(options):
    source, dice = make_game(f"snake:{options}"), random.Random(0)
    starts = map(source.new_state, range(10))
    texts = [source.to_text(state) for start in starts for state in play_on(source, start, dice, 30)]
    accepted, tries = 0, 60 if source.options.levels else 400
    for seed in range(tries):
        game = dice.choice([source, source, make_game(source.solo_spec)])
        text = tampered(dice.choice(texts), dice)
        try:
            start = game.from_text(text)
        except InputError:
            continue
        accepted += 1
        assert game.from_text(game.to_text(start)) == start, text
        for state in play_on(game, start, dice, 12):
            assert_sound(game, state)
        assert_sound(game, game.new_state(seed, text))
    assert tries / 5 < accepted < tries * 4 / 5
