"""`qcade replay`."""

import json

import pytest
from PIL import Image

from qcade.agents.roster import make_agent
from qcade.engine.grid import DIRECTIONS
from qcade.engine.registry import make_game
from qcade.server.cli.main import main
from qcade.server.matches.export import export_match
from qcade.server.matches.match import Entry, Match
from qcade.server.matches.setup import Setup, agent_seat
from qcade.server.web.messages import NewMatch
from qcade.server.web.new_match import setup_for


def replay(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["replay", *map(str, arguments)])
    return stopped.value.code


@pytest.fixture
def exported(tmp_path):
    game = make_game("2048:start=crowded")
    agent, state = make_agent(game, "greedy"), game.new_state(3)
    log = [Entry(0, 0, *move) for move in agent.play(state, [0], 0, 10_000).tolist()]
    path = tmp_path / "match.json"
    path.write_text(
        export_match(Match(Setup(kind="watch", game=game.spec, seed=3, seats=(agent_seat(agent, 0),)), log))
    )
    return path, game.stats(state)


def test_it_reports_the_replayed_score_and_draws_every_move(exported, capsys, tmp_path):
    path, stats = exported
    assert replay(path, "--json", "--gif", tmp_path / "match.gif") == 0
    assert json.loads(capsys.readouterr().out)["seats"] == [{"name": "greedy", "agent": "greedy", **stats}]
    with Image.open(tmp_path / "match.gif") as gif:
        assert gif.n_frames == stats["moves"] + 1


def test_a_duel_on_one_board_is_reported_in_rounds_won(capsys, tmp_path):
    match = Match(setup_for(NewMatch(kind="duel", game="snake", rung=1), "ann"))
    for move in "left", "down", "left", "down", "left", "down":
        match.record(Entry(3000, 0, int(move == "down"), DIRECTIONS.index(move)))
    (tmp_path / "duel.json").write_text(export_match(match))
    assert replay(tmp_path / "duel.json") == 0
    assert "Player: rounds won 0, in 3 moves\n  Noodle: rounds won 1," in capsys.readouterr().out


def test_a_raised_score_is_found_out(exported, capsys):
    path, stats = exported
    path.write_text(json.dumps(json.loads(path.read_text()) | {"scores": [stats["score"] + 4]}))
    assert replay(path) == 2
    assert f"its moves give [{stats['score']}]" in capsys.readouterr().err


def test_paths_that_do_not_work_are_named(exported, capsys, tmp_path):
    assert replay(tmp_path / "missing.json") == 2
    assert replay(exported[0], "--gif", tmp_path / "no" / "match.gif") == 2
    errors = capsys.readouterr().err
    assert "cannot read" in errors
    assert "cannot write" in errors
