"""Guided search: the tree under networks made by hand, the learner, and the shipped weights."""

import math

import numpy as np
import pytest
import torch

from qcade.agents.evaluation import Trial
from qcade.agents.learn.deep.network_file import NetworkFile
from qcade.agents.learn.deep.options import Blueprint
from qcade.agents.learn.guided.forward import forward, layers_of, new_activity
from qcade.agents.learn.guided.lens import FORESIGHT, Lens
from qcade.agents.learn.guided.lessons import leaning, returns
from qcade.agents.learn.guided.options import GuidedTraining
from qcade.agents.learn.guided.self_play import Round, SelfPlay
from qcade.agents.learn.learner import DivergedError
from qcade.agents.learn.run import Run
from qcade.agents.roster import make_agent, make_learner, make_visitors_agent
from qcade.agents.snake.guided import DEATH, SnakeLens
from qcade.agents.weights_file import WEIGHTS_FILE, find_weights_file
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

SMALL, DUEL = "snake:width=6,height=6", "snake:width=11,height=11,speed=5,snakes=2"
LIGHT = "guided:envs=32,batch=128,simulations=8,units=32,memory=4000,rate=0.003"
# Up leads into a pocket of three cells, and right into the wall.
POCKET = "#..#..\n##.#..\n>>R#..\n......\n.....*\n......"


def set_views(game, folder, value=0.0, preferences=0.0, foresight=10, options=""):
    """An agent whose network gives one answer, whatever it sees."""
    lens, blueprint = (SnakeLens if game.name == "snake" else Lens)(game), Blueprint(1, 1)
    tensors = {name: torch.zeros_like(each) for name, each in lens.network(blueprint).state_dict().items()}
    tensors["head.bias"][0], tensors["head.bias"][1:] = value, torch.tensor(preferences)
    tensors[FORESIGHT] += foresight
    NetworkFile(folder / WEIGHTS_FILE, lens, "guided").write(blueprint, tensors)
    return make_agent(game, f"guided:weights={folder}{options}")


def by_label(agent, position, player=0):
    decision = agent.decide(agent.game.from_text(position), player, 0)
    return decision, {agent.game.label(player, each.action): each for each in decision.candidates}


def trained(game, spec, folder, rounds):
    with Run(make_learner(make_game(game), spec, 1), folder, 0) as run:
        for _ in range(rounds):
            run.learner.learn(0)
        run.save()
        return run.learner


def episodes(game, agent, games, opponent=None):
    return Trial(game, agent, opponent).play(range(games))


@pytest.mark.parametrize("layers", [1, 3])
def test_the_compiled_network_answers_as_torch_does(layers):
    lens = SnakeLens(make_game(DUEL))
    torch.manual_seed(0)
    network, inputs = lens.network(Blueprint(24, layers)), lens.look_at_one(lens.game.new_state(0), 1)
    compiled = layers_of({name: tensor.numpy() for name, tensor in network.state_dict().items()})
    answer = np.zeros(4, np.float32)
    forward(compiled, new_activity(compiled), inputs, answer)
    assert answer == pytest.approx(network(torch.tensor(inputs[None] / 255).float())[0].tolist(), abs=1e-5)


def test_a_first_look_is_the_reward_plus_the_discounted_guess(tmp_path):
    agent = set_views(make_game(SMALL), tmp_path, value=2, options=",simulations=3")
    decision, moves = by_label(agent, "..*...\n..U#..\n>>^...\n......\n......\n......")
    assert {label: [term.value for term in move.terms] for label, move in moves.items()} == {
        "up": pytest.approx([1, 1.8]),
        "left": pytest.approx([0, 1.8]),
        "right": [DEATH, 0],
    }
    assert (decision.action, decision.nodes) == (moves["up"].action, 4)


def test_visits_follow_the_priors_where_all_moves_are_worth_the_same(tmp_path):
    game = make_game("snake:width=30,height=30")
    agent = set_views(game, tmp_path, preferences=[math.log(6), math.log(3), 0], options=",simulations=30")
    rows = ["*" + "." * 29, *["." * 30] * 14, "." * 14 + ">R" + "." * 14, *["." * 30] * 14]
    decision, moves = by_label(agent, "\n".join(rows))
    assert [moves[label].prior for label in ("up", "right", "down")] == pytest.approx([0.6, 0.3, 0.1])
    assert [moves[label].visits for label in ("up", "right", "down")] == pytest.approx([18, 9, 3], abs=1)
    assert decision.note == "Its hunch was up (60%), and the search bore it out."


