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
def test_bounds_checking_is_not_skipped_by_a_kernel_cached_without_it(python):
    # The slice leaves room behind it, so the unchecked overrun reads only memory that is ours.
    overrun = """
import numpy as np
from qcade.engine.g2048.rules import STATE, lay_out
lay_out(np.zeros(1, STATE)[0], np.zeros(16, np.int64)[:15])
"""
    assert python("-c", overrun, NUMBA_BOUNDSCHECK="0").returncode == 0
    assert "IndexError" in python("-c", overrun, NUMBA_BOUNDSCHECK="1").stderr


@pytest.mark.parametrize(
    ("edited", "recompiled"),
    [
        ("engine/rng.py", {"engine", "agents"}),
        ("engine/g2048/board.py", {"engine", "agents"}),
        ("engine/jit.py", {"engine", "agents"}),
        ("engine/bits.py", {"engine", "agents"}),
        ("agents/search/uct.py", {"agents"}),
        ("engine/tetris/pieces.py", {"engine", "agents"}),  # constants only
    ],
)
def test_an_edited_callee_changes_the_folder_of_whatever_could_call_it(
    edited, recompiled, tmp_path, monkeypatch
):
    packages = ("engine", "agents")
    for package in packages:
        shutil.copytree(cache.ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("weights"))
    monkeypatch.setattr(cache, "ROOT", tmp_path)
    folder_now = cache.kernel_folder.__wrapped__
    before = {package: folder_now(package) for package in packages}
    with (tmp_path / edited).open("a") as file:
        file.write("EDITED = True\n")
    assert {package for package in packages if folder_now(package) != before[package]} == recompiled
