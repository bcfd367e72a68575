"""Pac-Man's champion in both seats, and the named opponents that are made from it."""

import itertools
import statistics

import pytest

from qcade.agents.roster import make_agent, roster
from qcade.engine.errors import InputError
from qcade.engine.pacman.board import HAUNTER, PACMAN
from qcade.engine.registry import make_game

from .corridors import corridor, first_moves, played

RISK = "risk of being cut off"
PURSUED = "rules=classroom,ghosts=directional"


def maze(*rows, options="rules=classroom"):
    return make_game(f"pacman:{options},maze={'/'.join(rows)}")


def terms_of(game, agent, state=None, player=PACMAN):
    decision = make_agent(game, agent).decide(game.new_state(0) if state is None else state, player, 0)
    return {
        game.label(player, c.action): {term.name: term.value for term in c.terms} for c in decision.candidates
    }


def mean_score(states):
    return statistics.mean(int(state["scores"][PACMAN]) for state in states)


def duel(game, pacman, ghost, seed):
    state, agents = game.new_state(seed), (make_agent(game, pacman), make_agent(game, ghost))
    while not game.is_over(state):
        for player, agent in enumerate(agents):
            agent.play(state, [player], seed, 1)
    return state


def test_it_clears_the_short_end_of_a_corridor_first():
    [state] = played(corridor("......P."), "champion", 1)
    assert state["moves"] == 1 + 1 + 6


@pytest.mark.parametrize("agent", ["champion", "champion:depth=2,width=1"])
def test_without_ghosts_it_tours_a_generated_maze_without_dithering(agent):
    game = make_game("pacman:rules=classroom,maze=random")
    for seed in range(3):
        state = game.new_state(seed)
        state["ghost_count"] = 0
        make_agent(game, agent).play(state, [PACMAN], seed, 2000)
        assert game.won(state)
        assert state["moves"] < 1.7 * state["in_all"]


def test_the_risk_of_a_dead_end_is_the_chance_that_the_ghost_follows_him_in():
    game = maze("%%%%%%%%", "%%%%%.%%", "%%%%%_%%", "%..P_1_%", "%%%%%%%%")
    risks = {
        move: terms[RISK] for move, terms in terms_of(game, "champion:foresight=1").items() if RISK in terms
    }
    assert risks == {"right": pytest.approx(-1500 / 3)}
    assert RISK in terms_of(game, "champion:foresight=5")["left"]


def test_a_directional_ghost_is_taken_to_follow_him_whichever_way_he_goes():
    game = maze("%%%%%%%%", "%%%%%.%%", "%%%%%_%%", "%..P_1_%", "%%%%%%%%", options=PURSUED)
    assert terms_of(game, "champion:foresight=1")["right"][RISK] == pytest.approx(-6000)
    assert make_agent(game, "champion").options.foresight == 20


def test_the_last_dot_and_a_capsule_are_ways_out():
    assert RISK in terms_of(corridor("..P__1"), "champion")["right"]
    assert RISK not in terms_of(corridor("._P__1"), "champion")["left"]
    assert RISK not in terms_of(corridor("..o_P__1"), "champion")["left"]


def test_it_keeps_a_capsule_while_the_ghost_is_far_and_takes_it_when_near():
    far = corridor("oP..........." + "_" * 31 + "1")
    assert first_moves(far, "champion") == {"right"}
    assert terms_of(far, "champion")["left"]["capsules used up"] < 0
    assert first_moves(corridor("oP..1.."), "champion") == {"left"}


def test_it_gives_up_waiting_for_a_ghost_that_cannot_come():
    game = corridor("o_P..%1_")
    assert all(map(game.won, played(game, "champion", 2)))


def test_it_wins_and_eats_nearly_every_ghost_in_the_classroom():
    game = make_game("pacman:rules=classroom,maze=gallery")
    states = played(game, "champion", 20)
    assert sum(map(game.won, states)) >= 19
    assert mean_score(states) > mean_score(played(game, "champion:hunts=false", 20)) + 400


@pytest.mark.parametrize("options", ["rules=classroom", "levels=1"])
def test_it_copes_with_an_open_hall_where_every_cell_is_a_junction(options):
    hall = ["%" * 14, "%1__________2%", *["%" + "_" * 12 + "%"] * 6, "%3_..oP___._4%", "%" * 14]
    game = maze(*hall, options=options)
    assert all(map(game.won, played(game, "champion:foresight=30,depth=64,width=1", 2)))


def test_it_clears_three_arcade_levels():
    game = make_game("pacman:maze=courtyard,levels=3")
    assert all(map(game.won, played(game, "champion", 4)))


def test_against_arcade_ghosts_its_route_is_a_walk_that_really_survives():
    game = make_game("pacman")
    agent, state = make_agent(game, "champion:hunts=false"), game.new_state(0)
    agent.play(state, [PACMAN], 0, 10)
    [route] = agent.decide(state, PACMAN, 0).candidates[0].overlays
    assert len(route.cells) == 31
    for here, there in itertools.pairwise(route.cells):
        game.step(state, PACMAN, game.tables["neighbours"][here].tolist().index(there))
    assert state["deaths"] == 0


def test_it_shows_the_cells_that_ghosts_reach_first_only_as_the_ghost_who_counts_them():
    game = maze("%%%%%%%%%%", "%.P_____1%", "%%%%%%%%%%", options="players=2")
    agent, start = make_agent(game, "champion"), game.new_state(0)
    [area] = agent.decide(start, HAUNTER, 0).overlays
    assert [cell - game.width for cell in area.cells] == [5, 6, 7, 8]
    assert agent.decide(start, PACMAN, 0).overlays == []


def test_it_overlooks_a_ghost_that_it_has_not_noticed():
    game = corridor("..P__1")
    assert RISK in terms_of(game, "champion:notice=3")["right"]
    assert RISK not in terms_of(game, "champion:notice=2")["right"]


@pytest.mark.parametrize(("scared", "way"), [(0, "left"), (40, "right")])
def test_its_ghost_closes_in_and_flees_when_scared(scared, way):
    game = corridor("..P___1______", rules="arcade", players=2)
    state = game.new_state(0)
    state["ghosts"][0]["scared"] = scared
    assert game.label(HAUNTER, make_agent(game, "champion").choose(state, HAUNTER, 0)) == way


def test_its_ghost_costs_pacman_more_than_a_plain_chaser_does():
    game = make_game("pacman:players=2,seconds=75")
    cunning, plain = (
        mean_score(duel(game, "champion", ghost, seed) for seed in range(8))
        for ghost in ("champion", "champion:squeeze=0,spoil=0")
    )
    assert cunning < plain


def test_each_rung_outscores_the_one_below_in_the_race():
    game = make_game("pacman:lives=0,seconds=90")
    scores = [mean_score(played(game, rung.agent, 8)) for rung in roster("pacman").ladders["race"]]
    assert scores == sorted(scores)


def test_a_rung_keeps_the_pace_of_its_game():
    for rung in itertools.chain(*roster("pacman").ladders.values()):
        assert rung.pace == 1 / make_game(rung.game).options.speed


def test_a_route_longer_than_it_can_hold_is_refused():
    with pytest.raises(InputError, match="depth"):
        make_agent(make_game("pacman"), "champion:depth=65")
