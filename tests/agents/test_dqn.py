"""Deep Q-learning: replay, the update, runs and files, and what Snake shows the network."""

import subprocess
import sys

import numpy as np
import pytest
import torch

from qcade.agents.learn.deep.adapter import Adapter
from qcade.agents.learn.dqn.agent import DqnAgent, DqnOptions
from qcade.agents.learn.dqn.learner import DqnLearner
from qcade.agents.learn.dqn.options import DqnTraining
from qcade.agents.learn.dqn.replay import Batch, Replay
from qcade.agents.learn.dqn.student import Student
from qcade.agents.learn.run import Run
from qcade.agents.roster import make_agent, make_learner
from qcade.agents.snake.dqn import SnakeAdapter
from qcade.agents.snake.view import REACH
from qcade.agents.weights_file import WEIGHTS_FILE, read_tensors, write_tensors
from qcade.engine.errors import InputError
from qcade.engine.game import Observation
from qcade.engine.grid import DIRECTIONS
from qcade.engine.registry import make_game

EIGHT = "snake:width=8,height=8,length=4,tail=solid"
SMALL = "dqn:units=32,envs=32,batch=32,memory=4000,half_life=1000"
TUNING_SEED = 1_000_000


def practise(learner, rounds):
    """A slice of no time is one move in each game, and one update."""
    return [learner.learn(0) for _ in range(rounds)]


def started(game, spec=SMALL, seed=TUNING_SEED):
    learner = make_learner(make_game(game), spec, jobs=1)
    learner.start(seed)
    return learner


def train(folder, game=EIGHT, spec=SMALL, rounds=20):
    with Run(make_learner(make_game(game), spec, jobs=1), folder, seed=0) as run:
        practise(run.learner, rounds)
        run.save()
    return run.learner


def mean_score(agent, games, moves=10_000):
    states = [agent.game.new_state(TUNING_SEED + seed) for seed in range(games)]
    for state in states:
        agent.play(state, [0], 0, moves)
    return np.mean([state["scores"][0] for state in states])


def position(rows, options=""):
    rows = rows.split()
    game = make_game(f"snake:width={len(rows[0])},height={len(rows)},{options}")
    return game, game.new_state(0, "\n".join(rows))


def sight(rows, options="", player=0, mirrored=0):
    """The three planes, and the directions behind left, straight on and right."""
    game, state = position(rows, options)
    planes, actions = SnakeAdapter(game).see(game.observe(state, player)[None], np.array([mirrored]))
    return planes[0], [DIRECTIONS[action] for action in actions[0]]


def around_head(plane, reach=1):
    return plane[REACH - reach : REACH + reach + 1, REACH - reach : REACH + reach + 1]


def fruit_offset(planes):
    """Cells ahead, and cells to the right."""
    ((row, column),) = np.argwhere(planes[2] == 255)
    return REACH - row, column - REACH


def remembered(marks, capacity=100, steps=3):
    """Each move's (return, weight, later step) at a discount of a half, where step n earns 2ⁿ.

    A mark is . for a move, ? for an exploring one, x for a fatal one and | for a final observation.
    """
    replay = Replay(2 * capacity, 2, Observation((), np.int64, 0, 99), 1)
    for step, mark in enumerate(marks):
        flags = {
            "explored": [False, mark == "?"],
            "terminal": [False, mark == "x"],
            "final": [False, mark == "|"],
        }
        replay.add([-1, step], True, action=step, reward=[-1, 2**step], **flags)  # beside another game
    batch = replay.sample(np.random.default_rng(0), 500, steps, 0.5)
    columns = batch.observations, batch.returns, batch.weights, batch.later_observations
    return {step: tuple(rest) for step, *rest in zip(*columns, strict=True) if step >= 0}


def test_a_return_sums_n_discounted_rewards_and_then_asks_the_network():
    assert remembered(".....") == {0: (3, 1 / 8, 3), 1: (6, 1 / 8, 4)}


