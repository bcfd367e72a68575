"""The compiled searches, against plain recursion over the game's own rules."""

import functools

import numpy as np
import pytest

from qcade.agents.g2048.heuristic import STUCK, WEIGHTS, line_features, lines_of
from qcade.agents.roster import make_agent
from qcade.engine.registry import make_game

POSITIONS = [
    "2 4 8 16 / 4 8 16 32 / . 2 4 64 / . . 2 2",
    "2 4 2 4 / 4 2 4 2 / 8 16 32 8 / 16 8 . 4",
    "512 256 64 4 / 8 16 32 2 / 4 2 4 8 / 2 . . 2",
]


def rating(game, state):
    board = sum(exponent << 4 * cell for cell, exponent in enumerate(game.exponents(state)))
    return float((line_features()[lines_of(np.array([board]))] @ WEIGHTS).sum())


def afterstate_value(game, state, depth):
    if depth == 1:
        return rating(game, state)
    placer = game.to_move(state)[0]
    values = {
        action: position_value(game, game.after(state, placer, action), depth - 1)
        for action in game.legal_actions(state, placer)
    }
    if game.players == 2:
        return min(values.values())
    return sum(probability * values[action] for action, probability in game.outcomes(state).items())


def position_value(game, state, depth):
    slides = game.legal_actions(state, 0)
    return max(
        (afterstate_value(game, game.after(state, 0, slide), depth) for slide in slides), default=STUCK
    )


def values(game, spec, state, player=0):
    return {c.action: c.value for c in make_agent(game, spec).decide(state, player, 0).candidates}


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("position", POSITIONS)
@pytest.mark.parametrize("tiles", ["random", "placed"])
def test_the_graph_search_gives_the_textbook_values(tiles, position, depth):
    game = make_game(f"2048:tiles={tiles}")
    state = game.from_text(position)
    expected = {
        a: afterstate_value(game, game.after(state, 0, a), depth) for a in game.legal_actions(state, 0)
    }
    assert values(game, f"expectimax:depth={depth},cutoff=0", state) == pytest.approx(expected)


@pytest.mark.parametrize("position", POSITIONS)
def test_the_placer_values_a_tile_by_the_sliders_best_reply(position):
    game = make_game("2048:tiles=placed")
    state = game.from_text(f"next: tile\n{position}")
    expected = {a: -position_value(game, game.after(state, 1, a), 2) for a in game.legal_actions(state, 1)}
    assert values(game, "expectimax:depth=2", state, player=1) == pytest.approx(expected)


@pytest.mark.parametrize("nodes", [100, 1000, 30_000])
def test_a_search_stays_within_its_budget_and_uses_it(nodes):
    game = make_game("2048")
    decision = make_agent(game, f"expectimax:depth=12,cutoff=0,nodes={nodes}").decide(
        game.from_text(POSITIONS[0]), 0, 0
    )
    assert nodes / 100 < decision.nodes <= nodes


@pytest.mark.parametrize(
    ("huge", "smaller"),
    [
        ("32768 16384 4096 2", "16384 8192 4096 2"),
        ("32768 32768 8 2", "16384 16384 8 2"),
        ("131072 65536 32768 2", "16384 8192 4096 2"),
    ],
)
def test_huge_tiles_are_searched_as_smaller_ones_and_it_says_so(huge, smaller):
    game = make_game("2048")
    board = functools.partial("{} / 4 8 16 32 / . 2 4 64 / . . 2 2".format)
    assert values(game, "ntuple:depth=2", game.from_text(board(huge))) == values(
        game, "ntuple:depth=2", game.from_text(board(smaller))
    )
    assert "smaller" in make_agent(game, "ntuple").decide(game.from_text(board(huge)), 0, 0).note


def test_a_value_that_was_not_searched_says_so():
    game = make_game("2048")
    state = game.from_text(POSITIONS[2])
    first_looks = values(game, "ntuple", state)
    second_best = sorted(first_looks.values())[-2]
    margin = max(first_looks.values()) - second_best + 1
    decision = make_agent(game, f"ntuple:depth=3,margin={margin}").decide(state, 0, 0)
    marked = {c.action: c.value for c in decision.candidates if c.caveat}
    assert marked == {action: value for action, value in first_looks.items() if value < second_best} != {}


def test_a_network_values_a_board_and_its_reflections_alike():
    game = make_game("2048")
    rows = [row.split() for row in POSITIONS[2].split("/")]
    turned = [np.rot90(grid, turns) for grid in (np.array(rows), np.array(rows).T) for turns in range(4)]
    found = [
        sorted(values(game, "ntuple", game.from_text("\n".join(map(" ".join, grid)))).values())
        for grid in turned
    ]
    assert all(each == found[0] for each in found)


def test_a_patchs_term_depends_on_just_the_cells_that_it_lights():
    game = make_game("2048")
    agent = make_agent(game, "ntuple")

    def terms_after_left(position):
        candidates = agent.decide(game.from_text(position), 0, 0).candidates
        return [term for term in next(c for c in candidates if c.action == 3).terms if term.cells]

    before = terms_after_left("512 256 64 4 / 8 16 32 2 / 4 2 4 8 / . 2 4 2")
    after = terms_after_left("512 256 64 4 / 8 16 4 2 / 4 2 4 8 / . 2 4 2")  # cell 6 differs
    assert len({term.name for term in before}) == 32
    changed = [old for old, new in zip(before, after, strict=True) if old.value != new.value]
    assert changed
    assert all(6 in term.cells for term in changed)


def test_uct_places_the_tile_that_ends_the_game():
    game = make_game("2048:tiles=placed")
    state = game.from_text("next: tile\n2 4 2 4 / 4 2 4 2 / 8 16 32 8 / 16 8 2 .")
    assert game.label(1, make_agent(game, "uct").choose(state, 1, 0)) == "4 at d1"


def test_uct_outplays_greedy():
    game = make_game("2048")

    def total(spec):
        states = [game.new_state(seed) for seed in range(5)]
        for state in states:
            make_agent(game, spec).play(state, [0], 0, 10_000)
        return sum(game.stats(state)["score"] for state in states)

    assert total("uct:simulations=40") > 3 * total("greedy")


def test_the_champion_fights_on_where_its_network_rates_a_crowded_board_below_being_stuck():
    game = make_game("2048:start=crowded,crowd=4")
    greedy, champion = make_agent(game, "greedy"), make_agent(game, "champion")
    rescued = 0
    for seed in range(20):
        lasted, state = len(greedy.play(game.new_state(seed), [0], seed, 10_000)), game.new_state(seed)
        greedy.play(state, [0], seed, max(lasted - 6, 0))
        rescued += len(champion.play(state, [0], seed, 20)) == 20
    assert rescued >= 14
