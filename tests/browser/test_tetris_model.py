"""The browser's model of the falling piece, run under Node, does exactly what the engine does."""

import collections
import random

import pytest

from qcade.engine import rules
from qcade.engine.registry import make_game
from qcade.engine.tetris.falling import LONGEST_MS, FallingPiece
from qcade.engine.tetris.movement import pose_parts

from .node import driven

KEYS = ("left", "right", "cw", "ccw", "down", "hold", "drop")
ENDLESS = make_game("tetris:mode=endless")


@pytest.fixture(scope="module")
def call():
    with driven("tetris_driver.mjs") as call:
        call("load", ENDLESS.browser_tables())
        yield call


def random_position(dice):
    """Either ragged, for kicks, or nearly full around one shaft, for clears."""
    height, shaft = dice.randint(0, 21), dice.randint(2, 5)
    if dice.random() < 0.5:
        rows = [[dice.choice("..#JS") for _ in range(10)] for _ in range(height)]
    else:
        gap = range(shaft, shaft + dice.randint(2, 4))
        rows = [["." if x in gap else "L" for x in range(10)] for _ in range(height)]
    for row in rows:
        row[shaft] = "."
    headings = {
        "piece": dice.choice("IJLOSTZ"),
        "hold": dice.choice(["", *"IJLOSTZ"]),
        "lines": dice.choice([0, 9, 19, 149]),
        "pending": dice.choice([0, 0, 1, 3, 11]),
    }
    return "\n".join([*(f"{key}: {value}" for key, value in headings.items()), *map("".join, rows)])


def random_keys(dice):
    """Gaps of exactly the lock delay, or a row of gravity, put keys on the very moments that matter."""
    gaps = dice.choice([(0, 1, 16, 33), (0, 90, 250, 499), (1, 64, 499, 500, 1000), (400, 499)])
    weights = [*(dice.random() for _ in range(4)), dice.choice([0, 1, 5]), 0.05, dice.choice([0, 0.05])]
    time = 0
    count = dice.choice([0, 3, 30, 150])
    return [(time := time + dice.choice(gaps), key) for key in dice.choices(KEYS, weights, k=count)]


def before_the_lock(game, state, keys, met):
    piece = FallingPiece(state, game.tables)
    for time, key in keys:
        piece.wait(time)
        if piece.locked_at is None:
            place = pose_parts(piece.pose)[1:]
            piece.press(time, key)
            met["kicked"] += key in ("cw", "ccw") and pose_parts(piece.pose)[1:] != place
            yield time, key


def test_timed_keys_on_random_boards_end_as_they_do_in_the_engine(call):
    met = collections.Counter()
    for seed in range(2000):
        dice = random.Random(seed)
        game = make_game(f"tetris:level={dice.choice([1, 1, 5, 10, 14, 20])}")
        before, keys = game.new_state(seed, random_position(dice)), random_keys(dice)
        if game.is_over(before):
            continue
        guess = call("turn", game.view(before), keys)

        action, ms = game.timing.play_keys(before, list(before_the_lock(game, before, keys, met)))
        assert game.timing.play_keys(before, guess["sent"]) == (action, ms), seed
        after = before.copy()
        game.step(after, 0, action)
        view, events = game.view(after), game.events(before, 0, action, after)
        assert guess["ms"] == ms, seed
        assert sorted(guess["events"]["cells"]) == sorted(events["cells"]), seed
        for name in ("piece", "cleared", "risen"):
            assert guess["events"][name] == events[name], (seed, name)
        for name in ("rows", "hold", "lines", "level"):
            assert guess["view"][name] == view[name], (seed, name)
        assert view["queue"].startswith(guess["view"]["queue"]), seed
        assert game.is_over(after) or not guess["view"]["halted"], seed

        met.update(name for name in ("cleared", "risen", "swapped") if events[name])
        met["level up"] += view["level"] > game.view(before)["level"]
        met["game over"] += game.is_over(after)
        met["keys dropped"] += len(guess["sent"]) < len(keys)
    assert len(met) == 7
    assert min(met.values()) >= 20, met


def test_a_piece_that_is_kept_moving_locks_at_the_longest_turn_in_both(call):
    state = ENDLESS.new_state(0, "piece: O")
    keys = [(400 * count, ("left", "right")[count % 2]) for count in range(110)]
    keys[40:41] = [keys[40], (keys[40][0], "hold")]
    guess = call("turn", ENDLESS.view(state), keys)
    assert guess["ms"] == ENDLESS.timing.play_keys(state, guess["sent"])[1] == LONGEST_MS


def board_of(state, arriving):
    turn = ENDLESS.to_move(state)
    return {"view": ENDLESS.view(state), "stats": ENDLESS.stats(state), "turn": turn, "arriving": arriving}


@pytest.mark.parametrize("seed", range(12))
def test_turns_played_ahead_of_late_frames_and_garbage_are_those_that_the_engine_plays(call, seed):
    dice, state = random.Random(seed), ENDLESS.new_state(seed)
    attacks, furthest_ahead, shown = 0, 0, {}
    frames = collections.deque([board_of(state, 0)] * 12)
    call("runner", "restart", frames[0], 0)
    for now in range(0, 60_000, 20):
        attacks += dice.random() < 0.03
        key = dice.choices(KEYS, [3, 3, 1, 1, 1, 0.3, 1.5])[0]
        for scene in call("runner", "press", key, now), call("runner", "rebase", frames.popleft(), now):
            for turn in scene["turns"]:
                assert turn["moves"] == ENDLESS.stats(state)["moves"]
                if counted := turn["received"] - ENDLESS.stats(state)["received"]:
                    rules.step(state, ENDLESS.tables, rules.RIVAL, counted)
                ENDLESS.step(state, 0, ENDLESS.timing.play_keys(state, turn["keys"])[0])
            if not scene["view"].get("halted"):
                shown[scene["step"]] = scene["view"]["rows"]
                assert scene["view"]["rows"] == ENDLESS.view(state)["rows"]
        if ENDLESS.is_over(state):
            break
        furthest_ahead = max(furthest_ahead, scene["step"] - frames[0]["stats"]["moves"])
        frames.append(board_of(state, attacks - ENDLESS.stats(state)["received"]))
    assert ENDLESS.is_over(state)
    assert len(shown) > 5
    assert furthest_ahead > 1
