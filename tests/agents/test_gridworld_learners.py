"""Q-learning and SARSA, on grids where their difference shows."""

import numpy as np
import pytest

from qcade.agents.gridworld.planning import model_of
from qcade.agents.learn.tabular_table import find_row
from qcade.agents.plan.mdp import q_values
from qcade.agents.plan.value_iteration import ValueIteration
from qcade.agents.roster import make_agent, make_learner
from qcade.engine.grid import LEFT, RIGHT
from qcade.engine.registry import make_game

CLIFF = "gridworld:grid=cliff,noise=0,discount=1,living_reward=-1"


def started(game, learner):
    made = make_learner(make_game(game), learner, 1)
    made.start(0)
    return made


def learned(learner, cell):
    return learner.table.values[find_row(learner.table, learner.senses.first_key + cell)]


def test_q_learning_finds_the_planners_q_values_under_the_games_discount():
    learner = started(
        "gridworld:discount=0.8,living_reward=-0.04", "qlearning:exploration=1,half_life=0,rate_decay=0.8"
    )
    learner.practise(1_000_000)
    model = model_of(learner.game)
    planner = ValueIteration(model.mdp)
    planner.solve()
    exact = q_values(model.mdp, planner.values)
    found = np.array([learned(learner, cell) for cell in model.states["cell"]])
    assert found[np.isfinite(exact)] == pytest.approx(exact[np.isfinite(exact)], abs=0.03)


@pytest.mark.parametrize(("rule", "value"), [("qlearning", 0.9 * 0.9), ("sarsa", 0)])
def test_only_sarsa_is_marked_down_for_the_move_that_it_really_made_next(rule, value):
    learner = started("gridworld:grid=S . 1,noise=0", f"qlearning:rule={rule},rate_decay=0")
    for column in [RIGHT] * 6 + [RIGHT, LEFT]:
        learner.practise(1, column)
    assert learned(learner, 1)[RIGHT] == pytest.approx(0.9)
    assert learned(learner, 0)[RIGHT] == pytest.approx(value)


def test_sarsa_learns_the_same_however_its_run_is_cut_up():
    whole, pieces = started(CLIFF, "sarsa:half_life=0"), started(CLIFF, "sarsa:half_life=0")
    whole.practise(700)
    for _ in range(100):
        pieces.practise(7)
    assert np.array_equal(whole.table.values, pieces.table.values)


def test_q_learning_walks_the_cliffs_edge_while_sarsa_keeps_away_and_earns_more(tmp_path):
    moves, earnings = {}, {}
    for name in ("qlearning", "sarsa"):
        learner = started(CLIFF, f"{name}:half_life=0")
        learner.practise(200_000)
        learner.save(tmp_path)
        state = learner.game.new_state(0)
        moves[name] = len(make_agent(learner.game, f"{name}:weights={tmp_path}").play(state, [0], 0, 50))
        earnings[name] = learner.tally["score"] / learner.tally["games"]
        assert learner.game.won(state)
    assert moves["qlearning"] == 10 < moves["sarsa"]
    assert earnings["sarsa"] > earnings["qlearning"] + 5


def test_a_table_knows_nothing_of_another_grid():
    notes = [
        make_agent(game, "qlearning").decide(game.new_state(0), 0, 0).note
        for game in map(make_game, ("gridworld", "gridworld:grid=. . . 9/. # . -1/S . . ."))
    ]
    assert ["never met" in note for note in notes] == [False, True]
