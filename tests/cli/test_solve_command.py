"""`qcade solve`, and a game that pays fractions under `qcade eval`."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("method", ["value", "policy", "sweeping"])
def test_values_and_policy_come_as_rows_with_null_at_walls(qcade, method):
    Path("grid.txt").write_text("_ _ _ 1\n_ # _ -1\nS _ _ _\n")
    solution = qcade(f"solve grid.txt --method {method} --discount 1 --living-reward -0.04 --json").json
    expected = [[0.812, 0.868, 0.918, 1], [0.762, None, 0.660, -1], [0.705, 0.655, 0.611, 0.388]]
    assert solution["values"] == [pytest.approx(row, abs=5e-4) for row in expected]
    assert solution["policy"][1:] == [["up", None, "up", "exit"], ["up", "left", "left", "left"]]


def test_a_built_in_grid_is_drawn_with_arrows(qcade):
    assert "0.5663 ↑ # 0.5719 ↑ -1.0000 *" in " ".join(qcade("solve textbook").out.split())


@pytest.mark.parametrize("method", ["value", "policy", "sweeping"])
def test_a_file_of_100_by_100_cells_is_solved(qcade, method):
    Path("large.csv").write_text("_, " * 99 + "1\n" + ("_, " * 99 + "_\n") * 99)
    values = qcade(f"solve large.csv --method {method} --noise 0 --discount 0.99 --json").json["values"]
    assert values[99][0] == pytest.approx(0.99**198, abs=1e-6)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("missing.txt", "textbook, bridge"),
        ("ragged.txt", "ragged.txt: line 2"),
        (".", "cannot be read"),
        ("textbook --method guess", "sweeping"),
        ("textbook --noise 1.5", "its range is 0 to 1"),
        ("textbook --discount nan", "discount"),
        ("textbook --discount 1 --living-reward 0.1", "no finite answer"),
    ],
)
def test_bad_input_is_refused(qcade, words, cause):
    Path("ragged.txt").write_text("S . 1\n. .\n")
    assert qcade(f"solve {words} --json").refuses(cause)


def test_eval_reports_and_draws_fractions(qcade):
    words = "eval gridworld:noise=0,living_reward=-0.125 champion --games 3"
    assert qcade(f"{words} --json").json["mean"] == 0.375
    assert "0.375 – 0.376" in qcade(words).out
