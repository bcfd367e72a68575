"""Position text, which visitors write. Kernels check no bounds, so whatever is accepted must be safe."""

import json
import random

import pytest

from qcade.engine.errors import InputError
from qcade.engine.pacman.board import CELL, CONTENT, EXITS_SHIFT, FATES, NONE, WALL
from qcade.engine.pacman.text import ACTIONS, COUNTS
from qcade.engine.registry import make_game

from .pacmen import Board, classroom, corridor, play_on

HOUSE = "%%%%%%%/%Po  1%/%.%-%%%/%%%2% %/%%%%%%%"
NUMBERS = [
    "0",
    "1",
    "1",
    "2",
    "3",
    "4",
    "8",
    "15",
    "40",
    "48",
    "99",
    "127",
    "129",
    "1000000000",
    "-1",
    "٣",
    "",
]
GHOSTS = [f"ghost-{number}" for number in (1, 1, 2, 2, 3)]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("colour: red", "line 1, column 1: unknown key 'colour'"),
        ("score: 1/score: 2", "line 2, column 1: score is given twice"),
        ("lives: 0", "line 1, column 8: expected a whole number from 1 to 99"),
        ("pacman: here", "line 1, column 9: expected a place"),
        ("pacman: row 9, column 2", "from 1 to 5"),
        ("pacman: row 1, column 1", "that cell is a wall"),
        ("pacman: row 4, column 4", "Pac-Man cannot get there"),
        ("ghost-3: row 2, column 2", "the maze has no ghost 3"),
        ("ghost-1: row 3, column 4", "that cell is a wall"),
        ("ghost-1: row 4, column 6", "must have a way to go"),
        ("ghost-1: row 2, column 4, up, progress 3", "must be heading along it"),
        ("ghost-1: row 2, column 4, progress 3", "must be heading along it"),
        ("ghost-1: row 2, column 4, down", "cannot have come out of a wall"),
        ("ghost-1: row 2, column 4, left, away 3", "a ghost that is away has no heading"),
        ("ghost-1: row 2, column 4, speed 3", "unknown word 'speed'"),
        ("streak: 4/ghost-1: row 2, column 4, scared 3", "more than 4 ghosts"),
        ("next: ghost-2", "that ghost is not in the maze"),
        ("next: ghost-1/fate: caught", "no ghost moves"),
        ("trail: 8 1", "does not fit the maze"),
    ],
)
def test_a_bad_line_is_refused_with_the_reason(line, error):
    with pytest.raises(InputError, match=error):
        Board(f"{line}/{HOUSE}", sight=3)


def test_in_the_classroom_only_a_scared_ghost_is_between_cells():
    with pytest.raises(InputError, match="only a scared ghost is between cells"):
        classroom(f"ghost-1: row 2, column 5, left, progress 8/{HOUSE}")


def test_a_position_is_the_size_of_the_games_maze():
    with pytest.raises(InputError, match="line 1, column 1: this maze is 4×3, not 7×7"):
        make_game("pacman:maze=nook").from_text("%%%%\n%P.%\n%%%%")


def test_a_game_with_nothing_left_to_eat_must_be_over():
    with pytest.raises(InputError, match="nothing is left to eat"):
        Board(corridor("%P_%"))
    assert Board(corridor("%P_%", "next: nobody")).outcome == ("The game is over", False)


@pytest.mark.parametrize(
    ("line", "ending"), [("clock: 9000", "Time is up"), ("cleared: 10", "Cleared every level")]
)
def test_a_spent_clock_or_the_last_level_is_the_end(line, ending):
    assert Board(corridor("%P.%", line), seconds=9).outcome[0] == ending


def test_the_classroom_has_one_life_and_no_fruit_whatever_is_written():
    board = classroom(corridor("%.PG%", "lives: 3", "fruit: 9"))
    assert (board.view["fruit"], board.play("right").outcome) == (None, ("Caught by a ghost", False))


def test_case_and_spacing_change_nothing():
    loose = Board(f"  Ghost-1 :  Row 2  column 5, LEFT scared 3 /{HOUSE}")
    assert loose["ghost-1"] == "row 2, column 5, left, scared 3"


