"""One real server as a host might run it: restored from a backup, with games renamed and switched off."""

import json
import re
import shutil
import time
from pathlib import Path

import pytest
from flask import Flask
from flask.sessions import SecureCookieSessionInterface
from prometheus_client.parser import text_string_to_metric_families

from qcade.engine.errors import InputError
from qcade.server.cli.main import main
from qcade.server.host.backup import back_up
from qcade.server.host.premises import existing_database
from qcade.server.host.restore import restore
from qcade.server.matches.setup import player_id
from qcade.server.settings import Settings, read_settings

from .heirloom import ANN, BOB, EXPECTED, FOLDER, lay_out, sql
from .ledger import ledger_in

ROOT = Path(__file__).parents[2]
TOKEN = "a token for Prometheus"
OLD_NAMES = re.compile(r"Pac-?Man|Tetris\b|Bandits|a tetris|tetrises")


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    old = Settings(data_dir=lay_out(tmp_path_factory.mktemp("old")))
    with existing_database(old, current=False) as engine:
        back_up(old, engine, old.data_dir / "backup.zip")
    return old.data_dir / "backup.zip"


@pytest.fixture(scope="module")
def server(server_type, tmp_path_factory, backup):
    folder = tmp_path_factory.mktemp("hosted")
    restore(Settings(data_dir=folder), backup, replace=False, while_running=False)
    with ledger_in(folder) as ledger:
        ledger.win(BOB, 1)
    run = shutil.copytree(
        FOLDER / "training/pacman/approx-q/firstrun01", folder / "runs/pacman/approx-q/unshared01"
    )
    record = json.loads((run / "record.json").read_text()) | {"id": run.name, "created": time.time()}
    (run / "record.json").write_text(json.dumps(record))
    settings = {
        "QCADE_GAMES": "pacman,tetris,bandit",
        "QCADE_TITLES": "pacman=Maze Run, tetris=Blocks <&>, bandit=Slots",
        "QCADE_METRICS_TOKEN": TOKEN,
    }
    with server_type(folder, **settings).running() as running:
        yield running


@pytest.fixture
def command(server, monkeypatch, capsys):
    monkeypatch.setenv("QCADE_DATA_DIR", str(server.data_dir))

    def run(*words):
        with pytest.raises(SystemExit) as ending:
            main(list(map(str, words)))
        return ending.value.code, capsys.readouterr().err

    return run


