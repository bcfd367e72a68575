"""Every game as a Gymnasium env, held to Gymnasium's own checker and vectoriser."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import qcade.engine.envs  # noqa: F401
from qcade.agents.turn import Turn
from qcade.engine.envs.vector import GameVectorEnv
from qcade.engine.registry import ARCADE_GAMES, GAMES, game_type, make_game

from .subjects import each_game, each_solo_game, random_walk


def settings_of(game):
    opponent = {"opponent": "random"} if game.players > 1 else {}
    return {"id": GAMES[game.name].env_id, **game.options.model_dump(), **opponent}


@each_game
def test_gymnasiums_checker_has_no_complaint(game):
    env = gymnasium.make(**settings_of(game))
    check_env(env.unwrapped)  # it also warns, which fails a test here
    assert env.spec.max_episode_steps == game.step_limit


@pytest.mark.parametrize("name", ARCADE_GAMES)
@pytest.mark.parametrize("kind", ["solo", "race", "duel"])
def test_a_format_shows_a_learner_what_it_will_see_as_a_bot(name, kind):
    env = gymnasium.make(GAMES[name].env_id, format=kind, opponent="random" if kind == "duel" else None)
    game = make_game({contest.name: contest.game for contest in game_type(name).contests}.get(kind, name))
    assert env.unwrapped.game.spec == game.spec
    observation, info = env.reset(seed=4)
    env.action_space.seed(4)
    for _ in range(30):
        sent = game.to_text(game.concealed(env.unwrapped.state, 0, 0))
        turn = Turn(game, game.from_text(sent), 0)
        assert np.array_equal(turn.observation, observation)
        assert turn.legal_actions == info["action_mask"].nonzero()[0].tolist()
        observation, _, terminated, _, info = env.step(env.action_space.sample(info["action_mask"]))
        if terminated:
            break


def test_an_option_overrides_its_formats_and_an_unknown_format_is_refused():
    envs = gymnasium.make_vec("qcade/Match3-v0", 2, format="race", moves=9)
    assert envs.unwrapped.game.spec == "match3:level=arena,moves=9"
    with pytest.raises(ValueError, match="unknown format 'rase'; choose from: solo, race, duel"):
        gymnasium.make("qcade/2048-v0", format="rase")


@each_solo_game
def test_a_seeded_episode_is_the_game_of_that_seed(game):
    env = gymnasium.make(**settings_of(game))
    observation, info = env.reset(seed=4)
    for before, player, action, after in random_walk(game, 4):
        assert np.array_equal(observation, game.observe(before, player))
        assert np.array_equal(info["action_mask"], game.legal_mask(before, player))
        observation, reward, terminated, _, info = env.step(action)
        assert reward == after["scores"][player] - before["scores"][player]
        assert terminated == game.is_over(after)


@each_solo_game
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("limit", [7, 140])
def test_the_compiled_batch_plays_as_gymnasiums_batch_of_single_envs(game, mode, limit):
    settings = settings_of(game) | {"num_envs": 4, "max_episode_steps": limit, "render_mode": "ansi"}
    ours = gymnasium.make_vec(**settings, autoreset_mode=mode)
    theirs = gymnasium.make_vec(**settings, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    assert isinstance(ours, GameVectorEnv)
    assert ours.metadata == theirs.metadata
    assert (ours.action_space, ours.observation_space) == (theirs.action_space, theirs.observation_space)

    def on_both(call):
        result, expected = call(ours), call(theirs)
        assert data_equivalence(result, expected, exact=True), (result, expected)
        return result

    ours.action_space.seed(0)
    dice = np.random.default_rng(0)
    for seed in (10, None, [3, None, 3, 8]):
        on_both(lambda batch, seed=seed: batch.reset(seed=seed))
        for _ in range(2 * limit + 2):
            # Among thousands of actions, one drawn blindly is almost never legal.
            blind, legal = ours.action_space.sample(), ours.action_space.sample(tuple(ours.action_masks()))
            actions = np.where(dice.random(4) < 0.25, blind, legal)
            _, _, terminated, truncated, _ = on_both(lambda batch, actions=actions: batch.step(actions))
            ended = terminated | truncated
            if mode is AutoresetMode.DISABLED and ended.any():
                on_both(lambda batch, ended=ended: batch.reset(options={"reset_mask": ended}))
        on_both(lambda batch: batch.render())
