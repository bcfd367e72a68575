"""Backing up, restoring, pruning and removing a nickname, on real databases."""

import hashlib
import json
import shutil
import threading
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from qcade.server.errors import ConflictError
from qcade.server.host import presence, restore
from qcade.server.matches.setup import player_id
from qcade.server.store import dump, standings
from qcade.server.store.schema import metadata

from ..server.heirloom import ANN, BOB, EXPECTED, lay_out, sql
from ..server.ledger import contest, ledger_in

RUN = Path("runs/pacman/approx-q/firstrun01")


@pytest.fixture(scope="module")
def lived_in(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("lived-in"))
    with ledger_in(folder) as ledger:
        ledger.name(ANN, "Ann")
        ledger.win(ANN, 1)
        ledger.lose(BOB, ANN)
    (folder / "secret-key").write_text("k" * 64)
    return folder


@pytest.fixture
def use(monkeypatch, tmp_path):
    def point_at(name):
        monkeypatch.setenv("QCADE_DATA_DIR", str(tmp_path / name))
        return tmp_path / name

    return point_at


@pytest.fixture
def data(lived_in, use):
    return shutil.copytree(lived_in, use("data"))


def everything(folder):
    """The rows, and the files beside them."""
    rows = {
        name: sorted(sql(folder / "qcade.sqlite3", f"SELECT * FROM {name}"), key=repr)
        for name in metadata.tables
    }
    files = [path for path in folder.rglob("*") if path.is_file() and "sqlite3" not in path.name]
    return rows, {path.relative_to(folder): path.read_bytes() for path in files}


def rewritten(changes, *, vouch=False, **stated):
    with zipfile.ZipFile("b.zip") as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    manifest = json.loads(members.pop("manifest.json")) | stated
    if vouch:
        manifest["files"] = {name: hashlib.sha256(data).hexdigest() for name, data in members.items()}
    with zipfile.ZipFile("bad.zip", "w") as archive:
        for name, data in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)


def test_a_backup_restores_every_row_the_key_and_the_kept_checkpoint(qcade, data, use):
    assert qcade("backup b.zip --json").json["rows"]["matches"] == len(EXPECTED["matches"]) + 2
    assert Path("b.zip").stat().st_mode & 0o077 == 0
    copy = use("copy")
    assert qcade("restore b.zip --check --json").json["restored"] is False
    assert not copy.exists()
    assert qcade("restore b.zip --json").json["former"] is None
    (rows, files), (rows_then, files_then) = everything(copy), everything(data)
    assert rows == rows_then
    record = json.loads(files.pop(RUN / "record.json"))
    assert [checkpoint["expired"] for checkpoint in record["checkpoints"]] == [True, False]
    kept = Path("secret-key"), RUN / "points.json", RUN / "checkpoints/1/weights.safetensors"
    assert files == {path: files_then[path] for path in kept}
    assert (copy / "secret-key").stat().st_mode & 0o077 == 0


def test_a_backup_is_of_one_moment_however_much_is_written_meanwhile(qcade, data, use, monkeypatch):
    before, read = everything(data)[0], dump.rows

    def after_another_match(connection, table):
        writer = threading.Thread(target=ledger.win, args=(BOB, 1))
        writer.start()
        writer.join()
        return read(connection, table)

    with ledger_in(data) as ledger:
        monkeypatch.setattr(dump, "rows", after_another_match)
        assert qcade("backup b.zip").code == 0
    copy = use("copy")
    assert qcade("restore b.zip").code == 0
    assert everything(copy)[0] == before != everything(data)[0]


def test_a_backup_needs_data_and_overwrites_nothing_unasked(qcade, data, use):
    assert Path(qcade("backup . --json").json["file"]).name.startswith("qcade-2")
    Path("b.zip").write_text("mine")
    assert qcade("backup b.zip").refuses("--replace")
    assert qcade("backup no/b.zip").refuses("no folder")
    assert qcade("backup b.zip --replace").code == 0
    typo = use("typo")
    assert qcade("backup c.zip").refuses("no Qcade data")
    assert not typo.exists()


def made_ago(days):
    return f"qcade-{datetime.now(UTC) - timedelta(days=days):%Y%m%d-%H%M%S}.zip"


