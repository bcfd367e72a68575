"""What a game must bring for the arena: contests, a challenge, an examiner and a board in the browser."""

import re

import pytest

from qcade.agents.roster import make_visitors_agent, roster
from qcade.engine.cache import ROOT
from qcade.engine.registry import GAMES, game_type, make_game
from qcade.server.bots.formats import ARCADE_GAMES, KINDS, TOP_RUNG
from qcade.server.challenges.formats import FORMATS
from qcade.server.review.examiner import examiner_for

from .subjects import specs_of

each_arcade_game = pytest.mark.parametrize("name", ARCADE_GAMES)


@each_arcade_game
def test_it_has_a_race_and_a_duel_with_a_full_ladder_each(name):
    rungs = {contest.name: len(roster(name).ladders[contest.name]) for contest in game_type(name).contests}
    assert rungs == {kind: TOP_RUNG for kind in KINDS if kind != "solo"}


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