def test_nothing_follows_a_fatal_move_and_a_final_observation_is_never_a_move():
    moves = remembered(".x|....")
    assert moves == {0: (2, 0, 2), 1: (2, 0, 2), 3: (24, 1 / 8, 6)}


def test_a_return_that_is_cut_off_goes_on_from_the_final_observation():
    assert remembered("..|...") == {0: (2, 1 / 4, 2), 1: (2, 1 / 2, 2)}


def test_a_return_stops_short_of_an_exploring_move():
    assert remembered(".?...") == {0: (1, 1 / 2, 1), 1: (6, 1 / 8, 4)}


def test_a_full_replay_forgets_the_oldest_and_never_joins_them_to_the_newest():
    assert remembered(".......", capacity=4, steps=2) == {3: (16, 1 / 4, 5), 4: (32, 1 / 4, 6)}


@pytest.mark.parametrize(("legal", "later_value"), [([1, 1, 1, 1], 20), ([1, 1, 0, 1], 6)])
def test_the_online_network_picks_a_legal_later_move_and_the_target_values_it(legal, later_value, tmp_path):
    options, path = DqnTraining(units=1), tmp_path / "checkpoint.safetensors"
    student = Student(Adapter(make_game("2048")), options, 0, 1)
    student.save(tmp_path, steps=0)
    tensors = dict(read_tensors(path, "2048 dqn checkpoint"))
    for network, values in {"online": [1, 2, 4, 0], "target": [40, 6, 20, 30]}.items():  # in every position
        tensors[f"{network}.head.weight"] = np.zeros((5, 1))
        tensors[f"{network}.head.bias"] = np.array([np.mean(values), *values])
    write_tensors(path, "2048 dqn checkpoint", tensors)
    student.restore(tmp_path)
    boards = np.ones((1, 4, 4), np.uint8)
    batch = Batch(boards, np.array([1]), np.float32([7]), np.float32([0.5]), boards, np.array([legal], bool))
    loss, _ = student.update(batch, np.zeros(1, np.int64), options)
    assert loss == pytest.approx((7 + 0.5 * later_value - 2) ** 2)


def test_a_snake_that_is_cut_off_keeps_its_future_and_its_legal_moves():
    learner = started("snake:grow=false,wrap=true", "dqn:envs=1,batch=2000,memory=2000,units=1,layers=1")
    slices = practise(learner, learner.game.move_limit + 10)
    assert [number for number, each in enumerate(slices, 1) if each.games] == [learner.game.move_limit]
    batch = learner._replay.sample(np.random.default_rng(0), 20_000, 1, 0.5)
    assert set(batch.weights) == {0.5}
    assert set(batch.later_legal.sum(1)) == {3}


def test_a_snake_that_circles_is_not_punished_as_if_it_had_crashed():
    learner = started(
        "snake:grow=false,wrap=true,width=7,height=7", "dqn:envs=8,rate=0,exploration=0,units=1"
    )
    assert sum(each.games for each in practise(learner, 210)) > 0
    batch = learner._replay.sample(np.random.default_rng(0), 20_000, 1, 0.5)
    assert (batch.returns.min(), set(batch.weights), set(batch.later_legal.sum(1))) == (0, {0.5}, {3})


def test_rewards_are_options():
    learner = started("snake:width=4,height=4,length=2", "dqn:envs=32,fruit=3,death=-7")
    practise(learner, 30)
    batch = learner._replay.sample(np.random.default_rng(0), 2000, 1, 0.5)
    assert set(zip(batch.returns, batch.weights, strict=True)) == {(0, 0.5), (3, 0.5), (-7, 0)}


def test_it_learns_snake(tmp_path):
    game = "snake:width=6,height=6"
    scores = []
    for rounds in (1, 700):
        train(tmp_path, game, "dqn:units=64,envs=64,batch=128,half_life=3000,lag=20,rate=0.003", rounds)
        scores.append(mean_score(make_agent(make_game(game), f"dqn:weights={tmp_path}"), 20))
    assert scores[0] < 1 < 4 < scores[1]


