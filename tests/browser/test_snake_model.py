"""The browser's metronome and its guesses at a snake's moves, run under Node against the engine."""

import collections
import random

import pytest

from qcade.engine.registry import make_game

from .node import driven

RIGHT, TICK = 1, 125


@pytest.fixture(scope="module")
def call():
    with driven("snake_driver.mjs") as call:
        yield call


def board_of(game, state, events=None):
    return {
        "view": game.view(state),
        "version": game.stats(state)["moves"],
        "stats": game.stats(state),
        "turn": game.to_move(state),
        "beat": game.beat(state)._asdict(),
        "last": events and {"events": events},
    }


def steps_at(call, *times):
    return [step["due"] for now in times for step in call("metronome", "advance", now)["sent"]]


@pytest.mark.parametrize(
    "options", ["tail=free", "tail=solid,bonus=true", "wrap=true,bonus=true", "grow=false", "snakes=2,wins=9"]
)
def test_a_guess_is_what_the_engine_does_and_only_a_crash_is_left_to_it(call, options):
    game, dice, seen = make_game(f"snake:width=5,height=5,{options}"), random.Random(0), collections.Counter()
    state = game.new_state(0)
    for seed in range(600):
        view = game.view(state)
        if game.players == 2:
            game.step(state, 1, dice.choice(game.legal_actions(state, 1)))
        outcomes = {}
        for action in game.legal_actions(state, 0):
            outcomes[action] = after = state.copy()
            game.step(after, 0, action)
            guess, events = call("predict", view, 0, action), game.events(state, 0, action, after)
            fates = {move["fate"] for move in events["moves"]}
            assert (guess is None) == (events["moves"][0]["fate"] in ("wall", "itself", "rival"))
            seen[(guess and guess["events"]["moves"][0]["ate"]) or bool(guess)] += 1
            if fates == {"none"}:
                assert guess["view"]["snakes"][0]["body"] == game.body(after, 0)
                assert guess["events"]["moves"] == events["moves"][:1]
        alive = [after for after in outcomes.values() if not game.is_over(after)]
        state = dice.choice(alive) if alive else game.new_state(seed)
    assert min(seen["fruit"], seen[True], seen[False]) > 5


def test_it_runs_only_so_far_ahead_and_slips_after_a_hiccup(call):
    game = make_game("snake")
    state = game.new_state(0)
    call("start", board_of(game, state))
    assert steps_at(call, *range(0, 2000, 25)) == [0, 125, 250, 375, 500]
    for _ in range(3):
        game.step(state, 0, RIGHT)
    scene = call("metronome", "rebase", board_of(game, state))
    assert scene["view"]["snakes"][0]["body"][0] == game.body(state, 0)[0] + 2
    assert steps_at(call, 2000, 2001, 2000 + TICK - 1) == [625]
    assert steps_at(call, 2000 + TICK) == [750]


def test_a_crash_waits_for_the_server_and_a_turn_that_came_too_late_is_forgotten(call):
    game = make_game("snake:width=4,height=3,seconds=60")
    state = game.from_text("*...\n.>>R\n....")
    call("start", board_of(game, state))
    assert steps_at(call, 0, TICK, 2 * TICK) == [0]
    call("metronome", "steer", "up", 2 * TICK, False)

    before = state.copy()
    game.step(state, 0, RIGHT)
    events, due = game.events(before, 0, RIGHT, state), game.beat(state).due
    scene = call("metronome", "rebase", board_of(game, state, events))
    assert scene["last"]["events"]["restarted"]
    assert scene["restsUntil"] == due == TICK + 3000
    call("metronome", "steer", "down", 3 * TICK, False)
    assert steps_at(call, due - 1) == []
    assert call("metronome", "advance", due)["sent"] == [{"due": due, "action": RIGHT}]


def test_the_steps_of_another_tab_are_not_waited_out(call):
    game = make_game("snake:wrap=true,grow=false")
    state = game.new_state(0)
    call("start", board_of(game, state))
    for _ in range(80):
        game.step(state, 0, RIGHT)
    assert call("metronome", "rebase", board_of(game, state))["restsUntil"] is None
    assert steps_at(call, 0, 1, TICK) == [80 * TICK, 81 * TICK]


def test_in_a_strict_match_lost_time_is_made_up_and_a_turn_outlasts_steps_made_for_it(call):
    game = make_game("snake:wrap=true,grow=false")
    state = game.new_state(0)
    call("start", board_of(game, state), True)
    late = [now for now in range(50, 500, 25) if steps_at(call, now)]
    assert late == [50, 150, 2 * TICK, 3 * TICK]

    call("metronome", "steer", "up", 500, False)
    for _ in range(6):
        game.step(state, 0, RIGHT)
    assert call("metronome", "rebase", board_of(game, state))["restsUntil"] is None
    assert call("metronome", "advance", 6 * TICK)["sent"] == [{"due": 6 * TICK, "action": 0}]
