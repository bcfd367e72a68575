"""Snake as an MDP, against a second listing of the game and linear algebra."""

import numpy as np
import pytest
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import spsolve

from qcade.agents.plan.value_iteration import ValueIteration
from qcade.agents.snake.exact import model_of
from qcade.agents.snake.qlearning import SnakeQTraining
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

DISCOUNT = 0.9


def list_game(game, starts):
    """Through the game's Python face. Returns its positions, the odds of the next, and each move's reward."""
    states, numbers, odds, rewards = [], {}, [], []

    def number(state):
        view = game.view(state)
        key = tuple(view["snakes"][0]["body"]), view["snakes"][0]["heading"], view["fruit"]
        if key not in numbers:
            numbers[key] = len(states)
            states.append(state)
        return numbers[key]

    for start in starts:
        number(start)
    for state in states:
        for action in game.legal_actions(state, 0):
            after = game.after(state, 0, action)
            luck = [
                (game.after(after, CHANCE, cell), chance) for cell, chance in game.outcomes(after).items()
            ]
            for following, chance in [] if game.is_over(after) else luck or [(after, 1)]:
                odds.append((chance, len(rewards), number(following)))
            crashed = game.is_over(after) and not game.won(after)
            rewards.append(-1000 if crashed else 50 if after["eaten"] > state["eaten"] else -10)
    chances, *places = zip(*odds, strict=True)
    return states, csr_array((chances, places), (len(rewards), len(states))), np.array(rewards, float)


@pytest.mark.parametrize("rules", ["maze=5/1##2/5/5,grow=false", "width=3,height=3,length=1"])
def test_value_iteration_agrees_with_an_exact_linear_solve(rules):
    game = make_game(f"snake:{rules}")
    model, starts = model_of(game, SnakeQTraining(discount=DISCOUNT))
    planner = ValueIteration(model.mdp)
    planner.solve()

    states, odds, rewards = list_game(game, model.states[:starts])
    rows = [model.find(state) for state in states]
    assert sorted(rows) == list(range(model.mdp.end))
    assert set(rows[:starts]) == {model.find(game.new_state(seed)) for seed in range(300)}

    def q_values(values):
        return (rewards + DISCOUNT * odds @ values).reshape(-1, 3)

    taken = 3 * np.arange(len(states)) + q_values(planner.values[rows]).argmax(axis=1)
    exact = spsolve(eye_array(len(states), format="csr") - DISCOUNT * odds[taken], rewards[taken])
    assert planner.values[rows] == pytest.approx(exact, abs=1e-4)
    assert q_values(exact).max(axis=1) == pytest.approx(exact, abs=1e-6)  # no move improves on that policy


@pytest.mark.parametrize("rules", ["width=6,height=5", "width=4,height=4,bonus=true"])
def test_a_game_that_the_keys_cannot_hold_is_refused(rules):
    with pytest.raises(InputError, match="only plain Snake on up to 25 cells"):
        model_of(make_game(f"snake:{rules}"), SnakeQTraining())