def test_the_plain_adapter_trains_and_plays_another_game(tmp_path):
    game = make_game("2048")
    learner = DqnLearner(game, DqnTraining(units=16, envs=16, batch=16, half_life=100), jobs=1)
    learner.start(TUNING_SEED)
    practise(learner, 60)
    batch = learner._replay.sample(np.random.default_rng(0), 500, 1, 0.5)
    moved = (batch.observations != batch.later_observations).any((1, 2))
    assert moved[batch.weights > 0].all()  # the env ignores an illegal action
    assert learner.readings()["loss"] > 0
    learner.save(tmp_path)
    agent, state = DqnAgent(game, DqnOptions(weights=str(tmp_path))), game.new_state(0)
    assert len(agent.decide(state, 0, 0).inputs) == game.observation.high
    agent.play(state, [0], 0, 10_000)  # refuses an illegal move
    assert game.is_over(state)


def test_one_seed_trains_one_network_and_leaves_torchs_dice_alone(tmp_path):
    dice, files = torch.get_rng_state(), []
    for seed in (1, 1, 2):
        learner = started(EIGHT, seed=seed)
        practise(learner, 20)
        learner.save(tmp_path)
        files.append((tmp_path / WEIGHTS_FILE).read_bytes())
    make_agent(learner.game, f"dqn:weights={tmp_path}")
    assert files[0] == files[1] != files[2]
    assert torch.equal(dice, torch.get_rng_state())


def test_rate_and_exploration_can_change_between_slices(tmp_path):
    def learned():
        practise(learner, 20)
        learner.save(tmp_path)
        return (tmp_path / WEIGHTS_FILE).read_bytes()

    learner = started(EIGHT, f"{SMALL},lag=1")
    assert learned() != (before := learned())
    learner.options = learner.options.model_copy(update={"rate": 0, "exploration": 0.25, "half_life": 0})
    assert (learned(), learner.readings()["exploration"]) == (before, 0.25)


def test_resuming_restores_everything_and_refills_replay_before_it_learns(tmp_path):
    def checkpoint():
        tensors = read_tensors(tmp_path / "checkpoint.safetensors", "snake dqn checkpoint")
        return {name: array.tobytes() for name, array in tensors.items() if name != "steps"}

    first, saved = train(tmp_path, rounds=40), checkpoint()
    second = train(tmp_path, rounds=20)
    assert checkpoint() == saved
    assert second.steps > first.steps > 20 * 32
    train(tmp_path, rounds=80)
    assert all(array != saved[name] for name, array in checkpoint().items() if name != "size")
    with pytest.raises(InputError, match="has units=32,layers=2"):
        train(tmp_path, spec="dqn")


def test_a_run_that_diverges_stops_and_says_why():
    with pytest.raises(InputError, match=r"diverged .* lower rate than 1\."):
        practise(started(EIGHT, "dqn:rate=1,envs=32,batch=32"), 100)


@pytest.mark.parametrize(
    ("game", "spec", "cause"),
    [
        ("snake:snakes=2", "dqn", "for one player"),
        ("snake", "dqn:memory=100", "needs memory=1536 or more"),
        ("snake:width=40,height=40", "dqn:memory=10000000", "4 GiB"),
    ],
)
def test_impossible_settings_are_refused(game, spec, cause):
    with pytest.raises(InputError, match=cause):
        started(game, spec)


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_a_missing_gpu_is_named():
    with pytest.raises(InputError, match="needs an NVIDIA GPU"):
        started(EIGHT, "dqn:device=cuda")


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("2048", {}, "holds 2048 dqn network"),
        ("snake", {"head.bias": np.zeros(9)}, r"does not fit .* head.bias is \(9,\), and should be \(4,\)"),
        ("snake", {"head.bias": np.full(4, np.nan)}, "not a finite number"),
        ("snake", {"size": np.array([32, 3])}, "is absent"),
        ("snake", {"size": np.array([10**9, 2])}, "how large"),
    ],
)
def test_weights_that_do_not_fit_are_refused(kind, change, cause, tmp_path):
    train(tmp_path, rounds=1)
    path = tmp_path / WEIGHTS_FILE
    write_tensors(path, f"{kind} dqn network", {**read_tensors(path, "snake dqn network"), **change})
    with pytest.raises(InputError, match=cause):
        make_agent(make_game(EIGHT), f"dqn:weights={tmp_path}")