def assert_sound(game, state):
    cells, neighbours = state["cells"], game.tables["neighbours"]
    assert cells[state["pacman"]] & CONTENT != WALL
    assert game.is_over(state) or state["left"] > 0
    assert all(game.legal_actions(state, player) for player in game.to_move(state))
    for ghost in state["ghosts"][: state["ghost_count"]]:
        assert min(ghost["scared"], ghost["away"], ghost["progress"], CELL - 1 - ghost["progress"]) >= 0
        if ghost["cell"] != NONE:
            assert cells[ghost["cell"]] & CONTENT != WALL
            assert ghost["away"] or cells[ghost["cell"]] >> EXITS_SHIFT
            assert (
                not ghost["progress"] or cells[neighbours[ghost["cell"], ghost["heading"]]] & CONTENT != WALL
            )
    game.observe(game.concealed(state, 0, 0), 0)
    json.dumps([game.view(state), game.stats(state), game.ending(state), game.beat(state)])


def odd_line(game, dice):
    def place(*words):
        parts = [f"row {dice.randint(1, game.height)}, column {dice.randint(1, game.width)}"]
        parts += dice.sample(ACTIONS[:4], dice.randrange(2))
        return ", ".join(parts + [f"{word} {dice.choice(NUMBERS)}" for word in words if dice.random() < 0.3])

    return dice.choice(
        [
            (dice.choice(["score", "lives", *COUNTS]), dice.choice(NUMBERS)),
            (dice.choice(GHOSTS), place("progress", "scared", "away")),
            (dice.choice(GHOSTS), place("progress", "scared", "away")),
            (dice.choice(GHOSTS), dice.choice(["hidden", "hidden, scared 2"])),
            (dice.choice(GHOSTS).replace("ghost", "seen"), place("progress", "away", "ago")),
            ("pacman", place()),
            ("fate", dice.choice(FATES)),
            ("next", dice.choice(["nobody", "pacman", *GHOSTS])),
            (dice.choice(["chosen", "wished"]), dice.choice(ACTIONS)),
            ("trail", " ".join(dice.choices(NUMBERS, k=2))),
        ]
    )


def tampered(game, text, dice):
    lines = text.splitlines()
    headings = dict(line.split(": ") for line in lines if ":" in line and dice.random() < 0.8)
    headings |= dict(odd_line(game, dice) for _ in range(dice.randrange(3)))
    rows = [list(line) for line in lines if ":" not in line]
    for _ in range(dice.choice([0, 0, 1, 2, 4])):
        dice.choice(rows)[dice.randrange(game.width)] = dice.choice("%%%   ._ox--G")
    return "\n".join([*(f"{key}: {value}" for key, value in headings.items()), *map("".join, rows)])


@pytest.mark.parametrize("maze", ["%%%_%%%/_Po._1_/%.%_%-%/%o__%2%/%%%_%%%", "P.o/_%_/o_G"])
@pytest.mark.parametrize(
    "options",
    [
        "rules=classroom,ghosts=directional",
        "rules=classroom,sight=1",
        "sight=2",
        "lives=0,seconds=9",
        "players=2",
    ],
)
def test_whatever_is_accepted_can_be_played_and_written_again(maze, options):
    game, dice = make_game(f"pacman:maze={maze},{options}"), random.Random(0)
    texts = [
        game.to_text(move[3]) for seed in range(8) for move in play_on(game, game.new_state(seed), dice, 40)
    ]
    accepted, tries = 0, 150
    for seed in range(tries):
        text = tampered(game, dice.choice(texts), dice)
        try:
            start = game.from_text(text)
        except InputError:
            continue
        accepted += 1
        assert game.from_text(game.to_text(start)) == start, text
        assert_sound(game, game.new_state(seed, text))
        for before, player, action, after in play_on(game, start, dice, 12):
            assert_sound(game, after)
            game.events(before, player, action, after)
    assert tries / 5 < accepted < tries * 4 / 5