def measures(visitor):
    answer = visitor.http.get(f"{visitor.url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    samples = [sample for family in text_string_to_metric_families(answer.text) for sample in family.samples]
    found = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert len(found) == len(samples), "Prometheus does not take a series twice"
    return found


def test_a_cookie_from_before_the_backup_resumes_its_match(alice, backup):
    old = Flask(__name__)
    old.secret_key = (backup.parent / "secret-key").read_text()
    alice.http.cookies.clear()
    alice.http.cookies["qcade"] = (
        SecureCookieSessionInterface().get_signing_serializer(old).dumps({"visitor": ANN})
    )
    assert '"match": "pacmsolo02"' in alice.get("/play/pacman").text
    decision = alice.ask("/api/decisions", match="pacmwatch1", board=0, step=0)
    assert (decision["agent"], len(decision["candidates"]) > 1) == (EXPECTED["run"]["agent"], True)


def test_a_checkpoint_whose_link_reaches_a_stranger_is_kept(bob):
    def is_kept():
        return bob.get("/api/runs/unshared01").json()["run"]["checkpoints"][0]["kept"]

    assert not is_kept()
    assert bob.get("/train/pacman", run="unshared01", checkpoint=0).ok
    assert is_kept()


def test_metrics_need_the_token_even_from_loopback(alice):
    for header in "", "Bearer", "Bearer é", f"Bearer {TOKEN}x":
        assert alice.http.get(f"{alice.url}/metrics", headers={"Authorization": header}).status_code == 403
    health = alice.get("/healthz", strict=1)
    assert (health.status_code, health.json()["status"], health.json()["problems"]) == (200, "ok", [])


def test_metrics_follow_play_and_take_no_label_from_a_visitor(alice):
    before = measures(alice)
    alice.start(game="pacman")
    assert alice.send("resign") == {}
    assert "error" in alice.send("join", match="my own words")
    alice.get("/my-own-words")
    after = measures(alice)
    for key in [
        ("qcade_matches_open",),
        ("qcade_input_seconds_count",),
        ("qcade_refusals_total", "socket message"),
        ("qcade_responses_total", "404"),
    ]:
        assert after[key] == before.get(key, 0) + 1, key
    assert min(after["qcade_sockets",], after["qcade_tick_lateness_seconds_count",]) >= 1
    assert (after["qcade_database_writable",], after["qcade_matches_unsaved",]) == (1, 0)
    assert (after["qcade_queue_waiting",], after["qcade_training_runs", "queued"]) == (0, 0)
    assert "words" not in str(after)


def test_a_failure_gives_the_visitor_an_id_and_the_log_one_line(server, alice):
    spoil = "UPDATE matches SET setup = json_object('owner', ?) WHERE id = 'pacmduel01'"
    sql(server.data_dir / "qcade.sqlite3", spoil, "a private matter")
    assert not server.failures()
    answer = alice.get("/match/pacmduel01/export", key="hush")
    assert answer.status_code == 500
    (written,) = map(json.loads, server.failures())
    assert answer.json() == {"error": f"something went wrong on the server (error {written['id']})"}
    assert (written["error"], written["place"][:13]) == ("ValidationError", "server/store/")
    assert server.forgive(written["id"])
    log = server.log_file.read_text()
    assert all(json.loads(line)["time"] for line in log.splitlines())
    assert not any(secret in log for secret in ("private", "hush", TOKEN, alice.http.cookies["qcade"]))


def test_a_removed_nickname_leaves_an_open_table(alice, bob, command):
    alice.ask("/api/me/name", name="Rude")
    match_id = alice.start(game="pacman")
    assert "Rude" in bob.get(f"/match/{match_id}").text
    assert command("remove-nickname", "rude", "--bar")[0] == 0
    assert alice.get("/api/me").json()["name"] is None
    assert alice.post("/api/me/name", name="R u d e").status_code == 409
    deadline = time.monotonic() + 60
    while "Rude" in bob.get(f"/match/{match_id}").text:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_running_server_is_backed_up_but_not_restored_or_robbed_of_runs(command, tmp_path):
    assert command("backup", tmp_path / "b.zip")[0] == 0
    for words in (
        ("restore", tmp_path / "b.zip", "--replace"),
        ("prune", "--older-than=1", "--runs", "--delete"),
    ):
        code, said = command(*words)
        assert (code, "stop it first" in said) == (2, True)


def test_no_page_or_answer_has_an_old_name(alice):
    pages = ["/", "/tour", "/lab", "/lab/bandit", "/leaderboard", "/bots", "/class", "/daily", "/play/go"]
    for game in "pacman", "tetris":
        places = "play", "versus", "watch", "train", "daily", "embed/live", "embed/position", "api/training"
        pages += [f"/{place}/{game}" for place in places]
        pages += [f"/{place}/{game[:4]}race01" for place in ("match", "review", "embed/match")]
    answers = [alice.get(page) for page in pages]
    assert [answer.url for answer in answers if not answer.ok] == [f"{alice.url}/play/go"]
    answers += [
        alice.post("/api/decisions", match="pacmsolo01", board=0, step=0, agent="minimax"),
        alice.post("/api/branches", match="pacmsolo01", board=0, step=0, agent="minimax", path=[]),
        alice.post("/api/matches", kind="solo", game="pacman", position="%%%\n%.%\n%%%"),
        alice.post("/api/matches", kind="watch", game="pacman", agents=["nobody"]),
    ]
    for answer in answers:
        assert not OLD_NAMES.search(re.sub(r'"renamed": \{.*?\}', "", answer.text)), answer.url
    assert all("Maze Run" in answer.text for answer in answers[-3:])
    assert "<title>Play Blocks &lt;&amp;&gt; · Qcade" in alice.get("/play/tetris").text
    assert alice.ask("/api/me/name", name="Tetris fan")["name"] == "Tetris fan"


def test_the_browsers_own_sentences_use_the_hosts_titles():
    for file in (ROOT / "static/js").rglob("*.js*"):
        code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", file.read_text(), flags=re.DOTALL)
        lines = [line for line in code.splitlines() if re.search(r"Pac-Man|\bTetris\b", line)]
        assert all("called(" in line for line in lines), file


def test_a_switched_off_games_matches_say_so_and_break_no_list(alice):
    for path in (
        "/match/2048solo01",
        "/review/2048solo01",
        "/embed/match/2048solo01",
        "/play/2048",
        "/lab/crawler",
    ):
        answer = alice.get(path)
        assert (answer.status_code, "is switched off" in answer.text) == (404, True), path
    assert "2048" not in [result["game"] for result in alice.get("/api/results").json()["results"]]
    assert [r["game"] for r in alice.get(f"/api/players/{player_id(BOB)}/results").json()["results"]] == [
        "2048"
    ]
    assert all(alice.get(path).ok for path in (f"/player/{player_id(BOB)}", "/api/tally", "/api/daily"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(
            ("QCADE_TITLES", titles)
            for titles in ("go=Stones", "tetris", "tetris=a\tb", "tetris=" + "x" * 21)
        ),
        ("QCADE_METRICS_TOKEN", "hush"),
        ("QCADE_DATABASE_URL", "mysql://me:hush@localhost/qcade"),
        ("QCADE_DATABASE_URL", "postgresql://me:hush/qcade"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_echoed(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name) as refusal:
        read_settings()
    assert "hush" not in str(refusal.value)


def test_the_manual_has_a_row_for_every_setting():
    rows = re.findall(r"^\| `(QCADE_\w+)` \|", (ROOT / "docs/hosting.md").read_text(), flags=re.MULTILINE)
    names = [
        field.validation_alias or f"QCADE_{name.upper()}" for name, field in Settings.model_fields.items()
    ]
    assert sorted(rows) == sorted([*names, "QCADE_CACHE_DIR"])
