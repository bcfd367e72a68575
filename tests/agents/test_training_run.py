"""A run's folder: its record, resuming, and its lock."""

import csv
import itertools

import pytest

from qcade.agents.learn import run as run_module
from qcade.agents.learn.learner import Learner, Slice
from qcade.agents.learn.run import FIRST_TRAINING_SEED, Run
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.specs import Options


class Counter(Learner):
    """Plays two games a slice, and scores ten for each slice that it has behind it."""

    name = "counter"

    def __init__(self, game="2048"):
        super().__init__(make_game(game), Options(), jobs=1)
        self.slices, self.seeds = 0, []

    def start(self, first_seed):
        self._seeds = itertools.count(first_seed)

    def learn(self, seconds):
        self.slices += 1
        self.seeds += itertools.islice(self._seeds, 2)
        return Slice(steps=5, games=2, total_score=20 * self.slices)

    def save(self, folder):
        (folder / "count.safetensors").write_text(str(self.slices))

    def restore(self, folder):
        self.slices = int((folder / "count.safetensors").read_text())


def train(folder, slices, learner=None, seed=0):
    with Run(learner or Counter(), folder, seed) as run:
        list(zip(range(slices), run.train(3600), strict=False))
        run.save()
    return run


def test_resuming_carries_on_the_weights_and_the_curve(tmp_path):
    first, second = train(tmp_path, 2), train(tmp_path, 1)
    assert (first.resumed, second.resumed, len(second.record.stints)) == (False, True, 2)
    with (tmp_path / "curve.csv").open(newline="") as file:
        rows = [(row["games"], row["steps"], row["mean_score"]) for row in csv.DictReader(file)]
    assert rows == [("2", "5", "10.0"), ("4", "10", "20.0"), ("6", "15", "30.0")]


def test_no_training_game_is_met_twice_or_in_evaluation(tmp_path):
    runs = [train(tmp_path / "a", 2), train(tmp_path / "a", 2), train(tmp_path / "b", 2, seed=1)]
    seeds = [seed for run in runs for seed in run.learner.seeds]
    assert len(set(seeds)) == 12
    assert min(seeds) >= FIRST_TRAINING_SEED


def test_the_recent_score_reaches_back_until_it_has_enough_games(tmp_path):
    run = train(tmp_path, 3)
    assert [run.recent_score(games) for games in (1, 3, 100)] == [(30, 2), (25, 4), (20, 6)]


def test_a_run_that_is_killed_resumes_from_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(run_module, "_CHECKPOINT_SECONDS", -1)
    with Run(Counter(), tmp_path, 0) as run:
        list(zip(range(2), run.train(3600), strict=False))
    assert train(tmp_path, 0).learner.slices == 1


def test_a_folder_has_one_run_at_a_time(tmp_path):
    with Run(Counter(), tmp_path, 0), pytest.raises(InputError, match="another command is training"):
        Run(Counter(), tmp_path, 0)


def test_a_run_resumes_only_on_its_own_game_and_learner(tmp_path):
    train(tmp_path, 1)
    stranger = Counter()
    stranger.name = "stranger"
    with pytest.raises(InputError, match="holds a run of counter"):
        Run(stranger, tmp_path, 0)
    with pytest.raises(InputError, match="holds a run on 2048,"):
        Run(Counter("2048:start=crowded"), tmp_path, 0)
    assert train(tmp_path, 1).learner.slices == 2


@pytest.mark.parametrize(
    ("file", "folder", "cause"),
    [
        ("run.json", ".", "not the record"),
        ("w.safetensors", ".", "holds weights"),
        ("a", "a", "it is a file"),
    ],
)
def test_other_files_are_never_overwritten(tmp_path, file, folder, cause):
    (tmp_path / file).write_text("precious")
    with pytest.raises(InputError, match=cause):
        Run(Counter(), tmp_path / folder, 0)
    assert (tmp_path / file).read_text() == "precious"
