"""Deep Q-learning from pixels: its frames, its buttons, its replay, and what its agent sees and shows."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

from qcade.agents.evaluation import Trial
from qcade.agents.learn.dqn.replay import Replay
from qcade.agents.learn.pixels.agent import PixelDqn, PixelDqnOptions
from qcade.agents.learn.pixels.buttons import actions_behind
from qcade.agents.learn.pixels.frames import frame_of
from qcade.agents.learn.pixels.learner import PixelDqnLearner
from qcade.agents.learn.pixels.options import PixelTraining
from qcade.agents.past import note_turn
from qcade.agents.roster import make_agent, make_learner
from qcade.engine.errors import InputError
from qcade.engine.game import Observation
from qcade.engine.registry import make_game

EIGHT = "snake:width=8,height=8"
NOOK = "pacman:rules=classroom,maze=nook"
TUNING_SEED = 1_000_000


def frames_shown(decision):
    return np.array([Image.open(io.BytesIO(base64.b64decode(plane.png))) for plane in decision.inputs[:4]])


def mid_game(moves=6):
    """The shipped agent, recalling how it came to this position."""
    agent = make_agent(make_game(EIGHT), "pixel-dqn").recalling({})
    state = agent.game.new_state(TUNING_SEED)
    agent.play(state, [0], 0, moves)
    return agent, state


def test_a_frame_is_the_picture_in_grey_shrunk_by_a_whole_factor_on_black():
    picture = np.zeros((128, 160, 3), np.uint8)
    picture[:, :, 1] = 255
    picture[:2, :2] = [[[255] * 3, [0] * 3]] * 2
    expected = np.zeros((84, 84), np.uint8)
    expected[8:72, :80], expected[8, 0] = 150, 128  # green's brightness, and the mean of black and white
    assert np.array_equal(frame_of(picture), expected)


@pytest.mark.parametrize(("shape", "area"), [((210, 160), 70 * 80), ((84, 84), 84**2), ((10, 20), 40 * 80)])
def test_a_picture_of_any_size_fits_the_frame(shape, area):
    assert np.count_nonzero(frame_of(np.full(shape, 9, np.uint8)) == 9) == area


def test_an_illegal_press_plays_the_next_legal_action():
    legal = np.array([[1, 0, 0, 1, 0], [1, 1, 1, 1, 1]], bool)
    assert actions_behind(legal, 5).tolist() == [[0, 3, 3, 3, 0], [0, 1, 2, 3, 4]]


def stacks_replayed(games, capacity):
    """Step n shows the frame n, and `games` has a | for each final frame. Returns each stack and the next."""
    replay = Replay(2 * capacity, 2, Observation((), np.int64, 0, 99), 1, frames=4)
    for step, mark in enumerate(games):
        stacks = np.array([[-1] * 4, [99, 99, 99, step]])  # beside another game
        replay.add(stacks, True, action=step, final=[False, mark == "|"])
    batch = replay.sample(np.random.default_rng(0), 500, 1, 0.5)
    pairs = zip(batch.observations.tolist(), batch.later_observations.tolist(), strict=True)
    return {tuple(stack): tuple(later) for stack, later in pairs if stack != [-1] * 4}


def test_replay_keeps_one_frame_of_each_stack_and_never_stacks_two_games():
    assert stacks_replayed("....|...", 100) == {
        (0, 1, 2, 3): (1, 2, 3, 4),
        (5, 5, 5, 5): (5, 5, 5, 6),
        (5, 5, 5, 6): (5, 5, 6, 7),
    }


def test_a_full_replay_never_stacks_its_newest_frames_under_its_oldest():
    assert stacks_replayed("." * 10, 6) == {(4, 5, 6, 7): (5, 6, 7, 8), (5, 6, 7, 8): (6, 7, 8, 9)}


@pytest.mark.parametrize(
    "spec",
    [EIGHT, NOOK, "pacman:rules=classroom,maze=parlour,sight=2", "2048", "tetris:rules=simple", "match3"],
)
def test_in_play_it_sees_and_does_what_it_saw_and_did_in_training(spec, tmp_path):
    game, options = make_game(spec), PixelTraining(envs=1, units=8, exploration=0, memory=100)
    learner = PixelDqnLearner(game, options, jobs=1)
    learner.start(TUNING_SEED)
    learner._student.hardware._precision = learner._student.network.head.weight.dtype
    learner.save(tmp_path)
    agent = PixelDqn(game, PixelDqnOptions(weights=str(tmp_path))).recalling({})
    state, seen = game.new_state(TUNING_SEED), []
    while len(seen) < 12 and not game.is_over(state):
        seen.append(frames_shown(agent.decide(state, 0, 0)))
        assert np.array_equal(seen[-1], learner._practice.observations[0])
        assert learner._practice.legal.all()
        learner.learn(0)
        agent.play(state, [0], 0, 1)
        assert state == learner._practice._envs.states[0]
    assert len({stack.tobytes() for stack in seen}) > 1


def test_replay_gives_back_the_stacks_that_the_network_chose_from():
    learner = make_learner(make_game("snake:width=5,height=5"), "pixel-dqn:envs=3,memory=100,steps=2", 1)
    learner.start(TUNING_SEED)
    met = set()
    for _ in range(60):
        met |= {stack.tobytes() for stack in learner._practice.observations}
        learner.learn(0)
    batch = learner._replay.sample(np.random.default_rng(0), 300, 2, 0.5)
    assert learner._practice.games > 5
    assert {stack.tobytes() for stack in [*batch.observations, *batch.later_observations]} <= met
    assert set(batch.returns) <= {0, 0.5, 1, 1.5}  # fruit alone: a crash costs nothing
    assert 0 in batch.weights


def test_with_no_past_it_sees_the_position_four_times_and_says_so():
    agent, state = mid_game()
    recalled = agent.decide(state, 0, 0)
    written = make_agent(agent.game, "pixel-dqn").decide(state, 0, 0)
    assert len({frame.tobytes() for frame in frames_shown(recalled)}) == 4
    assert (frames_shown(written) == frame_of(agent.game.picture(state))).all()
    assert ("repeats the earliest" in recalled.note, "repeats the earliest" in written.note) == (False, True)


def test_it_says_when_the_board_is_not_the_one_that_it_learned_on():
    games = map(make_game, (EIGHT, "snake"))
    notes = [make_agent(game, "pixel-dqn").decide(game.new_state(0), 0, 0).note for game in games]
    assert [f"It learned on {EIGHT}" in note for note in notes] == [False, True]


def test_an_evaluation_carries_the_past_from_one_call_of_the_agent_to_the_next():
    trial = Trial(EIGHT, "pixel-dqn", max_moves=60)
    for episode in trial.play(range(TUNING_SEED, TUNING_SEED + 2)):
        state, past = trial.game.new_state(episode.seed), {}
        while state["moves"] < 60 and not trial.game.is_over(state):
            action = trial.agent.recalling(past).choose(state, 0, episode.seed)
            note_turn(past, state, 0)
            trial.game.step(state, 0, action)
        assert (state["scores"][0], state["moves"]) == (episode.score, episode.moves)


def test_saliency_is_how_far_each_patch_of_pixels_moves_the_chosen_value():
    agent, state = mid_game()
    decision = agent.decide(state, 0, 0)
    stack, heat = frames_shown(decision), np.array(decision.inputs[-1].rows)

    def best_value(planes):
        value, advantages = agent._judge.duel(planes[None])
        return value + advantages.max()

    def steepness(row, column):
        total, value = 0, best_value(stack)
        for frame, down, across in np.ndindex(4, 4, 4):
            nudged = stack.copy()
            nudged[frame, 4 * row + down, 4 * column + across] += 1
            total += abs(best_value(nudged) - value)
        return total

    hottest, middling = (np.unravel_index(np.abs(heat - level).argmin(), heat.shape) for level in (1, 0.3))
    assert best_value(stack) == pytest.approx(decision.candidates[0].value)
    assert steepness(*middling) / steepness(*hottest) == pytest.approx(0.3, abs=0.05)


def test_its_pictures_make_a_small_message():
    agent, state = mid_game()
    assert len(json.dumps([vars(plane) for plane in agent.decide(state, 0, 0).inputs])) < 8000


def test_replay_is_limited_by_the_size_of_its_frames():
    with pytest.raises(InputError, match=r"pixel-dqn's replay may take 4 GiB, .* memory=608352 at most"):
        make_learner(make_game(EIGHT), "pixel-dqn:memory=1000000", 1)


@pytest.mark.parametrize(("game", "least"), [(EIGHT, 10), (NOOK, 300)])
def test_the_shipped_networks_play_well(game, least):
    episodes = Trial(game, "pixel-dqn").play(range(TUNING_SEED, TUNING_SEED + 10))
    assert np.mean([episode.score for episode in episodes]) >= least
