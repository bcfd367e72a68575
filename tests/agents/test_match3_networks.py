"""Match-3's deep learners: what they see, what their networks have built in, and how their agents play."""

import numpy as np
import pytest
import torch

from qcade.agents.learn.deep.network import shades
from qcade.agents.learn.deep.options import Blueprint
from qcade.agents.learn.run import Run
from qcade.agents.match3.deep import Match3Adapter
from qcade.agents.match3.first_valid import FirstValidExam
from qcade.agents.roster import make_agent, make_learner
from qcade.agents.weights_file import WEIGHTS_FILE, read_tensors, write_tensors
from qcade.engine.errors import InputError
from qcade.engine.match3.view import cells_of
from qcade.engine.registry import make_game

TUNING_SEED = 1_000_000
ANY = make_game("match3:swaps=any")
ADAPTER = Match3Adapter(ANY)
BOARDS = np.array([ANY.observe(ANY.new_state(TUNING_SEED + seed), 0) for seed in range(6)])

each_learner = pytest.mark.parametrize("name", ["dqn", "ppo", "a3c"])


@pytest.fixture(scope="module")
def likeness():
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        return ADAPTER.network(Blueprint(16, 2, "likeness")).requires_grad_(False)


def planes_of(boards):
    return shades(torch.from_numpy(ADAPTER.see_plainly(boards).planes))


def examine(agent, games=10, moves=20):
    """The mean rank and reward of its first valid swap."""
    exams = [FirstValidExam(ANY, TUNING_SEED + seed) for seed in range(games)]
    for exam in exams * moves:
        exam.ask(agent)
    return [np.mean([exam.readings[key] for exam in exams]) for key in ("rank", "first_valid_reward")]


def train(folder, spec, rounds, game=ANY):
    with Run(make_learner(game, spec, jobs=1), folder, seed=0) as run:
        slices = [run.learner.learn(0) for _ in range(rounds)]
        run.save()
    return slices


def test_each_cell_lights_one_plane_and_a_special_shows_as_its_colour():
    board = np.zeros((1, 9, 9), np.uint8)
    board[0, 0, :6] = 1, 7, 8 + 2, 16 + 3, 24 + 7, 32
    planes = ADAPTER.see_plainly(board).planes[0]
    assert (planes.sum(0) == 255).all()
    assert planes.argmax(0)[0].tolist() == [1, 7, 2, 3, 7, 0, 0, 0, 0]


def test_in_a_mirror_each_output_stands_for_the_mirrored_swap():
    planes, actions = ADAPTER.see(BOARDS[[0, 0]], np.array([0, 1]))
    assert np.array_equal(planes[1], planes[0, :, :, ::-1])
    assert actions[0].tolist() == list(range(144))
    for output, action in enumerate(actions[1]):
        assert {cell + 8 - 2 * (cell % 9) for cell in cells_of(output)} == set(cells_of(action))


def test_the_likeness_network_cannot_tell_one_colour_from_another(likeness):
    repainted = np.uint8([0, 4, 7, 1, 6, 2, 3, 5])[BOARDS]
    assert torch.equal(likeness(planes_of(BOARDS)), likeness(planes_of(repainted)))
    assert not torch.equal(likeness(planes_of(BOARDS)), likeness(planes_of(BOARDS.clip(0, 2))))


def test_one_swaps_window_gives_the_value_that_the_whole_board_does(likeness):
    planes = planes_of(BOARDS)
    singly = likeness.q_value(planes.repeat_interleave(144, 0), torch.arange(144).repeat(len(planes)))
    torch.testing.assert_close(singly, likeness.q_values(planes).flatten())


