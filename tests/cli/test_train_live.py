"""`qcade train --live` and `--tensorboard`."""

import csv
import itertools
import json
import sys
from pathlib import Path

import pytest
from tensorboard.backend.event_processing.event_file_loader import EventFileLoader

SNAKE = "snake:width=10,height=10 qlearning"


@pytest.mark.subprocess
def test_a_live_run_obeys_its_input_and_saves_when_that_closes(start):
    command = start(f"train {SNAKE} --out run --seconds 3600 --live")
    reports = map(json.loads, command.stdout)

    def answer(line, event):
        print(line, file=command.stdin, flush=True)
        return next(report for report in reports if report["event"] == event)

    assert next(reports).items() >= {"event": "checkpoint", "number": 0, "steps": 0, "score": None}.items()
    assert next(reports)["readings"]["exploration"] == pytest.approx(0.2, abs=0.001)
    answer('{"do": "pause"}', "paused")
    assert "an order looks like" in answer("[1]", "refused")["reason"]
    assert "unknown order 'dance'" in answer('{"do": "dance"}', "refused")["reason"]
    assert "unknown live" in answer('{"do": "adjust", "options": {"rows": 9}}', "refused")["reason"]
    change = answer('{"do": "adjust", "options": {"exploration": 0.5}}', "change")
    point = answer('{"do": "resume"}', "point")
    assert point["readings"]["exploration"] == 0.5
    command.stdin.close()
    *_, checkpoint, end = reports
    assert (end, command.wait()) == ({"event": "end", "state": "stopped", "reason": None}, 0)

    (recorded,) = json.loads(Path("run/run.json").read_text())["stints"][0]["changes"]
    assert recorded | {"event": "change"} == change
    latest = Path(f"run/checkpoints/{checkpoint['number']}/weights.safetensors")
    assert latest.read_bytes() == Path("run/weights.safetensors").read_bytes()


@pytest.mark.subprocess
def test_slow_motion_waits_for_the_first_game_to_end(start):
    command = start("train snake:wrap=true qlearning --out run --seconds 3600 --live")
    points = (report for report in map(json.loads, command.stdout) if report["event"] == "point")
    unscored = list(itertools.takewhile(lambda point: point["score"] is None, points))
    assert {point["slowed"] for point in unscored} == {False}
    assert any(point["slowed"] for point in itertools.islice(points, 20))


def test_the_tensorboard_log_holds_the_curve(qcade):
    assert qcade("train tetris:rules=simple,height=5 cem --out run --seconds 0.02 --tensorboard --json").json
    (log,) = Path("run/tensorboard").iterdir()
    logged = {}
    for event in EventFileLoader(str(log)).Load():
        for value in event.summary.value:
            logged.setdefault(value.tag, {})[event.step] = value.tensor.float_val[0]
    rows = list(csv.DictReader(Path("run/curve.csv").read_text().splitlines()))
    for tag, column in ("spread", "spread"), ("weights/holes", "holes"), ("score", "mean_score"):
        assert logged[tag] == pytest.approx({int(row["steps"]): float(row[column]) for row in rows})


def test_a_missing_tensorboard_is_named_before_anything_is_written(qcade, monkeypatch):
    monkeypatch.setitem(sys.modules, "tensorboard.summary", None)
    assert qcade(f"train {SNAKE} --out run --tensorboard").refuses("needs the tensorboard extra")
    assert not Path("run").exists()
