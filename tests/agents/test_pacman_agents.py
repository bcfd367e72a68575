"""Pac-Man's rules of thumb, as the reflex agent and the tree searches use them."""

import pytest

from qcade.agents.roster import make_agent
from qcade.engine.errors import InputError
from qcade.engine.pacman.board import HAUNTER
from qcade.engine.registry import make_game

from .corridors import corridor, first_moves, played


@pytest.mark.parametrize(
    ("row", "term", "with_it", "without_it"),
    [
        (".__P.G", "ghosts", {"left"}, {"right"}),
        ("___P__.", "food", {"right"}, {"left", "right", "stop"}),
        ("._P_o______G", "capsules", {"right"}, {"left"}),
    ],
)
def test_each_term_can_be_switched_off(row, term, with_it, without_it):
    assert first_moves(corridor(row), "reflex") == with_it
    assert first_moves(corridor(row), f"reflex:{term}=off") == without_it


def test_the_score_alone_takes_a_dot_that_is_next_door():
    assert first_moves(corridor("._P.."), "reflex:food=0") == {"right"}
    assert len(first_moves(corridor("._P.."), "reflex:food=0,score=0")) == 3


def test_a_switch_is_a_weight():
    game = corridor("P.")
    assert make_agent(game, "reflex:food=true,ghosts=false").spec == "reflex:ghosts=0.0"
    with pytest.raises(InputError, match="option food"):
        make_agent(game, "reflex:food=maybe")


def test_terms_name_their_options_and_light_their_cells():
    game = corridor("._P_o___G")
    terms = make_agent(game, "reflex:food=-3").decide(game.new_state(0), 0, 0).candidates[0].terms
    columns = {term.option: [cell % game.width for cell in term.cells] for term in terms}
    assert columns == {"ghosts": [9], "food": [1], "score": [], "capsules": [5]}
    assert next(term.weight for term in terms if term.option == "food") == -3


def test_a_search_shows_the_terms_of_the_position_that_it_expects():
    game = corridor("..P____G")
    best = make_agent(game, "minimax:depth=2").decide(game.new_state(0), 0, 0).candidates[0]
    assert best.rated_after == 3  # left, the ghost, left, and the game is won
    assert next(term.value for term in best.terms if term.option == "score") == 518


@pytest.mark.parametrize("agent", ["reflex", "minimax", "expectimax", "approx-q"])
def test_nobody_walks_into_a_ghost_or_shuns_the_last_dot_under_arcade_rules(agent):
    assert first_moves(corridor("._____PG.", "arcade"), agent) == {"left"}
    assert game_is_won_soon(corridor("___P.", "arcade", levels=1), agent)


def game_is_won_soon(game, agent):
    state = game.new_state(0)
    make_agent(game, agent).play(state, [0], 0, 12)
    return game.won(state)


@pytest.mark.parametrize("agent", ["reflex", "alphabeta", "approx-q"])
def test_a_steered_ghost_closes_in(agent):
    game = corridor(".____P___G_____", "arcade", players=2)
    assert first_moves(game, agent, HAUNTER) == {"left"}


@pytest.mark.parametrize("agent", ["reflex", "alphabeta", "expectimax"])
def test_it_plays_decently_under_both_sets_of_rules(agent):
    classroom, arcade = make_game("pacman:rules=classroom,maze=gallery"), make_game("pacman:levels=1")
    assert sum(map(classroom.won, played(classroom, agent, 20))) >= 14
    assert sum(map(arcade.won, played(arcade, agent, 10))) >= 4
