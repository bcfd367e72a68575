"""Seeded games on random levels, in which the kernels and the events must agree with plain Python."""

import random
from collections import Counter

import numpy as np
import pytest

from qcade.engine.errors import InputError
from qcade.engine.match3.level import COLOURS
from qcade.engine.match3.runs import list_swaps
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

from .match3_reference import SWAPS, Reference, Tile, number, runs_in


def random_game(dice, specials, options):
    while True:
        width, height, colours = dice.randint(1, 9), dice.randint(1, 9), dice.randint(3, 7)
        if dice.random() < 0.5:
            width, height, colours = dice.randint(7, 9), dice.randint(7, 9), dice.randint(3, 5)
        weights = 1, dice.choice([0, 0.1, 0.4]), 0.03, 0.03
        rows = "/".join("".join(dice.choices(".#rb", weights, k=width)) for _ in range(height))
        goal = dice.choice(["none", "score+120", f"red+30+{COLOURS[colours - 1]}+20", "score+90+green+25"])
        try:
            return make_game(
                f"match3:level=colors:{colours}/specials:{specials}/goal:{goal}/{rows},{options}"
            )
        except InputError:
            continue


def choose(game, state, reference, dice):
    valid = reference.valid_swaps()
    listed = np.empty(len(SWAPS), np.int64)
    assert sorted(listed[: list_swaps(state, listed)]) == valid == list(game.valid_swaps(state).nonzero()[0])
    legal = game.legal_actions(state, reference.player)
    assert legal == (valid if game.options.swaps == "valid" else list(range(144)))
    combinations = [action for action in valid if reference.combines(*SWAPS[action])]
    pairs = [action for action in valid if all(reference.tiles[cell].special for cell in SWAPS[action])]
    return dice.choice(pairs or dice.choice([legal, valid, valid, combinations]) or valid)


def follow_waves(reference, swap, shown):
    """The reference takes from the events nothing but the colours of the new tiles."""
    for wave in shown:
        expected = reference.wave(swap)
        for hole in reference.holes():
            assert 1 <= wave["cells"][number(hole)] <= reference.colours
            reference.tiles[hole] = Tile(wave["cells"][number(hole)])
        assert wave == expected | {"cells": reference.codes()}
        swap = ()
    assert not runs_in(reference.tiles)


def follow_move(game, state, reference, action):
    before, player, swap = state.copy(), reference.player, SWAPS[action]
    assert game.to_move(state) == [player]
    is_valid, score_before = reference.is_valid(*swap), reference.scores[player]
    combines = is_valid and reference.combines(*swap)
    game.step(state, player, action)
    events, view = game.events(before, player, action, state), game.view(state)
    assert bool(events["waves"]) == is_valid
    follow_waves(reference, swap, events["waves"])
    assert events["swap"] == list(map(number, swap))
    assert events["combination"] == combines
    assert events["points"] == reference.scores[player] - score_before

    reference.pass_turn()
    assert events["shuffled"] == (not reference.is_over() and not reference.valid_swaps())
    if events["shuffled"]:
        specials = Counter(tile.special for tile in reference.tiles.values())
        reference.lay_out(view["cells"])
        assert Counter(tile.special for tile in reference.tiles.values()) == specials
        assert not runs_in(reference.tiles)
    assert view["cells"] == reference.codes()
    assert (view["scores"], view["moves_left"]) == (reference.scores, reference.moves_left)
    assert view["goal"] == reference.progress()
    assert state["cascades"].tolist()[: game.players] == reference.cascades
    assert state["scores"][0] == reference.scores[0] - sum(reference.scores[1:])
    return events


def with_specials_sprinkled(game, state, dice):
    """Play alone is slow to bring specials side by side."""
    lines = game.to_text(state).splitlines()
    headings, rows = [line for line in lines if ":" in line], [line for line in lines if ":" not in line]
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"]
    chosen = dice.sample(cells, len(cells) // 3)
    for x, y in chosen[3::4]:
        rows[y] = f"{rows[y][:x]}*{rows[y][x + 1 :]}"
    for start, kind in enumerate(["row-clearers", "column-clearers", "bombs"]):
        headings.append(f"{kind}: " + " ".join(f"{'abcdefghi'[x]}{y + 1}" for x, y in chosen[start::4]))
    return game.new_state(dice.randrange(1000), "\n".join(headings + rows))


def play_beside_reference(seed, specials, options):
    """Yields each move's events."""
    dice = random.Random(seed)
    game = random_game(dice, specials, options)
    state = game.new_state(seed)
    if specials == "on" and seed % 2:
        state = with_specials_sprinkled(game, state, dice)
    reference = Reference(game.view(state))
    assert not runs_in(reference.tiles)
    while not reference.is_over():
        yield follow_move(game, state, reference, choose(game, state, reference, dice))
    assert game.is_over(state)
    if game.players == 1:
        assert game.won(state) == reference.has_reached_goal()


@pytest.mark.parametrize("options", ["moves=12", "moves=12,swaps=any", "moves=6,players=2"])
def test_plain_levels_agree_with_the_reference(options):
    moves = [move for seed in range(15) for move in play_beside_reference(seed, "off", options)]
    assert any(move["shuffled"] for move in moves)
    assert max(len(move["waves"]) for move in moves) > 4


@pytest.mark.parametrize("options", ["moves=30,swaps=any", "moves=15,players=2"])
def test_special_tiles_agree_with_the_reference(options):
    moves = [move for seed in range(25) for move in play_beside_reference(seed, "on", options)]
    fired = {special for move in moves for wave in move["waves"] for _, special in wave["fired"]}
    assert fired == {8, 16, 24, 32}
    assert sum(move["combination"] for move in moves) > 20


def test_a_choice_shows_its_first_wave_and_no_new_tile():
    game = make_game("match3:level=colors:3/specials:on/......./..#..../......./....#../.......")
    state = game.new_state(0)
    for _ in range(8):
        for action in game.legal_actions(state, 0):
            reference, after = Reference(game.view(state)), game.after(state, 0, action)
            wave = reference.wave(SWAPS[action]) | {"cells": reference.codes()}
            assert game.to_move(after) == [CHANCE]
            assert game.events(state, 0, action, after)["waves"] == [wave]
            assert game.view(after)["cells"] == wave["cells"]
        game.step(state, 0, action)
