"""The rank of the first valid swap in an agent's ordering, and its reward."""

import statistics

import numpy as np
import pytest

from qcade.agents import evaluation
from qcade.agents.agent import Agent
from qcade.agents.evaluation import Trial
from qcade.agents.results import summarise
from qcade.agents.roster import make_agent
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

ANY = "match3:swaps=any,moves=10"


def own(tmp_path, body):
    path = tmp_path / "mine.py"
    path.write_text(f"def act(turn):\n    {body}\n")
    return str(path)


@pytest.mark.parametrize("spec", ["match3", ANY])
def test_a_compiled_agents_values_are_those_of_its_decision(spec):
    game = make_game(spec)
    agent, state = make_agent(game, "greedy"), game.new_state(3)
    values = agent.values(state, 0, 5)
    assert values.tolist() == Agent.values(agent, state, 0, 5).tolist()
    assert np.isfinite(values).tolist() == game.legal_mask(state, 0).tolist()


def test_an_agent_that_finds_valid_swaps_has_rank_one():
    trial = Trial(ANY, "greedy")
    summary = summarise(trial, trial.play(range(3)))
    assert [episode["rank"] for episode in summary["episodes"]] == [1, 1, 1]
    assert summary["means"]["first_valid_reward"] >= 3


def test_the_rank_is_the_place_in_a_users_own_ordering(tmp_path):
    trial = Trial(ANY, own(tmp_path, "return {action: -action for action in turn.legal_actions}"))
    (episode,) = trial.play(range(4, 5))
    state, ranks = trial.game.new_state(4), []
    while not trial.game.is_over(state):
        first = int(trial.game.valid_swaps(state).argmax())
        ranks.append(first + 1)
        trial.game.step(state, 0, first)
    assert episode.readings["rank"] == ranks
    assert episode.extras["rank"] == statistics.mean(ranks)
    assert episode.extras["first_valid_reward"] == state["scores"][0] / 10
    assert episode.score < state["scores"][0]


def test_swaps_that_an_agent_leaves_out_follow_its_choice_by_lot(tmp_path):
    trial = Trial("match3:swaps=any,moves=1,level=meadow", own(tmp_path, "return 0"))
    ranks, expected = [], []
    for episode in trial.play(range(400)):
        valid = trial.game.valid_swaps(trial.game.new_state(episode.seed))
        ranks.append(episode.extras["rank"])
        expected.append(1 if valid[0] else 1 + 144 / (valid.sum() + 1))
    assert statistics.mean(ranks) == pytest.approx(statistics.mean(expected), rel=0.15)


def test_readings_depend_on_neither_jobs_nor_where_slices_end(monkeypatch):
    expected = [episode.readings for episode in Trial(ANY, "random").play(range(5))]
    monkeypatch.setattr(evaluation, "_SLICE_SECONDS", 0)
    assert [episode.readings for episode in Trial(ANY, "random").play(range(5), jobs=3)] == expected


def test_the_second_pass_stops_at_the_limit_on_moves_and_counts_as_none():
    (episode,) = Trial(ANY, "random", max_moves=4).play(range(1))
    assert (episode.moves, len(episode.readings["rank"])) == (4, 4)


def test_there_is_no_rank_where_only_valid_swaps_are_offered():
    assert "rank" not in Trial("match3:moves=2", "random").play(range(1))[0].extras


def test_a_failure_in_the_second_pass_says_where(tmp_path):
    agent = own(tmp_path, "return 1 // (not turn.score) * 142")  # a fixed cell's swap never scores
    with pytest.raises(InputError, match="move 2 of the second pass on seed 0"):
        Trial(f"{ANY},level=colors:4/..../..../....", agent).play(range(1))
