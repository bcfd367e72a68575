"""What only a real process shows: exit codes, signals, workers, and what reaches the real stdout."""

import signal
from pathlib import Path

import pytest

pytestmark = pytest.mark.subprocess

NOISY = """
import atexit, os, subprocess, time
atexit.register(print, "goodbye")
print("loading")
subprocess.run(["echo", "from a child"])
def act(turn):
    print("thinking")
    os.write(1, b"beneath Python")
    time.sleep(0.02)
    return turn.rng.choice(turn.legal_actions)
"""

IN_A_WORKER = """
import multiprocessing, os, time
def act(turn):
    if multiprocessing.parent_process():
        {}
    time.sleep(0.02)
    return turn.legal_actions[0]
"""
STUCK = IN_A_WORKER.format("print('stuck'); time.sleep(3600)")


def test_stdout_is_pure_json_and_workers_play_the_same_games(start):
    Path("random.py").write_text(NOISY)
    words = "eval 2048 random.py --games 4 --max-moves 8 --json"
    outcome = start(f"{words} --jobs 2").outcome()
    assert outcome.json["episodes"] == start(words).outcome().json["episodes"]
    assert all(noise in outcome.err for noise in ("loading", "thinking", "a child", "beneath", "goodbye"))


@pytest.mark.parametrize(
    ("failure", "cause"), [("1 / 0", "mine.py, line 5: ZeroDivisionError"), ("os._exit(9)", "crashed")]
)
def test_a_failure_in_a_worker_exits_2(start, failure, cause):
    Path("mine.py").write_text(IN_A_WORKER.format(failure))
    assert start("eval 2048 mine.py --jobs 2").outcome().refuses(cause)


def test_ctrl_c_stops_workers_that_are_stuck(start):
    Path("stuck.py").write_text(STUCK)
    command = start("eval 2048 stuck.py --jobs 2 --json")
    command.wait_for("stuck\n")
    command.press_ctrl_c()
    outcome = command.outcome()
    assert (outcome.code, outcome.out) == (130, "")
    assert "Traceback" not in outcome.err


def test_workers_do_not_outlive_a_killed_command(start):
    Path("stuck.py").write_text(STUCK)
    command = start("eval 2048 stuck.py --jobs 2")
    command.wait_for("stuck\n")
    command.kill()
    assert command.outcome().code == -signal.SIGKILL


def test_a_position_can_be_piped_in_and_bars_survive_any_encoding(start, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    outcome = start("explain 2048 greedy --position -").outcome("2 . . .\n4 . . .\n8 . . .\n16 . . .\n")
    assert "greedy plays right" in outcome.out
    assert "█" in outcome.out


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_training_saves_when_stopped_and_then_resumes(start, qcade, stop):
    words = "train 2048 ntuple:size=small --out run --json --seconds"
    command = start(f"{words} 3600")
    command.wait_for("Training")
    assert qcade(f"{words} 1").refuses("another command is training into run")
    command.send_signal(stop)
    first = command.outcome().json
    second = qcade(f"{words} 0.1").json
    assert (first["interrupted"], first["resumed"]) == (True, False)
    assert (second["interrupted"], second["resumed"]) == (False, True)
    assert second["curve"][: len(first["curve"])] == first["curve"]
    assert second["total_seconds"] == pytest.approx(first["total_seconds"] + second["seconds"], abs=0.01)
