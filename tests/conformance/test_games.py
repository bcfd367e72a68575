"""What shared code assumes of every game."""

import json
from collections import Counter

import numba
import numpy as np
import pytest
from scipy import stats

from qcade.engine import rules
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

from .subjects import each_game, random_walk, sample_moves, sample_states, spread, with_other_future

pytestmark = each_game


@numba.njit
def sample_chance(state, tables):
    return rules.sample_chance(state, tables)


def but_for_rng(state):
    copy = state.copy()
    copy["rng"] = 0
    return copy


def test_a_seed_and_the_actions_fix_the_whole_game(game):
    assert list(random_walk(game, 7)) == list(random_walk(game, 7))


def test_each_seed_has_its_own_future(game):
    assert len({game.new_state(seed)["rng"].tobytes() for seed in range(100)}) == 100


def test_step_takes_exactly_the_actions_in_the_mask(game):
    for state in spread(list(sample_states(game)), 60):
        for player in range(game.players):
            mask = game.legal_mask(state, player)
            illegal = np.flatnonzero(~mask)
            for action in [*np.flatnonzero(mask), *(spread(illegal, 50) if len(illegal) else [])]:
                trial, legal = state.copy(), mask[action]
                if legal:
                    game.step(trial, player, action)
                    assert CHANCE not in game.to_move(trial)
                else:
                    with pytest.raises(InputError):
                        game.step(trial, player, action)
                assert (trial != state) == legal


def test_a_player_has_a_legal_action_exactly_when_it_is_their_turn(game):
    for state in sample_states(game):
        movers = [player for player in (CHANCE, *range(game.players)) if game.legal_actions(state, player)]
        assert movers == game.to_move(state)
        assert game.is_over(state) == (not movers)


def test_a_mask_and_an_observation_are_written_whole(game):
    """The envs hand the kernels memory that holds the last step's values, or anything at all."""
    for state in spread(list(sample_states(game)), 60):
        for player in range(game.players):
            mask = np.ones(game.action_count(player), np.bool_)
            rules.mark_legal_from_python(state, game.tables, player, mask)
            assert np.array_equal(mask, game.legal_mask(state, player))
            observations = [np.full(game.observation.shape, fill, game.observation.dtype) for fill in (0, 1)]
            for observation in observations:
                rules.observe_from_python(state, game.tables, player, observation)
            assert np.array_equal(*observations)


def test_only_chance_reads_the_rng(game):
    for before, player, action, _ in sample_moves(game):
        after = game.after(before, player, action)
        assert np.array_equal(after["rng"], before["rng"])
        assert but_for_rng(after) == but_for_rng(game.after(with_other_future(before), player, action))


def test_outcomes_are_the_legal_actions_of_chance_and_sum_to_one(game):
    for state in sample_states(game):
        outcomes = game.outcomes(state)
        assert list(outcomes) == game.legal_actions(state, CHANCE)
        assert sum(outcomes.values()) == pytest.approx(1 if game.to_move(state) == [CHANCE] else 0)


def test_sampling_agrees_with_the_listed_outcomes(game):
    draws = 20_000
    states = [state for state in sample_states(game) if len(game.outcomes(state)) > 1]
    if not states:
        pytest.skip("chance has no choice under these options")
    for state in spread(states, 6):
        listed, dice = game.outcomes(state), state.copy()
        sampled = Counter(sample_chance(dice, game.tables) for _ in range(draws))
        assert sampled.keys() <= listed.keys()
        expected = [draws * probability for probability in listed.values()]
        assert stats.chisquare([sampled[action] for action in listed], expected).pvalue > 1e-5


def test_position_text_holds_everything_but_the_rng(game):
    for state in sample_states(game):
        text = game.to_text(state)
        assert but_for_rng(game.from_text(text)) == but_for_rng(state)
        assert game.to_text(with_other_future(state)) == text


def test_position_text_survives_an_editor(game):
    text = game.to_text(game.new_state(0))
    edited = "\ufeff\r\n" + text.replace("\n", "  \r\n") + "\r\n"
    assert game.from_text(edited) == game.from_text(text)


def test_one_player_can_take_over_from_any_position(game):
    solo = make_game(game.solo_spec)
    assert solo.players == 1
    for state in spread(list(sample_states(game)), 30):
        assert solo.to_move(solo.new_state(1, game.to_text(state))) in ([0], [])


def test_nothing_that_a_player_is_shown_depends_on_the_real_future(game):
    for state, player, _, _ in spread(sample_moves(game), 30):
        other = with_other_future(state)
        assert game.concealed(state, player, 5) == game.concealed(other, player, 5)
        assert np.array_equal(game.observe(state, player), game.observe(other, player))
        assert game.view(state) == game.view(other)


def test_an_agent_that_shares_the_games_seed_does_not_share_its_dice(game):
    state = game.new_state(5, game.to_text(game.new_state(0)))
    for player in range(game.players):
        assert not np.isin(game.concealed(state, player, 5)["rng"], state["rng"]).any()


def test_views_events_and_stats_survive_json(game):
    for before, player, action, after in sample_moves(game):
        sent = [
            game.view(after),
            game.events(before, player, action, after),
            game.stats(after),
            game.won(after),
        ]
        assert json.loads(json.dumps(sent, allow_nan=False)) == sent


def test_observations_keep_their_declared_bounds(game):
    for state in sample_states(game):
        for player in range(game.players):
            observation = game.observe(state, player)
            assert game.observation.low <= observation.min() <= observation.max() <= game.observation.high


def test_each_action_has_a_label_of_its_own(game):
    for player in (CHANCE, *range(game.players)):
        labels = [game.label(player, action) for action in range(game.action_count(player))]
        assert len(set(filter(None, labels))) == len(labels)


def test_pictures_are_rgb_of_one_size_and_show_the_move(game):
    before, after = next((b, a) for b, _, _, a in sample_moves(game) if a["moves"] > b["moves"])
    first, second = game.picture(before), game.picture(after)
    assert (first.ndim, first.shape[-1], first.dtype) == (3, 3, np.uint8)
    assert first.shape == second.shape
    assert not np.array_equal(first, second)


def test_the_spec_names_this_game_again(game):
    assert make_game(game.spec).options == game.options
    assert make_game(game.options.spec(game.name, resolved=True)).options == game.options


def test_contests_measure_stats_that_the_game_has(game):
    for contest in game.contests:
        played = make_game(contest.game)
        assert {*contest.measures, contest.lead} <= played.stats(played.new_state(0)).keys()
