"""What every learner on the Train page must do."""

import numpy as np
import pytest

from qcade.agents.learn.learner import DivergedError
from qcade.agents.learn.run import Run
from qcade.agents.roster import make_agent, make_learner, roster
from qcade.engine.errors import InputError
from qcade.engine.registry import ARCADE_GAMES, make_game
from qcade.server.training.offers import offers

OFFERS = [offer for name in ARCADE_GAMES for offer in offers(name).values()]
every_offer = pytest.mark.parametrize("offer", OFFERS, ids=lambda o: f"{o.game_name}-{o.learner.name}")


def new_run(offer, folder):
    return Run(make_learner(make_game(offer.showcase.game), offer.showcase.learner, 1), folder, 0)


@pytest.mark.parametrize("name", ARCADE_GAMES)
def test_every_learner_is_on_offer(name):
    assert set(offers(name)) == {learner.name for learner in roster(name).learners}


@every_offer
def test_its_first_checkpoint_plays_and_its_live_options_change(offer, tmp_path):
    assert offer.options({}) == offer.defaults
    with new_run(offer, tmp_path) as run:
        number, weights = run.checkpoint()
        assert (number, list(weights.parent.iterdir())) == (0, [weights])
        races = [c.game for c in run.learner.game.contests if c.name == "race" and offer.showcase.races]
        for game in map(make_game, [offer.showcase.game, *races]):
            agent, state = make_agent(game, f"{offer.learner.name}:weights={weights}"), game.new_state(0)
            assert agent.decide(state, 0, 0).action in game.legal_actions(state, 0)

        live = {key: rule["minimum"] for key, rule in offer.rules.items() if rule["live"]}
        assert live.keys() >= {"rate", "exploration"} & offer.learner.options_type.model_fields.keys()
        assert {change.option: change.value for change in run.adjust(live)} == live != {}
        assert next(run.train(1)).steps > 0


@every_offer
def test_a_visitor_names_no_file_and_no_device(offer):
    for key, value in offer.defaults:
        for text in ("../runs/first", "cuda") if isinstance(value, str) else ():
            with pytest.raises(InputError):
                offer.options({key: text})


def test_a_default_that_depends_on_a_visitors_choice_follows_it():
    offer = offers("match3")["ppo"]
    assert (offer.options({}).units, offer.options({"network": "paper"}).units) == (32, 128)


def test_2048s_rate_takes_effect_at_once(tmp_path):
    def first_change(rate):
        with new_run(offers("2048")["ntuple"], tmp_path / str(rate)) as run:
            assert not run.learner._network.weights.any()
            run.adjust({"rate": rate})
            next(run.train(1))
            return np.abs(run.learner._network.weights).sum()

    assert first_change(0.001) < first_change(1) / 100


@pytest.mark.parametrize(
    ("game", "name", "spoil"),
    [
        ("2048", "ntuple", lambda learner: learner._network.weights.fill(np.nan)),
        ("tetris", "cem", lambda learner: learner._cloud.covariance.fill(-1e6)),
        ("tetris", "lspi", lambda learner: learner._best.fill(np.inf)),
    ],
)
def test_numbers_that_run_away_stop_the_run(game, name, spoil, tmp_path):
    with new_run(offers(game)[name], tmp_path) as run, np.errstate(invalid="ignore"):
        spoil(run.learner)
        with pytest.raises(DivergedError):
            list(run.train(60))
    assert not list(tmp_path.glob("*.safetensors"))
