"""The tabular Q-learner, on Snake boards small enough to solve by hand."""

import numpy as np
import pytest

from qcade.agents.learn.run import Run
from qcade.agents.learn.tabular_table import NO_ROW, add_row, find_row, load_table, new_table, save_table
from qcade.agents.roster import make_agent, make_learner
from qcade.agents.weights_file import WEIGHTS_FILE, read_tensors, write_tensors
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game


def started(game, options="", seed=0):
    learner = make_learner(make_game(game), f"qlearning:{options}", 1)
    learner.start(seed)
    return learner


def rows_of(learner):
    used = learner.table.used[0]
    return learner.table.values[:used], learner.table.visits[:used]


def test_a_table_finds_any_64_bit_key_again_and_refuses_one_too_many(tmp_path):
    keys = [0, -1, 2**63 - 1, -(2**63), *(step << 40 for step in range(1, 997))]
    table = new_table(len(keys), 2)
    assert [add_row(table, key) for key in keys] == list(range(len(keys)))
    assert add_row(table, 7) == find_row(table, 7) == NO_ROW
    table.values[:, 1] = range(len(keys))
    save_table(tmp_path / "table", "snake", table, "any")
    loaded, keying = load_table(tmp_path / "table", "snake")
    assert [loaded.values[find_row(loaded, key), 1] for key in keys] == list(range(len(keys)))
    assert keying == "any"


def test_it_finds_the_values_that_the_bellman_equations_give(tmp_path):
    """Round a 2×2 board there is one safe move, and new fruit is equally often 1, 2 or 3 moves away."""
    learner = started("snake:width=2,height=2,grow=false", "discount=0.5,rate_decay=0.8,half_life=0")
    learner.practise(400_000)
    learner.save(tmp_path)
    futures = np.array([[1 / 3, 1 / 3, 1 / 3], [1, 0, 0], [0, 1, 0]])
    exact = np.linalg.solve(np.eye(3) - 0.5 * futures, [50, -10, -10])
    agent = make_agent(learner.game, f"qlearning:weights={tmp_path}")
    for position, value in zip((".*\n.R", "*.\n.R", "..\n*R"), exact, strict=True):
        decision = agent.decide(learner.game.new_state(0, position), 0, 0)
        assert [c.value for c in decision.candidates] == pytest.approx([value, -1000, -1000], abs=0.5)


@pytest.mark.parametrize(("side", "circles"), [(10, True), (20, False)])
def test_a_game_that_is_cut_off_keeps_its_future(side, circles):
    """At 1 a move for ever, every value is 2. Averaging would keep a trace of any ending taken for real."""
    lesson = "step=1,fruit=1,discount=0.5,start=optimistic,start_value=2,rate_decay=1"
    learner = started(f"snake:width={side},height={side},grow=false,wrap=true", lesson)
    slices = [learner.learn(0) for _ in range(65)]  # about 80,000 moves
    full_length_games = sum(part.steps for part in slices) // learner.game.move_limit
    games = sum(part.games for part in slices)
    assert games > full_length_games if circles else games == full_length_games > 0
    assert (rows_of(learner)[0] == 2).all()


@pytest.mark.parametrize(
    ("start", "lowest", "highest"), [("zero", 0, 0), ("random", -70, 70), ("optimistic", 70, 70)]
)
def test_untried_moves_hold_the_starting_value(start, lowest, highest):
    learner = started("snake:width=6,height=6", f"start={start},start_value=70")
    learner.practise(200)
    values, visits = rows_of(learner)
    untried = values[visits == 0]
    assert lowest <= untried.min() <= lowest + 25
    assert highest - 25 <= untried.max() <= highest


def test_exploration_halves_down_to_its_floor():
    learner, shares = started("snake", "exploration=0.8,half_life=100,least_exploration=0.15"), []
    for _ in range(4):
        shares.append(learner.readings()["exploration"])
        learner.practise(100)
    assert shares == [0.8, 0.4, 0.2, 0.15]


def test_one_seed_gives_one_table_however_the_moves_are_batched():
    whole, parts, other = (started("snake", "half_life=0", seed) for seed in (1, 1, 2))
    for learner, batches in ((whole, [3000]), (parts, [1, 999, 2000]), (other, [3000])):
        for batch in batches:
            learner.practise(batch)
    assert np.array_equal(whole.table.values, parts.table.values)
    assert not np.array_equal(whole.table.values, other.table.values)


def test_a_run_resumes_with_its_table_and_its_place_in_the_schedule(tmp_path):
    first, second, stranger = (started("snake", options) for options in ("", "", "axes=board"))
    with Run(first, tmp_path, 0) as run:
        list(run.train(0.001))
        run.save()
    with Run(second, tmp_path, 0):
        assert np.array_equal(rows_of(second), rows_of(first))
        assert second.readings() == first.readings() == run.latest.readings
        assert 0 < second.readings()["coverage"] <= 1
    header = (tmp_path / "curve.csv").read_text().splitlines()[0]
    assert header == "seconds,games,steps,mean_score,exploration,states,coverage"
    with pytest.raises(InputError, match="learned with axes=snake, not with axes=board"):
        Run(stranger, tmp_path, 0)


def test_a_full_table_is_saved_and_can_be_given_more_rows(tmp_path):
    with Run(started("snake", "rows=5"), tmp_path, 0) as run, pytest.raises(InputError, match="full at 5"):
        list(run.train(60))
    with Run(started("snake"), tmp_path, 0) as run:
        assert run.learner.readings()["states"] == 5
        run.learner.learn(0)
        assert run.learner.readings()["states"] > 5


def test_a_state_that_it_never_met_is_played_by_lot_and_says_so(tmp_path):
    game = make_game("snake")
    save_table(tmp_path / WEIGHTS_FILE, "snake", new_table(1, 3), "axes=snake")
    agent = make_agent(game, f"qlearning:weights={tmp_path}")
    decisions = [agent.decide(game.new_state(0), 0, seed) for seed in range(20)]
    assert len({decision.action for decision in decisions}) == 3
    assert "never met this state" in decisions[0].note


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"keys": np.zeros(2, np.int64)}, "a key of its own"),
        ({"values": np.full((2, 3), np.nan)}, "a finite value"),
        ({"values": np.zeros(2)}, "is damaged"),
        ({"visits": np.full((2, 3), np.nan)}, "a count of visits"),
        ({"values": np.zeros((2, 1)), "visits": np.zeros((2, 1), np.int64)}, "does not fit snake"),
        ({"keying": np.frombuffer(b"axes=moon", np.uint8)}, "learned with axes=moon"),
    ],
)
def test_a_damaged_table_is_refused(tmp_path, change, cause):
    path, table = tmp_path / WEIGHTS_FILE, new_table(2, 3)
    for key in (1, 2):
        add_row(table, key)
    save_table(path, "snake", table, "axes=snake")
    write_tensors(path, "snake Q-table", {**read_tensors(path, "snake Q-table"), **change})
    with pytest.raises(InputError, match=cause):
        make_agent(make_game("snake"), f"qlearning:weights={path}")


def test_it_does_not_train_in_a_duel():
    with pytest.raises(InputError, match="learns alone"):
        started("snake:snakes=2")
