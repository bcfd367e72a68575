"""The browser's guesses at Pac-Man's moves and at a steered ghost's, run under Node against the engine."""

import collections
import random

import pytest

from qcade.engine.registry import make_game

from .node import driven

KEYS, STOP = ("up", "right", "down", "left"), 4


@pytest.fixture(scope="module")
def call():
    with driven("pacman_driver.mjs") as call:
        yield call


def place_of(ghost):
    return {key: ghost[key] for key in ("cell", "heading", "progress", "scared", "speed", "away")}


@pytest.mark.parametrize("options", ["maze=courtyard", "maze=courtyard,rules=classroom", "maze=parlour"])
def test_every_move_that_a_key_makes_is_legal_and_guessed_as_the_engine_plays_it(call, options):
    game, dice, seen = make_game(f"pacman:{options}"), random.Random(0), collections.Counter()
    state = game.new_state(0)
    for seed in range(700):
        view, before, wish = game.view(state), state.copy(), dice.randrange(4)
        action, legal = call("take", view, KEYS[wish]), game.legal_actions(state, 0)
        assert action == next(each for each in (wish, view["pacman"]["heading"], STOP) if each in legal)
        guess = call("predict", view, 0, action)
        game.step(state, 0, action)
        events, after = game.events(before, 0, action, state), game.view(state)
        seen[events["ate"]] += 1
        if events["fate"] == "none":
            assert (guess["view"]["pacman"], guess["view"]["rows"]) == (after["pacman"], after["rows"])
            assert guess["events"]["ate"] == events["ate"]
        state = game.new_state(seed) if game.is_over(state) else state
    assert seen["dot"] > 50


@pytest.mark.parametrize("scared", [0, 21])
def test_a_steered_ghost_is_guessed_as_the_engine_moves_it(call, scared):
    # Pac-Man is shut away, so that the ghost roams its dead ends and its tunnel unmet.
    rows = ["%%%%%%%", "%P.%%%%", "%%%%%%%", "%_%___%", "__1_%__", "%_%___%", "%%%%%%%"]
    game, dice = make_game(f"pacman:players=2,seconds=99,maze={'/'.join(rows)}"), random.Random(0)
    state, cells = game.new_state(0), set()
    state["ghosts"]["away"], state["ghosts"]["gate"] = 3, state["ghosts"]["home"]
    for move in range(300):
        if move % 40 == 10:
            state["ghosts"]["scared"] = scared
        wish = dice.randrange(4)
        guess = call("predict", game.view(state), 1, wish)["view"]["ghosts"][0]
        game.step(state, 0, STOP)
        game.step(state, 1, wish)
        assert place_of(guess) == place_of(game.view(state)["ghosts"][0])
        cells.add(guess["cell"])
    assert len(cells) == 14


def test_the_editor_numbers_ghosts_as_the_engine_does(call):
    rows = ["%%%%%%", "%2.G.%", "%.P1G%", "%%%%%%"]
    game = make_game(f"pacman:maze={'/'.join(rows)}")
    homes = [ghost["home"] for ghost in game.view(game.new_state(0))["ghosts"]]
    assert [ghost["home"] for ghost in call("preview", rows)["ghosts"]] == homes
