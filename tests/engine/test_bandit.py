"""The bandits' rules: the luck that players share, and the odds that they may not see."""

import gymnasium
import pytest

import qcade.engine.envs  # noqa: F401
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

HIDDEN = make_game("bandit:odds=hidden")


def pay_by_arm(game, seed, arms):
    state, paid = game.new_state(seed), {}
    for arm in arms:
        before = int(state["scores"][0])
        game.step(state, 0, arm)
        paid.setdefault(arm, []).append(int(state["scores"][0]) - before)
    return paid


def test_the_double_bandit_pays_a_sure_one_or_two_three_times_in_four():
    paid = pay_by_arm(make_game("bandit:pulls=4000"), 0, [0, 1] * 2000)
    assert (set(paid[0]), set(paid[1])) == ({1}, {0, 2})
    assert paid[1].count(2) / 2000 == pytest.approx(0.75, abs=0.03)


def test_an_arms_nth_pull_pays_the_same_whatever_is_pulled_between():
    game = make_game("bandit:machines=random")
    in_turn = [0, 1, 2, 3, 4] * 20
    assert (
        pay_by_arm(game, 3, in_turn) == pay_by_arm(game, 3, sorted(in_turn)) != pay_by_arm(game, 4, in_turn)
    )


def test_random_odds_are_anything_from_1_to_99_percent():
    game = make_game("bandit:machines=random,arms=10")
    assert {odds for seed in range(200) for odds in game.new_state(seed)["odds"]} == set(range(1, 100))


def test_hidden_odds_leave_no_trace_in_what_a_player_gets():
    one, other = (HIDDEN.new_state(0, f"1: {odds}% 2/3\n2: {100 - odds}% 1/4") for odds in (10, 90))
    assert HIDDEN.concealed(one, 0, 7) == HIDDEN.concealed(other, 0, 7)
    assert HIDDEN.view(one) == HIDDEN.view(other)
    assert (HIDDEN.picture(one) == HIDDEN.picture(other)).all()
    assert HIDDEN.to_text(HIDDEN.concealed(one, 0, 7)) == "1: ? 2/3\n2: ? 1/4"


def test_an_imagined_pull_pays_as_the_record_suggests():
    seen = HIDDEN.concealed(HIDDEN.new_state(0, "1: 100% 0/0\n2: 75% 1/8"), 0, 0)
    assert HIDDEN.outcomes(HIDDEN.after(seen, 0, 0)) == {0: 0.5, 1: 0.5}
    assert HIDDEN.outcomes(HIDDEN.after(seen, 0, 1)) == pytest.approx({0: 0.8, 1: 0.2})


@pytest.mark.parametrize(("odds", "shown"), [("known", [100, 75]), ("hidden", [-1, -1])])
def test_the_env_shows_prize_odds_pulls_and_wins_and_ends_with_the_last_pull(odds, shown):
    env = gymnasium.make("qcade/Bandit-v0", odds=odds, pulls=2)
    env.reset(seed=0)
    assert env.step(0)[1:3] == (1, False)
    observation, _, terminated, truncated, _ = env.step(0)
    assert observation.tolist() == [[1, shown[0], 2, 2], [2, shown[1], 0, 0]]
    assert (terminated, truncated) == (True, False)


@pytest.mark.parametrize(
    ("spec", "position", "cause"),
    [
        ("bandit:arms=3", None, "add machines=random"),
        ("bandit:machines=random,odds=known", None, "always hide"),
        ("bandit:machines=random,arms=11", None, "2 to 10"),
        ("bandit", "1: 100% 0/0", "no line for arm 2"),
        ("bandit", "1: 100% 0/0\n2: 50% 0/0", "line 2, column 4: this arm is known to pay 75%"),
        ("bandit", "1: 100% 3/2\n2: 75% 0/0", "more often than it is pulled"),
        ("bandit", "1: 100% 60/60\n2: 75% 0/60", "lasts 100 pulls, not 120"),
        ("bandit", "1: lucky\n2: 75% 0/0", "line 1, column 4: expected odds"),
        ("bandit", "cherries", "line 1, column 1: expected an arm"),
    ],
)
def test_bad_options_and_positions_are_refused_with_their_cause(spec, position, cause):
    with pytest.raises(InputError, match=cause):
        make_game(spec).new_state(0, position)