@pytest.mark.subprocess
def test_the_roster_does_not_import_torch():
    code = "import sys, qcade.agents.snake.roster; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_view_is_turned_so_that_the_snake_faces_up():
    planes, moves = sight("..... ...#. >>R.* ##... .....")
    assert (around_head(planes[0]) // 255).tolist() == [[1, 0, 0], [0, 1, 0], [0, 1, 1]]
    assert (fruit_offset(planes), moves) == ((2, 0), ["up", "right", "down"])
    assert np.count_nonzero(planes[0] == 0) == 25 - 6  # beyond the edges all is wall


def test_a_turned_board_looks_the_same_and_a_mirror_swaps_left_and_right():
    planes, _ = sight("v..* >R.. .#.. ....")
    turned, moves = sight("..v< .#D. .... ...*")
    assert np.array_equal(planes, turned)
    assert (fruit_offset(planes), moves) == ((2, -1), ["right", "down", "left"])
    mirrored, moves = sight("v..* >R.. .#.. ....", mirrored=1)
    assert np.array_equal(mirrored, planes[:, :, ::-1])
    assert moves == ["down", "right", "up"]


def test_a_body_is_brighter_the_sooner_it_clears():
    clearing = around_head(sight("...* >vU. .>^. ....")[0][1], 2)
    tail_to_head = [clearing[cell] for cell in ((2, 0), (2, 1), (3, 1), (3, 2), (2, 2))]
    assert tail_to_head == sorted(set(tail_to_head), reverse=True)
    assert (tail_to_head[0], np.count_nonzero(clearing)) == (255, 5)


def test_far_fruit_shows_at_the_edge_of_the_view_or_by_the_way_round():
    rows = "." * 11 + "* U" + "." * 11 + " ^" + "." * 11
    assert fruit_offset(sight(rows)[0]) == (1, REACH)
    assert fruit_offset(sight(rows, "wrap=true")[0]) == (1, -1)


def test_each_seat_of_a_duel_sees_from_its_own_head():
    rows = "..... ..Us. ..^S. ....* ....."
    planes, moves = sight(rows, "snakes=2,length=2", player=1)
    assert (around_head(planes[1]) > 0).tolist() == [[0, 0, 0], [0, 1, 1], [0, 1, 1]]
    assert (fruit_offset(planes), moves) == ((1, -1), ["right", "down", "left"])


def test_a_decision_shows_the_networks_input_and_the_cells_in_view():
    rows = "*" + "." * 9 + " >R" + "." * 8
    game, state = position(rows)
    decision = make_agent(game, "dqn").decide(state, 0, 0)
    assert np.array_equal(np.rint(np.array([plane.rows for plane in decision.inputs]) * 255), sight(rows)[0])
    assert [(area.kind, area.cells) for area in decision.overlays] == [("area", [*range(9), *range(10, 19)])]


def test_the_shipped_network_grows_long():
    assert 4 + mean_score(make_agent(make_game(EIGHT), "dqn"), 12) >= 49


def test_the_one_cell_snake_has_its_own_network_which_heads_straight_for_the_fruit():
    agent = make_agent(make_game("snake:grow=false"), "dqn")
    assert agent.resolved_spec == "dqn:weights=one-cell"
    assert mean_score(agent, 3, moves=1000) > 68  # a fruit lies 13.3 moves away on average


def test_the_network_for_large_boards_plays_one_that_it_never_met():
    assert mean_score(make_agent(make_game("snake"), "dqn"), 3) > 40