def test_a_folder_keeps_its_recent_backups_and_restores_the_newest(qcade, data, use):
    Path("kept").mkdir()
    assert qcade("restore kept").refuses("holds no backup")
    assert qcade("backup b.zip --keep-days 7").refuses("not a folder")
    recent = [made_ago(days) for days in (0.5, 1, 1.5)]
    for name in (made_ago(3), *recent, "qcade-mine.zip"):
        Path("kept", name).write_text("not a backup")
    newest = Path(qcade("backup kept --keep-days 2 --json").json["file"])
    assert {file.name for file in Path("kept").iterdir()} == {*recent, newest.name, "qcade-mine.zip"}
    Path("kept", recent[0]).touch()
    fresh = use("fresh")
    assert qcade("restore kept --json").json["file"] == str(newest)
    assert everything(fresh)[0] == everything(data)[0]


def test_the_first_backup_on_a_new_machine_spares_the_newest_that_were_copied_there(qcade, data):
    Path("kept").mkdir()
    copied = [made_ago(days) for days in (30, 31, 32)]
    for name in copied:
        Path("kept", name).write_text("not a backup")
    newest = Path(qcade("backup kept --keep-days 3 --json").json["file"]).name
    assert {file.name for file in Path("kept").iterdir()} == {newest, *copied[:2]}


def test_what_a_restore_replaces_is_set_aside_and_only_when_asked(qcade, data):
    qcade("backup b.zip")
    then = everything(data)[0]
    with ledger_in(data) as ledger:
        ledger.win(BOB, 2)
    later = everything(data)
    assert qcade("restore b.zip").refuses("--replace")
    assert everything(data) == later
    former = qcade("restore b.zip --replace --json").json["former"]
    assert everything(data)[0] == then
    assert qcade("restore --replace", f"{former}/backup.zip").code == 0
    assert everything(data)[0] == later[0]


def test_a_ruined_database_is_replaced(qcade, data):
    qcade("backup b.zip")
    then = everything(data)[0]
    (data / "qcade.sqlite3").write_bytes(b"ruined" * 1000)
    assert qcade("backup c.zip").refuses("damaged")
    assert qcade("restore b.zip").refuses("--replace")
    former = qcade("restore b.zip --replace --json").json["former"]
    assert everything(data)[0] == then
    assert Path(former, "qcade.sqlite3").read_bytes().startswith(b"ruined")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: Path("bad.zip").write_bytes(Path("b.zip").read_bytes()[:-99]), "damaged"),
        (lambda: None, "cannot read"),
        (lambda: Path("bad.zip").mkdir(), "holds no backup"),
        (lambda: rewritten({"tables/matches.jsonl": b""}), "not as it was written"),
        (lambda: rewritten({}, version=2), "newer Qcade"),
        (lambda: rewritten({}, revision="9999"), "its format is '9999'"),
        (lambda: rewritten({"runs/../../x/record.json": b""}, vouch=True), "a path that no backup has"),
        (lambda: rewritten({f"{Path.cwd()}/x": b""}, vouch=True), "no backup has: '/"),
        (lambda: rewritten({"tables/results.jsonl": b"[1]\n"}, vouch=True), "nothing was changed"),
    ],
)
def test_a_bad_backup_changes_nothing(qcade, data, spoil, cause):
    qcade("backup b.zip")
    spoil()
    before = everything(data)
    assert qcade("restore bad.zip --replace").refuses(cause)
    assert everything(data) == before


def test_a_restore_that_fails_at_its_last_file_is_undone(qcade, data):
    qcade("backup b.zip")
    shutil.rmtree(data / "runs")
    (data / "runs").write_text("in the way")
    (data / "secret-key").write_text("another key")
    sql(data / "qcade.sqlite3", "DELETE FROM players")
    before = everything(data)
    assert qcade("restore b.zip --replace").refuses("cannot restore")
    assert everything(data) == before


def test_ctrl_c_as_a_restore_commits_keeps_what_it_replaced(qcade, data, monkeypatch):
    qcade("backup b.zip")
    with ledger_in(data) as ledger:
        ledger.win(BOB, 2)
    later, put_in_place = everything(data)[0], restore._put_in_place

    def interrupted(*arguments):
        put_in_place(*arguments)
        raise KeyboardInterrupt  # Python hears of it only once the commit returns

    with monkeypatch.context() as patched:
        patched.setattr(restore, "_put_in_place", interrupted)
        assert qcade("restore b.zip --replace").code != 0
    assert (data / presence.UNFINISHED_RESTORE).exists()
    (former,) = data.glob("replaced-*/backup.zip")
    assert qcade("restore --replace", str(former)).code == 0
    assert everything(data)[0] == later


