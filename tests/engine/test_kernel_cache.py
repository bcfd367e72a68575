"""Numba's cache can silently serve the wrong code. These are the ways in which it must not."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from qcade.engine import cache

TOY_GAMES = Path(__file__).with_name("toy_games.py")


@pytest.fixture
def python(tmp_path):
    def run(*arguments, **variables):
        environment = os.environ | {"QCADE_CACHE_DIR": str(tmp_path)} | variables
        return subprocess.run(
            [sys.executable, *arguments], env=environment, capture_output=True, text=True, check=False
        )

    return run


@pytest.mark.subprocess
def test_games_cached_by_different_processes_keep_their_own_rules(python):
    assert python(TOY_GAMES, "coin").stdout == "a coin is tossed\n0 from the cache\n"
    assert python(TOY_GAMES, "die").stdout == "a die is rolled\n0 from the cache\n"
    assert python(TOY_GAMES, "coin", "die").stdout == "a coin is tossed\na die is rolled\n2 from the cache\n"


@pytest.mark.subprocess
def test_a_cached_kernel_runs_without_readying_the_compiler(python):
    program = f"""
import runpy, sys
runpy.run_path({str(TOY_GAMES)!r}, run_name="__main__")
print("numba.np.linalg" in sys.modules)
"""
    assert python("-c", program, "coin").stdout == "a coin is tossed\n0 from the cache\nTrue\n"
    assert python("-c", program, "coin").stdout == "a coin is tossed\n1 from the cache\nFalse\n"


@pytest.mark.subprocess
def test_bounds_checking_is_not_skipped_by_a_kernel_cached_without_it(python):
    # The slice leaves room behind it, so the unchecked overrun reads only memory that is ours.
    overrun = """
import numpy as np
from qcade.engine.g2048.rules import STATE, lay_out
lay_out(np.zeros(1, STATE)[0], np.zeros(16, np.int64)[:15])
"""
    assert python("-c", overrun, NUMBA_BOUNDSCHECK="0").returncode == 0
    assert "IndexError" in python("-c", overrun, NUMBA_BOUNDSCHECK="1").stderr


EVERY_FOLDER = {(package, game) for package in ("engine", "agents") for game in ("g2048", "tetris", None)}


@pytest.mark.parametrize(
    ("edited", "recompiled"),
    [
        ("engine/rng.py", EVERY_FOLDER),
        ("engine/jit.py", EVERY_FOLDER),
        ("engine/envs/kernels.py", EVERY_FOLDER),
        ("engine/registry.py", set()),
        ("agents/search/uct.py", {("agents", "g2048"), ("agents", "tetris"), ("agents", None)}),
        ("engine/g2048/board.py", {("engine", "g2048"), ("agents", "g2048")}),
        ("engine/tetris/pieces.py", {("engine", "tetris"), ("agents", "tetris")}),  # constants only
        ("agents/tetris/features/plain.py", {("agents", "tetris")}),
    ],
)
def test_an_edited_callee_changes_the_folder_of_whatever_could_call_it(
    edited, recompiled, tmp_path, monkeypatch
):
    for package in ("engine", "agents"):
        shutil.copytree(cache.ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("weights"))
    monkeypatch.setattr(cache, "ROOT", tmp_path)
    monkeypatch.setattr(cache, "_sources", cache._sources.__wrapped__)
    folder_now = cache.kernel_folder.__wrapped__
    before = {key: folder_now(*key) for key in EVERY_FOLDER}
    with (tmp_path / edited).open("a") as file:
        file.write("EDITED = True\n")
    assert {key for key in EVERY_FOLDER if folder_now(*key) != before[key]} == recompiled


def test_a_new_folder_clears_away_only_its_own_forerunners_that_nobody_has_used_lately(tmp_path):
    names = "engine-snake-idle", "engine-snake-used", "engine-tetris-idle", "agents-snake-idle"
    for name in names:
        (tmp_path / name / "kernels").mkdir(parents=True)
        os.utime(tmp_path / name, (0, 0))
    cache.note_use(tmp_path / "engine-snake-used")
    assert len(list(tmp_path.iterdir())) == len(names)
    cache.note_use(tmp_path / "engine-snake-new")
    assert {folder.name for folder in tmp_path.iterdir()} == set(names[1:])


@pytest.mark.subprocess
def test_a_shared_kernel_is_cached_with_the_game_that_it_was_compiled_for(python, tmp_path):
    python("-c", "from qcade.engine.registry import make_game; make_game('2048').new_state(0)")
    (index,) = tmp_path.rglob("rules.begin-*.nbi")
    assert index.parents[1].name.startswith("engine-g2048-")


@pytest.mark.subprocess
def test_a_second_copy_of_qcade_finds_the_kernels_that_the_first_compiled(python, tmp_path):
    count_hits = """
from qcade.engine import cache, rules
from qcade.engine.registry import make_game
make_game('bandit').new_state(0)
print(cache.ROOT.parent.name, sum(rules.begin.stats.cache_hits.values()))
"""
    answers = []
    for copy in ("first", "second"):
        shutil.copytree(cache.ROOT / "engine", tmp_path / copy / "qcade" / "engine")
        (tmp_path / copy / "qcade" / "__init__.py").touch()
        answers.append(python("-P", "-c", count_hits, PYTHONPATH=str(tmp_path / copy)).stdout)
    assert answers == ["first 0\n", "second 1\n"]
