"""Splitting, which estimates a game's length without playing to its end."""

import statistics

import numpy as np
import pytest

from qcade.agents.evaluation import Trial
from qcade.agents.tetris.judge import new_judge
from qcade.agents.tetris.lspi_tasks import Gathering
from qcade.agents.tetris.published import BCTS
from qcade.agents.tetris.splitting import SplitGame, redraw
from qcade.engine.registry import make_game

WEIGHTS = np.array(list(BCTS.values()))


def estimated_lines(game, pieces, weights=WEIGHTS):
    trial, judge = SplitGame(game, weights, 0, pieces, 20), new_judge(BCTS, game.blank)
    while not trial(judge)[1]:
        pass
    return trial.lines


def test_a_rare_stack_is_copied_and_its_copies_split_its_share():
    flat = {height: [2**height - 1] * 9 + [0] for height in (0, 1, 5)}
    boards, shares = np.array([flat[5], flat[0], flat[1]], np.uint32), np.array([0.04, 0.72, 0.24])
    boards, shares = redraw(boards, shares, 4, np.random.default_rng(0))
    assert boards.tolist() == [flat[0]] * 3 + [flat[1]] + [flat[5]] * 4
    assert shares == pytest.approx([0.24] * 4 + [0.01] * 4)


@pytest.mark.parametrize("overflow", ["clear-first", "lose-first"])
def test_the_estimate_agrees_with_games_that_are_played_out(overflow):
    game = make_game(f"tetris:rules=simple,height=7,overflow={overflow}")
    played = statistics.fmean(episode.score for episode in Trial(game.spec, "bcts").play(range(600)))
    assert estimated_lines(game, 200_000) == pytest.approx(played, rel=0.15)


def test_cells_that_are_lost_with_the_board_count_as_no_lines():
    assert estimated_lines(make_game("tetris:rules=simple"), 20_000, -WEIGHTS) < 0.5


def test_it_measures_a_game_far_longer_than_the_pieces_that_it_places():
    assert 5e6 < estimated_lines(make_game("tetris:rules=simple"), 200_000) < 2e8


def test_lspi_can_sample_the_high_stacks_that_good_play_seldom_meets():
    game = make_game("tetris:rules=simple")

    def share_of_high_stacks(stacks):
        task = Gathering(game, WEIGHTS, seed=0, mess=0, explore=1, stacks=stacks)
        task(new_judge(BCTS, game.blank))
        return (task.batch.afters.max(axis=1) >= 2**12).mean()

    assert share_of_high_stacks(0) < 0.01
    assert share_of_high_stacks(50) > 0.15
