"""Finding one's way around the command line."""

import subprocess
import sys

import pytest

from qcade.agents.roster import roster
from qcade.engine.registry import GAMES
from qcade.server.cli.main import app
from qcade.server.cli.output import number, print_json


@pytest.mark.parametrize("command", [c.name or c.callback.__name__ for c in app.registered_commands])
def test_every_command_has_help_with_an_example(qcade, command):
    shown = qcade(f"{command} --help")
    assert shown.code == 0
    assert f"qcade {command}" in shown.out.partition("Example")[2]


@pytest.mark.subprocess
@pytest.mark.parametrize(
    ("words", "spared"),
    [
        ("--help", "numba numpy pydantic scipy matplotlib flask"),
        ("eval --help", "numba numpy pydantic scipy matplotlib flask"),
        ("eval 2048 greedy --games 1", "gymnasium torch matplotlib flask qcade.engine.snake.game"),
    ],
)
def test_a_command_imports_nothing_slow_that_it_can_do_without(words, spared):
    script = (
        "import sys; from qcade.server.cli.main import app; app(standalone_mode=False); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, *words.split()]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "typer" in loaded
    assert not loaded & set(spared.split())


def test_list_holds_every_game_agent_and_learner(qcade):
    games, text = qcade("list --json").json["games"], qcade("list").out
    assert [game["name"] for game in games] == list(GAMES)
    for game in games:
        players = roster(game["name"])
        assert [agent["name"] for agent in game["agents"]] == [agent.name for agent in players.agents]
        assert [one["name"] for one in game["learners"]] == [one.name for one in players.learners]
        rungs = [rung for contest in game["contests"] for rung in contest["ladder"]]
        assert all(entry["name"] in text for entry in game["agents"] + game["learners"] + rungs)


def test_list_writes_an_option_as_a_spec_does_with_its_default_first(qcade):
    assert "start=empty|crowded" in qcade("list 2048").out


def test_list_keeps_an_optional_choice_with_its_agent(qcade):
    shown = qcade("list pacman").out
    assert shown.count("features=hunter|course") == 2  # the agent's and the learner's
    assert "features" not in shown.partition("\nOverrides")[2]


def test_an_unknown_game_is_refused_with_the_choices(qcade):
    assert qcade("list chess").refuses("choose from: 2048")


def test_json_never_holds_nan_or_infinity(capsys):
    print_json({"values": [float("nan"), float("-inf"), 1.5], "word": "NaN"})
    assert capsys.readouterr().out == '{"values": [null, null, 1.5], "word": "NaN"}\n'


@pytest.mark.parametrize(
    ("value", "written"),
    [(0, "0"), (-0.0, "0"), (264.61, "264.6"), (999.99, "1,000"), (320456.7, "320,457"), (8e-5, "0.00008")],
)
def test_numbers_are_written_plainly(value, written):
    assert number(value) == written
