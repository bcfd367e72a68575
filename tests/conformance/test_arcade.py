"""What a game must bring for the arena: contests, a challenge, an examiner and a board in the browser."""

import re

import pytest

from qcade.agents.roster import make_visitors_agent, roster
from qcade.engine.cache import ROOT
from qcade.engine.registry import ARCADE_GAMES, GAMES, game_type, make_game
from qcade.server.bots.formats import KINDS, TOP_RUNG
from qcade.server.challenges.formats import FORMATS
from qcade.server.matches.match import Match
from qcade.server.matches.pairing import Pairing
from qcade.server.matches.setup import person_seat
from qcade.server.review.examiner import examiner_for

from .subjects import VARIANTS, sample_states, specs_of

each_arcade_game = pytest.mark.parametrize("name", ARCADE_GAMES)


@each_arcade_game
def test_it_has_a_race_and_a_duel_with_a_full_ladder_each(name):
    rungs = {contest.name: len(roster(name).ladders[contest.name]) for contest in game_type(name).contests}
    assert rungs == {kind: TOP_RUNG for kind in KINDS if kind != "solo"}


@each_arcade_game
def test_a_person_can_sit_down_with_every_rung(name):
    """A match refuses terms that the game cannot meet, such as a measure that is not among its stats."""
    for contest in game_type(name).contests:
        for number in range(1, TOP_RUNG + 1):
            pairing = Pairing(name, contest.name, number)
            match = Match(pairing.setup(person_seat("ann"), pairing.ladder_seat(), rated=True))
            assert match.place_to_move(0) or match.place_to_move(1)


@each_arcade_game
def test_each_contest_has_a_clock(name):
    """Or a person who is losing could keep the other waiting for ever."""
    for contest in game_type(name).contests:
        game = make_game(contest.game)
        assert contest.turn_seconds or game.timing or game.beat(game.new_state(0)), "set turn_seconds"


@pytest.mark.parametrize("spec", [game.spec for game in VARIANTS if game.players == 2])
def test_what_one_of_two_players_gains_the_other_loses(spec):
    """Searches rate a position by one player's score, and expect the other to make it small."""
    assert {state["scores"].sum() for state in sample_states(make_game(spec))} == {0}


@each_arcade_game
def test_its_challenge_is_for_one_player(name):
    assert name in FORMATS, f"engine/{GAMES[name].folder}/challenge.toml is missing"
    game = make_game(FORMATS[name].setup().game)
    assert (game.name, game.players) == (name, 1)


@each_arcade_game
def test_every_role_under_any_rules_has_an_examiner_that_a_visitor_may_ask(name):
    for game in map(make_game, specs_of(name)):
        for player in range(game.players):
            examiner = examiner_for(game, player)
            make_visitors_agent(game, examiner.agent)
            assert 0 < examiner.limits[0] < examiner.limits[1] < examiner.limits[2]


@each_arcade_game
def test_the_browser_can_load_it(name):
    registry = (ROOT / "static/js/games/registry.js").read_text()
    assert re.search(rf'\b{name}"?: \(\) => import\("\./{name}/index\.js"\)', registry)