@pytest.mark.parametrize(
    ("spec", "rounds"),
    [
        ("dqn:envs=128,batch=256,half_life=5000,lag=5,rate=0.004", 130),
        ("ppo:envs=64,batch=64,rate=0.004", 45),
        ("a3c:envs=32,steps=2,rate=0.003", 120),
    ],
)
def test_it_learns_from_reward_alone_which_swaps_match(spec, rounds, tmp_path):
    ranks = []
    for stint in (0, rounds):
        train(tmp_path, f"{spec},units=16", stint)
        ranks.append(examine(make_agent(ANY, f"{spec[:3]}:weights={tmp_path}"))[0])
    assert ranks[1] < ranks[0] / 2


@each_learner
@pytest.mark.parametrize("network", ["likeness", "paper"])
def test_where_only_valid_swaps_are_legal_it_trains_on_no_other(name, network, tmp_path):
    game, small = make_game("match3:moves=3"), {"dqn": ",batch=4,discount=0.5"}.get(name, "")
    slices = train(tmp_path, f"{name}:network={network},units=4,envs=4{small}", 16, game)
    games = sum(each.games for each in slices)
    assert sum(each.steps for each in slices) == 3 * games  # the env ignores a swap that is not legal
    state = game.new_state(0)
    assert len(make_agent(game, f"{name}:weights={tmp_path}").play(state, [0], 0, 10)) == 3


def test_a_run_keeps_its_design_and_a_file_of_an_unknown_one_is_refused(tmp_path):
    train(tmp_path, "ppo:network=paper,units=4,envs=1", 0)
    with pytest.raises(InputError, match="has network=paper,units=4,layers=1"):
        train(tmp_path, "ppo:units=4,layers=1", 0)
    path, kind = tmp_path / WEIGHTS_FILE, "match3 ppo network"
    write_tensors(path, kind, {**read_tensors(path, kind), "design": np.uint8([255, 65])})
    with pytest.raises(InputError, match="unknown design"):
        make_agent(ANY, f"ppo:weights={tmp_path}")


@each_learner
def test_the_shipped_network_finds_a_valid_swap_at_once_and_a_better_one_than_chance(name):
    rank, reward = examine(make_agent(ANY, name))
    assert rank < 1.5
    assert reward > 1.1 * examine(make_agent(ANY, "random"))[1]


@pytest.mark.parametrize("name", ["ppo", "a3c"])
def test_the_papers_network_finds_a_valid_swap_sooner_than_chance(name):
    assert examine(make_agent(ANY, f"{name}:weights=paper"))[0] < 0.7 * examine(make_agent(ANY, "random"))[0]


@each_learner
def test_it_plays_its_favourite_unless_a_useless_swap_could_leave_it_stuck(name):
    def choices(game, spec):
        agent, state = make_agent(game, spec), game.new_state(TUNING_SEED)
        return {agent.choose(state, 0, seed) for seed in range(60)}

    assert len(choices(make_game("match3"), name)) == len(choices(ANY, f"{name}:temperature=0")) == 1
    assert len(choices(ANY, f"{name}:temperature=100")) > 30
    assert all(each.probability is not None for each in decision_of(make_agent(ANY, name)).candidates)


def decision_of(agent):
    return agent.decide(agent.game.new_state(TUNING_SEED), 0, 0)


@each_learner
def test_it_draws_by_the_chances_that_it_shows(name):
    agent = make_agent(ANY, f"{name}:temperature={0.4 if name == 'dqn' else 2}")
    likeliest = max(decision_of(agent).candidates, key=lambda each: each.probability)
    drawn = [agent.choose(ANY.new_state(TUNING_SEED), 0, seed) for seed in range(300)]
    assert drawn.count(likeliest.action) / 300 == pytest.approx(likeliest.probability, abs=0.08)


@each_learner
def test_a_decision_shows_the_planes_and_the_same_values_as_the_ranking(name):
    agent = make_agent(ANY, name)
    decision, values = decision_of(agent), agent.values(ANY.new_state(TUNING_SEED), 0, 0)
    assert {each.action: each.value for each in decision.candidates} == dict(enumerate(values))
    assert np.array_equal(np.argmax([plane.rows for plane in decision.inputs], 0), BOARDS[0])