def test_search_overrules_a_hunch_that_leads_into_a_trap(tmp_path):
    game = make_game(SMALL)
    alone, _ = by_label(set_views(game, tmp_path, preferences=[3, 0, 0], options=",simulations=0"), POCKET)
    searched, moves = by_label(
        set_views(game, tmp_path, preferences=[3, 0, 0], options=",simulations=300"), POCKET
    )
    assert [game.label(0, each.action) for each in (alone, searched)] == ["up", "down"]
    assert (alone.tree, alone.unit) == (None, "probability")
    assert searched.note == "Its hunch was up (91%), and the search overruled it."
    assert {branch.action: branch.prior for branch in searched.tree([])} == {
        move.action: move.prior for move in moves.values()
    }


def test_it_searches_on_below_a_few_of_chances_outcomes(tmp_path):
    agent = set_views(make_game(SMALL), tmp_path, preferences=[0, 5, 0], options=",simulations=100")
    decision, moves = by_label(agent, "......\n......\n>>R*..\n......\n......\n......")
    fruit = decision.tree([moves["right"].action])
    assert sum(branch.visits for branch in fruit) == moves["right"].visits > 90
    assert 6 <= len(fruit) <= 10
    assert all(branch.expandable for branch in fruit[:6])


def test_a_move_is_worth_the_mean_over_its_luck(tmp_path):
    game = make_game("2048")
    agent = set_views(game, tmp_path, foresight=1, options=",simulations=2000,curiosity=10")
    state, fours = game.new_state(0), []
    for seed in range(40):
        decision = agent.decide(state, 0, seed)
        for branch in decision.tree([decision.action]):
            fours += [game.label(branch.player, branch.action).startswith("4")] * branch.visits
    assert np.mean(fours) == pytest.approx(0.1, abs=0.03)


@pytest.mark.parametrize("player", [0, 1])
def test_in_a_duel_it_keeps_out_of_reach_of_a_longer_rival(player, tmp_path):
    game = make_game("snake:width=7,height=5,snakes=2")
    rows = "......*\n.......\n>R.Wwww\n.......\n......."
    state = game.from_text(rows)
    decision = set_views(game, tmp_path, preferences=[0, 2, 0]).decide(state, player, 0)
    values = {game.label(player, each.action): each.value for each in decision.candidates}
    if player == 0:
        assert min(values, key=values.get) == "right" != game.label(0, decision.action)
    else:
        assert min(values.values()) > -0.5


def test_the_two_snakes_see_the_start_alike_but_for_the_fruit():
    lens = SnakeLens(make_game(DUEL))
    state = lens.game.from_text(lens.game.to_text(lens.game.new_state(0)))
    state["cells"][state["fruit"]], state["fruit"], state["cells"][60] = 0, 60, 1
    first, second = (lens.look_at_one(state, player) for player in range(2))
    assert first.any()
    assert first.tolist() == second.tolist()


def test_the_mirrored_view_is_the_view_of_the_mirrored_board():
    lens = SnakeLens(make_game(SMALL))
    board, mirror = ".*....\n..U...\n>>^...\n", "....*.\n...U..\n...^<<\n"
    states = np.array([lens.game.from_text(rows + "......\n" * 3) for rows in (board, mirror)])
    inputs, actions = lens.look_at(states, np.zeros(2, np.int64), np.array([1, 0]))
    assert inputs[0].tolist() == inputs[1].tolist()
    assert actions[0].tolist() == actions[1].tolist()[::-1]


@pytest.mark.parametrize(("game", "weights"), [(SMALL, "small"), (DUEL, "duel")])
def test_a_batch_of_searches_finds_what_each_would_alone(game, weights):
    lens = SnakeLens(game := make_game(game))
    network = NetworkFile(find_weights_file("snake", "guided", weights), lens, "guided").load()
    discount = 1 - 1 / network.get_buffer(FORESIGHT).item()
    games = SelfPlay(lens, GuidedTraining(envs=5, simulations=12, curiosity=0.5, discount=discount), 100)
    agent = make_agent(game, "guided:simulations=12")
    for _ in range(6):
        played = games.play(lambda rows: network(torch.tensor(rows) / 255).numpy(force=True), doubt=0)
        for index, (seen, player) in enumerate(zip(played.seen, played.players.tolist(), strict=True)):
            alone = agent.values(seen, player, 100 + index)
            assert played.values[index][alone > -np.inf] == pytest.approx(alone[alone > -np.inf], abs=1e-3)


def one_move(player, searched, reward=0, weight=0.5, is_stopped=False):
    return Round(None, *map(np.array, ([player], [[1]], [[searched]], [0], [reward], [weight], [is_stopped])))


@pytest.mark.parametrize(
    ("rounds", "trace", "wanted"),
    [
        ([one_move(0, 9, 1), one_move(0, 4, 2), one_move(0, 8)], 1, [4, 6]),
        ([one_move(0, 9, 1), one_move(0, 4, 2), one_move(0, 8)], 0.5, [3.5, 6]),
        ([one_move(0, 9, 1), one_move(0, 4, 2, weight=0), one_move(0, 8)], 1, [2, 2]),
        ([one_move(0, 9, 1), one_move(0, 4, 2, is_stopped=True), one_move(0, 8)], 1, [3, 4]),
        ([one_move(0, 9, weight=1), one_move(1, 4, 1), one_move(0, 8)], 1, [3, -3]),
    ],
    ids=["on and on", "blended", "ended", "stopped", "two sides"],
)
def test_returns(rounds, trace, wanted):
    assert np.concatenate(returns(rounds, trace)).tolist() == wanted


