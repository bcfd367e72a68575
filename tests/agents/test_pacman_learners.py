"""Pac-Man's two Q-learners. They train for a number of moves, so every result here is repeatable."""

import numpy as np
import pytest

from qcade.agents.learn.run import FIRST_TRAINING_SEED
from qcade.agents.roster import make_agent, make_learner
from qcade.agents.weights_file import WEIGHTS_FILE, write_tensors
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

from .corridors import corridor, first_moves, played

NOOK, PARLOUR, GALLERY = (
    make_game(f"pacman:rules=classroom,maze={m}") for m in ("nook", "parlour", "gallery")
)


def trained(game, spec, steps, seed=0):
    learner = make_learner(game, spec, 1)
    learner.start(FIRST_TRAINING_SEED + seed * 2**40)
    for _ in range(steps // 5000):
        learner.practise(5000)
    return learner


def results(game, agent, games=100):
    states = played(game, agent, games)
    return np.mean([game.won(state) for state in states]), np.mean([state["scores"][0] for state in states])


def features(game, state, agent="approx-q"):
    """By move, then by name."""
    return {
        game.label(0, candidate.action): {term.name: term.feature for term in candidate.terms}
        for candidate in make_agent(game, agent).decide(state, 0, 0).candidates
    }


def test_the_table_learns_a_tiny_maze(tmp_path):
    trained(NOOK, "qlearning", 500_000).save(tmp_path)
    assert results(NOOK, f"qlearning:weights={tmp_path}")[0] >= 0.95
    assert results(NOOK, "random")[0] < 0.2


def test_the_shipped_table_knows_its_maze_and_admits_to_knowing_no_other():
    assert results(NOOK, "qlearning")[0] >= 0.98
    games = make_game(f"{NOOK.spec},ghosts=random"), PARLOUR
    at_home, abroad = (make_agent(game, "qlearning").decide(game.new_state(0), 0, 0) for game in games)
    assert "not learned" not in at_home.note
    assert "not learned this game: its table is for pacman:rules=classroom,maze=nook" in abroad.note
    assert {candidate.visits for candidate in abroad.candidates} == {0}


@pytest.mark.parametrize("seed", range(2))
def test_weights_learned_on_one_maze_win_on_another(tmp_path, seed):
    trained(PARLOUR, "approx-q", 300_000, seed).save(tmp_path)
    wins, score = results(GALLERY, f"approx-q:weights={tmp_path}")
    assert wins >= 0.93
    assert score > 1800


def test_it_learns_to_hunt_whatever_its_seed():
    game = make_game("pacman:rules=classroom")
    for seed in range(12):
        assert trained(game, "approx-q", 40_000, seed).named_weights()["closeness of scared ghosts"] > 40


def test_the_hunter_outscores_the_course():
    (hunter_wins, hunter), (course_wins, course) = (
        results(GALLERY, agent) for agent in ("approx-q", "approx-q:features=course")
    )
    assert hunter_wins > course_wins > 0.7
    assert hunter > course + 400


def test_one_update_is_the_textbook_one():
    game = corridor("P.")
    learner = make_learner(game, "approx-q:features=course,rate=0.5,exploration=0", 1)
    learner.start(0)
    learner.q.weights[:] = 0, 0, 9, 0
    learner.practise(1)  # it takes the only dot: 509 points, where it expected 9
    assert learner.readings()["exploration"] == 0
    assert learner.named_weights() == {
        "bias": 250,
        "ghosts next to the cell": 0,
        "eats a safe dot": 259,
        "distance to the nearest dot": 0,
    }


def test_the_courses_features():
    game = corridor(".__P.G")
    found = features(game, game.new_state(0), "approx-q:features=course")
    assert list(found["right"].values()) == [1, 1, 0, 0]
    assert list(found["left"].values()) == [1, 0, 0, 2 / 24]


def test_the_hunter_keeps_out_of_a_dead_end_that_a_ghost_could_close():
    rows = "%%%%%%%%%/%_______%/%_%%%%%_%/%.__P_G_%/%%%%.%%%%/%%%%%%%%%"
    game = make_game(f"pacman:rules=classroom,maze={rows}")
    found = features(game, game.new_state(0))
    assert found["down"]["cornered"] > found["left"]["cornered"]
    assert "down" not in first_moves(game, "approx-q")
    assert "down" in first_moves(game, "approx-q:features=course")


def test_the_hunter_leaves_dots_and_a_second_capsule_for_a_scared_ghost():
    game = corridor("..ooP_______G")
    state = game.new_state(0)
    game.step(state, 0, 3)  # left, onto the first capsule
    assert features(game, state)["left"]["wastes a capsule"] == 1
    assert game.label(0, make_agent(game, "approx-q").choose(state, 0, 0)) == "right"


def test_the_hunter_saves_a_capsule_until_a_ghost_is_near():
    assert first_moves(corridor(".oP" + "_" * 10 + "G"), "approx-q") == {"left"}
    assert "left" not in first_moves(corridor(".oP" + "_" * 40 + "G"), "approx-q")


def test_a_resumed_run_goes_on_from_its_weights_and_its_schedule(tmp_path):
    learner = trained(PARLOUR, "approx-q", 20_000)
    learner.save(tmp_path)
    resumed = make_learner(PARLOUR, "approx-q", 1)
    resumed.restore(tmp_path)
    assert resumed.readings() == learner.readings()
    assert resumed.named_weights() == learner.named_weights()
    with pytest.raises(InputError, match="other features"):
        make_learner(PARLOUR, "approx-q:features=course", 1).restore(tmp_path)
    with pytest.raises(InputError, match="learned with the hunter features"):
        make_agent(PARLOUR, f"approx-q:features=course,weights={tmp_path}")


def test_damaged_weights_and_a_diverging_run_are_refused(tmp_path):
    write_tensors(tmp_path / WEIGHTS_FILE, "pacman feature weights", {"bias": np.array([np.nan])})
    with pytest.raises(InputError, match="damaged"):
        make_agent(PARLOUR, f"approx-q:weights={tmp_path}")
    with pytest.raises(InputError, match="grew without bound"):
        trained(PARLOUR, "approx-q:rate=1,settling=0,discount=1", 100_000)
