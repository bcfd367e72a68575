"""The planners, against the textbook and against linear algebra on rules that are written out again here."""

import itertools
import random

import numpy as np
import pytest
from scipy.optimize import linprog

from qcade.agents.gridworld.planning import model_of
from qcade.agents.pacman.qlearning import WholePosition
from qcade.agents.plan.mdp import q_values
from qcade.agents.plan.methods import PLANNERS
from qcade.agents.plan.model import build_model
from qcade.agents.roster import make_agent
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

from .corridors import corridor

each_method = pytest.mark.parametrize("method", PLANNERS)
TEXTBOOK = [0.6450, 0.7444, 0.8478, 1, 0.5663, 0.5719, -1, 0.4907, 0.4308, 0.4755, 0.2773]
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def started(method, options=""):
    return PLANNERS[method](model_of(make_game(f"gridworld:{options}")).mdp)


def solved(method, options=""):
    planner = started(method, options)
    planner.solve()
    return planner


def random_grid(dice):
    width, height = dice.randint(1, 8), dice.randint(1, 8)
    marks = dice.choices([".", "#", "1", "-1", "7.5", "-20"], [14, 4, 1, 1, 1, 1], k=width * height)
    marks[dice.randrange(len(marks))] = "S"
    return [marks[first : first + width] for first in range(0, len(marks), width)]


