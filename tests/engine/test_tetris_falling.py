"""The piece in real time: gravity, lock delay and keys."""

import itertools
import random

import pytest

from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.tetris import falling
from qcade.engine.tetris.falling import FallingPiece
from qcade.engine.tetris.movement import pose_parts
from qcade.engine.tetris.pieces import NAMES

from . import srs_reference as reference
from .stacks import MODERN, T_SLOT, played, position, random_stack, rows_with

KEYS = ["left", "right", "cw", "ccw", "down", "hold", "drop"]
TO_THE_FLOOR = [(0, "down")] * 20


def at_once(keys):
    return [(0, key) for key in keys.split()]


def outcome(state, keys):
    action, took = MODERN.timing.play_keys(state, keys)
    return played(state, action)[1], took


def time_taken(keys, rows="", piece="O"):
    return outcome(position(rows, piece=piece), keys)[1]


def wiggles(times):
    return list(zip(times, itertools.cycle(["left", "right"])))


def press_until_locked(piece, keys):
    """Returns the keys that came in time."""
    pressed = []
    for time, key in keys:
        piece.wait(time)
        if piece.locked_at is not None:
            break
        piece.press(time, key)
        pressed.append((time, key))
    return pressed


@pytest.mark.parametrize(("level", "row_ms"), [(1, 1000), (2, 793), (10, 64), (15, 7), (20, 1)])
def test_left_alone_a_piece_falls_at_its_levels_pace_and_locks_half_a_second_later(level, row_ms):
    game = make_game(f"tetris:level={level}")
    assert game.timing.play_keys(position(game=game, piece="O"), []) == (4, 20 * row_ms + 500)


def test_moving_and_turning_in_the_air_do_not_delay_gravity():
    piece = FallingPiece(position(piece="T"), MODERN.tables)
    start = pose_parts(piece.pose)[2]
    press_until_locked(piece, zip(range(0, 3000, 100), itertools.cycle(["left", "cw", "right"])))
    assert pose_parts(piece.pose)[2] == start - 2
    piece.wait(3000)
    assert pose_parts(piece.pose)[2] == start - 3


def test_a_hard_drop_locks_at_once_and_a_soft_drop_does_not():
    assert (time_taken([(70, "drop")]), time_taken(TO_THE_FLOOR)) == (70, 500)


def test_a_move_on_the_ground_restarts_the_delay_but_a_blocked_key_does_not():
    at_the_wall = at_once("left left left left") + TO_THE_FLOOR
    took = [time_taken([*at_the_wall, (499, key)]) for key in ("right", "cw", "left", "down")]
    assert took == [999, 999, 500, 500]


def test_the_delay_restarts_at_most_fifteen_times():
    fifteen = wiggles(range(400, 6001, 400))
    assert time_taken([*TO_THE_FLOOR, *fifteen]) == 6500
    assert time_taken([*TO_THE_FLOOR, *fifteen, (6400, "right")]) == 6500


def test_reaching_a_new_lowest_row_gives_the_resets_back():
    on_the_ledge = at_once("down " * 19) + wiggles([0] * 14)
    assert time_taken([*on_the_ledge, *at_once("right down"), (400, "right")], "#####.....") == 900


def test_a_kick_upwards_starts_the_delay_and_the_last_reset_locks_even_in_the_air():
    shaft, kicked_out_of_it = "/".join(["#####.####"] * 10), at_once("cw " + "down " * 10 + "cw")
    assert time_taken(kicked_out_of_it + wiggles([0] * 14), shaft, "I") == 1000  # on landing
    assert time_taken(kicked_out_of_it + wiggles([0] * 15), shaft, "I") == 500


def test_a_piece_that_leaves_a_ledge_gets_a_whole_rows_time():
    assert time_taken([*at_once("down " * 19), (400, "right")], "#####.....") == 400 + 1000 + 500


def test_hold_brings_a_fresh_piece_once_a_turn():
    state = position(piece="T", hold="O")
    events, took = outcome(state, [(0, "left"), (3000, "hold"), (5000, "hold")])
    assert (events["piece"], events["swapped"], min(events["cells"]), took) == ("O", True, [4, 0], 23_500)


def test_hold_does_nothing_if_the_other_piece_has_no_room():
    state = position("/".join(["...#......"] * 21), piece="O", hold="T")
    assert outcome(state, at_once("hold drop"))[0]["piece"] == "O"


def test_a_spin_counts_only_if_the_turn_was_the_last_move():
    into_the_slot = "left left cw " + "down " * 20 + "cw "
    events, _ = outcome(position(T_SLOT, piece="T"), at_once(into_the_slot + "left down drop"))
    assert (events["spin"], events["cleared"]) == ("full", [0, 1])
    events, _ = outcome(position(".#########", piece="T"), at_once("cw " + "left " * 5 + "drop"))
    assert (events["spin"], events["cleared"]) == (None, [0])


def test_no_turn_outlasts_forty_seconds():
    assert time_taken([(19_999, "hold"), (39_999, "left")]) == 40_000


@pytest.mark.parametrize("letter", NAMES)
def test_spinning_cannot_stall_gravity_even_without_that_limit(letter, monkeypatch):
    monkeypatch.setattr(falling, "LONGEST_MS", 10**9)
    every_reset_on_every_row = 23 * (1000 + 16 * 500)
    for seed in range(12):
        dice = random.Random(seed)
        piece = FallingPiece(position(rows_with(random_stack(dice, 18)), piece=letter), MODERN.tables)
        habit = [["cw"], ["ccw"], ["cw", "ccw"], dice.choices(KEYS[:4], k=5)][seed % 4]
        times = range(0, every_reset_on_every_row, dice.choice([90, 499]))
        press_until_locked(piece, zip(times, itertools.cycle(habit)))
        assert piece.locked_at is not None


@pytest.mark.parametrize("level", [1, 12, 20])
def test_any_keys_end_in_a_legal_placement(level):
    game, spins = make_game(f"tetris:level={level}"), set()
    for seed in range(250):
        dice = random.Random(seed)
        letter = dice.choice("TTT" + NAMES)
        filled = random_stack(dice, 24) - reference.spawned(letter).cells()
        state = position(rows_with(filled), game, seed, piece=letter)
        times = itertools.accumulate(dice.choices([0, 16, 100, 450], [9, 9, 3, 1], k=dice.randint(0, 150)))
        keys = [(time, *dice.choices(KEYS, [20, 20, 30, 30, 40, 2, 1])) for time in times]
        action, took = game.timing.play_keys(
            state, press_until_locked(FallingPiece(state, game.tables), keys)
        )
        spins.add(played(state, action, game)[1]["spin"])  # refuses what is not legal
        assert 0 <= took <= game.timing.longest_move_ms
    assert spins > {None}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ([(0, "up")], "unknown key 'up'; choose from: left"),
        ([(-1, "left")], "out of order"),
        ([(5, "left"), (4, "left")], "out of order"),
        ([(0, "drop"), (0, "left")], "locked at 0 ms"),
        ([*TO_THE_FLOOR, (500, "left")], "locked at 500 ms"),
        ([(10**30, "left")], "locked at 20500 ms"),
    ],
)
def test_bad_keys_are_refused_and_change_nothing(keys, message):
    state = position(piece="O")
    with pytest.raises(InputError, match=message):
        MODERN.timing.play_keys(state, keys)
    assert state == position(piece="O")


@pytest.mark.parametrize("text", ["over: yes", "piece: ?"])
def test_keys_are_refused_when_no_piece_is_falling(text):
    with pytest.raises(InputError, match="no piece is falling"):
        MODERN.timing.play_keys(MODERN.from_text(text), [])
