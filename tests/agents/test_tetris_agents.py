"""The linear agents' options and strength, and the champion's search."""

import statistics

import numpy as np
import pytest

from qcade.agents.evaluation import Trial
from qcade.agents.roster import make_agent
from qcade.agents.tetris.learned import load_weights, save_weights
from qcade.agents.weights_file import WEIGHTS_FILE, write_tensors
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

SHORT = make_game("tetris:rules=simple,height=6")


def mean_lines(agent, games=200):
    return statistics.fmean(episode.score for episode in Trial(SHORT.spec, agent).play(range(games)))


def middle_games():
    agent = make_agent(SHORT, "bcts")
    for seed in range(8):
        state = SHORT.new_state(seed)
        agent.play(state, [0], seed, 12)
        if not SHORT.is_over(state):
            yield state


def test_an_option_sets_the_weight_that_its_term_names():
    decision = make_agent(SHORT, "bcts:holes=-20,cliffs=3").decide(SHORT.new_state(0), 0, 0)
    weights = {term.option: term.weight for term in decision.candidates[0].terms}
    assert (weights["holes"], weights["cliffs"], weights["wells"], len(weights)) == (-20, 3, -10.49, 9)


def test_a_changed_weight_changes_the_play():
    assert mean_lines("bcts:holes=100") < mean_lines("bcts") / 10


@pytest.mark.parametrize("spec", ["bcts:holes=101", "bcts:holes=nan", "bcts:hole=1", "cem:weights=nowhere"])
def test_a_bad_option_is_refused(spec):
    with pytest.raises(InputError):
        make_agent(SHORT, spec)


@pytest.mark.parametrize("agent", ["dellacherie", "bcts", "lspi", "cem", "champion"])
def test_it_survives_a_long_game_on_the_full_board(agent):
    (episode,) = Trial("tetris:rules=simple,overflow=lose-first", agent, max_moves=3000).play(range(1))
    assert episode.truncated


@pytest.mark.parametrize("agent", ["dellacherie", "bcts", "lspi", "cem"])
def test_it_finishes_a_modern_sprint(agent):
    (episode,) = Trial("tetris:mode=sprint", agent).play(range(1))
    assert episode.won


def test_looking_ahead_beats_the_same_weights_without():
    assert mean_lines("champion:depth=1") > 1.2 * mean_lines("cem:weights=rich")


@pytest.mark.parametrize("depth", [1, 2])
def test_the_champions_values_are_the_mean_over_the_next_pieces(depth):
    rater, champion = (
        make_agent(SHORT, "cem:weights=rich"),
        make_agent(SHORT, f"champion:depth={depth},width=2,margin=1e6"),
    )

    def outlook(after, depth):
        total = 0
        for piece in range(7):
            state = SHORT.after(after, CHANCE, piece)
            best = min(rater.decide(state, 0, 0).candidates, key=lambda c: (-c.value, c.action))
            later = SHORT.after(state, 0, best.action)
            total += best.value + (outlook(later, depth - 1) if depth > 1 and not SHORT.is_over(later) else 0)
        return total / 7

    for state in list(middle_games())[: 3 - depth]:
        ratings = {candidate.action: candidate.value for candidate in rater.decide(state, 0, 0).candidates}
        searched = {c.action: c.value for c in champion.decide(state, 0, 0).candidates if c.caveat is None}
        assert set(searched) == set(list(ratings)[:2])
        expected = {a: ratings[a] + outlook(SHORT.after(state, 0, a), depth) for a in searched}
        assert searched == pytest.approx(expected)


@pytest.mark.parametrize("depth", [1, 2])
def test_the_champions_tree_adds_up_and_it_never_picks_what_it_did_not_search(depth):
    champion = make_agent(SHORT, f"champion:depth={depth},margin=1e6")
    for state in middle_games():
        decision = champion.decide(state, 0, 0)
        chosen = decision.candidates[0]
        assert chosen.caveat is None
        if decision.tree:
            pieces = decision.tree([chosen.action])
            assert sum(piece.probability * piece.value for piece in pieces) == pytest.approx(chosen.value)
            _, piece, reply = decision.line(chosen.action)
            assert reply.value == pytest.approx(piece.value)


def test_weights_beyond_the_options_range_are_saved_in_proportion(tmp_path):
    save_weights(tmp_path, {"wells": -400.0, "holes": 100.0})
    assert load_weights(tmp_path / WEIGHTS_FILE) == {"holes": 25, "wells": -100}


@pytest.mark.parametrize("tensors", [{"holes": [np.nan]}, {"holes": [1.0, 2.0]}, {"luck": [1.0]}])
def test_a_damaged_weights_file_is_refused(tmp_path, tensors):
    arrays = {name: np.array(values) for name, values in tensors.items()}
    write_tensors(tmp_path / WEIGHTS_FILE, "tetris feature weights", arrays)
    with pytest.raises(InputError, match="damaged"):
        make_agent(SHORT, f"cem:weights={tmp_path}")