def test_no_server_starts_on_a_restore_that_was_killed_or_on_a_newer_database(start, qcade, data):
    qcade("backup b.zip")
    (data / presence.UNFINISHED_RESTORE).touch()
    assert start("serve").outcome().refuses("cut short")
    assert qcade("restore b.zip --replace").code == 0
    sql(data / "qcade.sqlite3", "UPDATE alembic_version SET version_num = '9999'")
    assert start("serve").outcome().refuses("from a newer Qcade")


def age(data):
    sql(data / "qcade.sqlite3", "UPDATE matches SET created_at = '2020' || substr(created_at, 5)")
    sql(data / "qcade.sqlite3", "UPDATE results SET finished_at = '2020' || substr(finished_at, 5)")
    record = json.loads((data / RUN / "record.json").read_text())
    (data / RUN / "record.json").write_text(json.dumps(record | {"created": 0}))


def test_pruning_deletes_only_when_asked_and_leaves_every_link_of_the_boards(qcade, data):
    with ledger_in(data) as ledger:
        beaten, best = (ledger.solo("cat", moves)["match"] for moves in (5, 20))
        running = ledger.begin(contest("cat", 1))
        age(data)
        fresh = ledger.solo("cat", 4)["match"]
        boards = ledger.board(), ledger.board(standings.score_board, "cat")
        before = everything(data)
        plan = qcade("prune --older-than 30 --json").json
        assert "would delete" in qcade("prune --older-than 30 --runs").out
        assert everything(data) == before
        assert qcade("prune --older-than 30 --delete --json").json["matches"] == plan["matches"]
        assert (ledger.board(), ledger.board(standings.score_board, "cat")) == boards
    rows, files = everything(data)
    left = {row[0] for row in rows["matches"]}
    assert left == {row[0] for row in before[0]["matches"]} - set(plan["matches"])
    assert {best, running, fresh, "tetrsolo01", "tetrsolo02"} <= left
    assert {beaten, "tetrrace01", "2048watch1"} <= set(plan["matches"])
    for table in "ratings", "best_scores", "climbs", "tallies", "results", "log_chunks":
        linked = {row[0] for row in sql(data / "qcade.sqlite3", f"SELECT match_id FROM {table}")}
        assert linked
        assert linked <= left
    assert files == before[1]


def test_pruning_spares_the_mark_that_a_daily_challenge_links_to(qcade, data):
    age(data)
    assert "2048watch1" in qcade("prune --older-than 30 --json").json["matches"]
    daily = "INSERT INTO challenges VALUES (?, '2048', '{}', 3, '2020-01-01 00:00:00', NULL, ?, NULL, '')"
    for day, mark in enumerate(['{"match": "2048watch1"}', "null", None]):
        sql(data / "qcade.sqlite3", daily, str(day), mark)
    doomed = qcade("prune --older-than 30 --json").json["matches"]
    assert ("2048watch1" in doomed, "tetrrace01" in doomed) == (False, True)


def test_a_run_is_pruned_only_once_no_match_plays_it(qcade, data):
    age(data)
    sql(data / "qcade.sqlite3", "UPDATE matches SET created_at = datetime() WHERE id = 'pacmwatch1'")
    assert qcade("prune --older-than 30 --runs --delete --json").json["runs"] == []
    age(data)
    assert qcade("prune --older-than 30 --runs --delete --json").json["runs"] == [RUN.name]
    assert not (data / RUN).exists()
    for days in "0", "nan", "1e9":
        assert qcade(f"prune --older-than {days}").refuses("--older-than is from 1")


def test_a_nickname_is_removed_barred_and_allowed_again(qcade, data):
    assert qcade("remove-nickname Zed").refuses("nobody goes by")
    assert qcade("remove-nickname", " ").refuses("cannot be a nickname")
    assert qcade("remove-nickname Ann --unbar").refuses("not barred")
    with ledger_in(data) as ledger:
        rating = ledger.rating(ANN)["rating"]
        removed = qcade("remove-nickname --bar --json", "a N n").json
        assert removed == {"name": "Ann", "player": player_id(ANN), "barred": True}
        assert "Ann" not in [entry["name"] for entry in ledger.board()]
        assert ledger.rating(ANN)["rating"] == rating
        with pytest.raises(ConflictError, match="not allowed"):
            ledger.name(BOB, "\N{CYRILLIC CAPITAL LETTER A}NN")
        assert qcade("remove-nickname ann --unbar").code == 0
        ledger.name(BOB, "Ann")