def matrices(rows, noise, living):
    """Chances as states × actions × states, and rewards. Every action of an exit is its one action."""
    cells = [(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"]
    chances, rewards = np.zeros((len(cells), 4, len(cells))), np.full((len(cells), 4), float(living))
    for (state, (y, x)), action in itertools.product(enumerate(cells), range(4)):
        if rows[y][x] not in ".S":
            rewards[state] = float(rows[y][x])
            continue
        for turn, chance in ((0, 1 - noise), (1, noise / 2), (3, noise / 2)):
            down, across = STEPS[(action + turn) % 4]
            target = (y + down, x + across)
            chances[state, action, cells.index(target) if target in cells else state] += chance
    return chances, rewards


def can_idle(chances, rewards):
    """The states from which free moves can go on for ever."""
    idle = np.ones(len(rewards), bool)
    for _ in rewards:
        idle = ((chances @ idle > 1 - 1e-9) & (rewards == 0)).any(axis=1)
    return idle


def least_fixed_point(chances, rewards, discount):
    """The optimal values, by linear programming, or None where they are not finite."""
    states = len(rewards)
    slopes = (discount * chances - np.eye(states)[:, None]).reshape(-1, states)
    floors = [(0 if idle else None, None) for idle in can_idle(chances, rewards)]
    return linprog(np.ones(states), slopes, -rewards.ravel(), bounds=floors).x


def worth_of(policy, chances, rewards, discount):
    """By a linear solve. A state from which the policy never meets a reward is worth nothing."""
    taken = np.arange(len(policy)), np.minimum(policy, 3)
    moves, pay = chances[taken], rewards[taken]
    matters = pay != 0
    for _ in pay:
        matters |= moves @ matters > 0
    return np.linalg.solve(np.eye(len(pay)) - discount * moves * matters[:, None], pay)


@each_method
def test_the_textbook_grid_has_the_textbook_values(method):
    planner = solved(method)
    assert planner.values[:-1] == pytest.approx(TEXTBOOK, abs=5e-5)
    assert "".join("↑→↓←*"[column] for column in planner.policy()) == "→→→*↑↑*↑←↑←"


@pytest.mark.parametrize("discount", [0, 0.5, 0.9, 0.99, 1])
def test_random_grids_agree_with_linear_algebra_or_have_no_finite_answer(discount):
    dice, finite = random.Random(discount), 0
    for _ in range(40):
        rows, noise = random_grid(dice), dice.choice([0, 0.2, 0.5, 1])
        living = dice.choice([0, 0, -0.04, -2, 0.3])
        grid = "/".join(map(" ".join, rows))
        options = f"grid={grid},noise={noise},discount={discount},living_reward={living}"
        rules = *matrices(rows, noise, living), discount
        exact = least_fixed_point(*rules)
        if exact is None:
            with pytest.raises(InputError, match="no finite answer"):
                started("value", options)
            continue
        finite += 1
        for method in PLANNERS:
            planner = solved(method, options)
            assert planner.values[:-1] == pytest.approx(exact, abs=1e-4), (method, options)
            assert worth_of(planner.policy(), *rules) == pytest.approx(exact, abs=1e-4), (method, options)
    assert 20 <= finite < 40 if discount == 1 else finite == 40


@each_method
def test_without_a_discount_a_gamble_that_ends_in_a_trap_is_not_overrated(method):
    """From zero, a +1 is counted before a later −9 arrives, and waiting would then keep that value."""
    grid = "S . 1 ./. -9 -9 ./1 . . -9/# . . #"
    exact = least_fixed_point(*matrices([row.split() for row in grid.split("/")], 0.5, 0), 1)
    assert solved(method, f"grid={grid},noise=0.5,discount=1").values[:-1] == pytest.approx(exact, abs=1e-6)


@each_method
def test_one_huge_exit_does_not_blur_the_other_values(method):
    grid = ". . . 1/. # . -100000/S . . ."
    exact = least_fixed_point(*matrices([row.split() for row in grid.split("/")], 0.2, 0), 0.9)
    assert solved(method, f"grid={grid}").values[:-1] == pytest.approx(exact, abs=2e-5, rel=0)


@each_method
def test_a_positive_living_reward_is_finite_where_no_robot_can_stay_out_of_the_exits(method):
    planner = solved(method, "grid=0 S 0,discount=1,living_reward=1")
    assert planner.values[1] == pytest.approx(5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("living_reward=0.1", "row 1, column 1 can avoid every exit"),
        ("living_reward=-0.1,grid=S 1 # .", "row 1, column 4 can never reach an exit"),
    ],
)
def test_no_finite_answer_is_explained_by_a_cell(options, cause):
    with pytest.raises(InputError, match=cause):
        started("value", f"discount=1,{options}")


@each_method
def test_values_that_settle_too_slowly_are_given_up_on(method):
    with pytest.raises(InputError, match="still changing after 50,000 backups"):
        started(method, "discount=0.9999999,living_reward=1").solve(50_000)


@each_method
def test_stopping_after_each_backup_changes_nothing(method):
    whole, stepped = solved(method, "grid=maze"), started(method, "grid=maze")
    while not stepped.done:
        before, state = stepped.values.copy(), stepped.next_state
        stepped.advance(1)
        assert set(np.flatnonzero(stepped.values != before)) <= {state}
    assert (stepped.backups, stepped.values.tolist()) == (whole.backups, whole.values.tolist())


def test_three_sweeps_of_value_iteration_look_three_moves_ahead():
    planner = started("value")
    planner.advance(3 * 11)
    assert planner.values[:6] == pytest.approx([0, 0.5184, 0.7848, 1, 0, 0.4284])


def test_sweeping_always_backs_up_the_largest_bellman_error():
    planner = started("sweeping", "grid=maze,living_reward=-0.1")
    while not planner.done:
        errors = np.abs(q_values(planner.mdp, planner.values).max(axis=1) - planner.values[:-1])
        assert errors[planner.next_state] == pytest.approx(errors.max(), rel=1e-8, abs=1e-14)
        planner.advance(1)


def test_a_model_grows_from_the_start_to_hold_every_state_that_can_follow():
    game = make_game(
        "gridworld:grid=" + "/".join([". " * 12] * 11 + ["S " + ". " * 7 + "1 # # #"]) + "/" + "# " * 11 + "."
    )
    whole = model_of(game)
    grown = build_model(game, whole.senses._replace(states=0), np.array([game.new_state(0)]), 0.9)
    assert grown.mdp.end == whole.mdp.end - 1  # but for the sealed corner
    planners = [PLANNERS["value"](model.mdp) for model in (whole, grown)]
    for planner in planners:
        planner.solve()
    assert planners[1].values[:-1] == pytest.approx(planners[0].values[list(map(whole.find, grown.states))])


def test_a_model_follows_chance_through_several_turns_in_a_row():
    game = corridor("P._G__G_")  # each ghost's move is a turn of chance
    start = game.new_state(0)
    model = build_model(game, WholePosition(), np.array([start]), 0.9)

    def settled(state, chance):
        for luck, share in game.outcomes(state).items():
            yield from settled(game.after(state, CHANCE, luck), chance * share)
        if not game.outcomes(state):
            yield model.find(state), chance

    mdp, stop = model.mdp, 4
    span = slice(*mdp.first[stop : stop + 2])
    expected = list(settled(game.after(start, 0, stop), 1))
    assert len(expected) == 4
    assert list(zip(mdp.targets[span], mdp.chances[span], strict=True)) == expected


def test_the_champion_heads_for_the_exit_even_where_every_move_is_worth_the_same():
    game = make_game("gridworld:grid=. . . ./. # # ./S # 1 .,noise=0,discount=1")
    state = game.new_state(0)
    assert len(make_agent(game, "champion").play(state, [0], 0, 100)) == 9
    assert game.won(state)