def test_a_policy_leans_to_the_better_move_and_never_to_an_illegal_one():
    played = one_move(0, 0)._replace(priors=np.array([[0.5, 0.5, 0]]), values=np.array([[0.1, 0, 9]]))
    assert leaning(played, 0.1)[0] == pytest.approx([math.e / (1 + math.e), 1 / (1 + math.e), 0])


def test_it_learns_and_resumes(tmp_path):
    game, alone = "snake:width=4,height=4,length=2", f"guided:weights={tmp_path},simulations=0"
    trained(game, LIGHT, tmp_path, 0)
    assert np.mean([each.score for each in episodes(game, alone, 50)]) < 2
    first = trained(game, LIGHT, tmp_path, 500)
    assert np.mean([each.score for each in episodes(game, alone, 50)]) > 5
    assert first.readings()["won"] > 0.2

    weights = (tmp_path / WEIGHTS_FILE).read_bytes()
    assert trained(game, LIGHT, tmp_path, 60).steps == 560 * 32
    assert (tmp_path / WEIGHTS_FILE).read_bytes() == weights  # it is still refilling its memory
    trained(game, LIGHT, tmp_path, 160)
    assert (tmp_path / WEIGHTS_FILE).read_bytes() != weights
    assert np.mean([each.score for each in episodes(game, alone, 50)]) > 5


def test_a_game_with_thousands_of_actions_fits_the_default_sizes():
    learner = make_learner(make_game("tetris"), "guided", 1)
    assert SelfPlay(Lens(learner.game), learner.options, 0)._searches.priors.nbytes < 2**27


@pytest.mark.parametrize("game", ["2048", "match3:level=arena,moves=14,players=2", DUEL])
def test_it_trains_and_plays_other_games_and_games_for_two(game, tmp_path):
    learner = trained(game, f"{LIGHT},discount=0.75".replace("envs=32", "envs=4"), tmp_path, 30)
    assert learner.readings()["surprise"] > 0
    agent, state = (
        make_agent(learner.game, f"guided:weights={tmp_path},simulations=40"),
        learner.game.new_state(0),
    )
    replayed = state.copy()
    for player, action in agent.play(state, range(learner.game.players), 0, 10).tolist():
        learner.game.step(replayed, player, action)  # refuses what is not legal
    assert replayed == state != learner.game.new_state(0)
    assert agent.new_brain().searches.discount == 0.75


def test_values_that_run_away_stop_the_run(tmp_path):
    with pytest.raises(DivergedError):
        trained(SMALL, LIGHT.replace("rate=0.003", "rate=1,discount=0"), tmp_path, 200)


@pytest.mark.parametrize(
    ("game", "spec", "cause"),
    [
        ("2048:tiles=placed", "guided", "their moves differ"),
        (SMALL, "guided:memory=100", "memory=256 or more"),
        (SMALL, "guided:memory=9000000", "4 GiB"),
        (SMALL, "guided:envs=9000,simulations=2000", r"envs=\d+ at most"),
    ],
)
def test_a_run_that_cannot_work_is_refused(game, spec, cause):
    with pytest.raises(InputError, match=cause):
        make_learner(make_game(game), spec, 1)


def test_weights_that_do_not_fit_are_refused(tmp_path):
    with pytest.raises(InputError, match="for one snake; try duel"):
        make_agent(make_game(DUEL), "guided:weights=small")
    with pytest.raises(InputError, match="discount"):
        set_views(make_game(SMALL), tmp_path, foresight=0)


def test_the_shipped_search_fills_the_board_where_its_parts_alone_do_not():
    searched, alone, plain = (
        episodes(SMALL, agent, 20) for agent in ("guided", "guided:simulations=0", "uct:simulations=100")
    )
    assert sum(each.won for each in searched) >= 19 > sum(each.won for each in alone)
    assert sum(each.score for each in searched) > sum(each.score for each in plain)


def test_the_shipped_duelist_beats_one_that_looks_a_move_ahead():
    assert sum(each.won for each in episodes(DUEL, "guided:simulations=24", 6, "duelist:depth=1")) >= 5


def test_a_visitor_gets_it_only_where_it_has_weights():
    with pytest.raises(InputError, match="unknown 2048 agent"):
        make_visitors_agent(make_game("2048"), "guided")
    with pytest.raises(InputError, match="give a folder that `qcade train` wrote"):
        make_agent(make_game("2048"), "guided")
