"""The host's commands. Each reads the same QCADE_* settings as `qcade serve`."""

import contextlib
import math
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.errors import InputError, shorten
from .arguments import check_writable
from .output import JsonFlag, counted, print_json
from .progress import progress

if TYPE_CHECKING:
    from ..host.backup_file import Manifest

_MOST_DAYS = 36_500
_BY_TIME = "qcade-%Y%m%d-%H%M%S.zip"


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write, or a folder for one named by the time.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
    keep_days: Annotated[
        int | None,
        typer.Option(
            metavar="DAYS", min=1, max=_MOST_DAYS, help="Then delete older ones, leaving this many."
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Save the database, the cookie key and the kept checkpoints in one file. The server may be running.

    \b
    Example:
      qcade backup /var/backups/qcade --keep-days 7
    """
    from ..host.backup import back_up
    from ..host.premises import existing_database
    from ..settings import read_settings

    settings, now = read_settings(), datetime.now(UTC)
    if file.is_dir():
        file /= now.strftime(_BY_TIME)
    elif keep_days:
        raise InputError(f"--keep-days is for a folder of backups, and {file} is not a folder")
    check_writable(file)
    if file.exists() and not (replace and file.is_file()):
        raise InputError(f"{file} exists; choose another name, or add --replace")
    with existing_database(settings, current=False) as engine, progress("Backing up", 1):
        manifest = back_up(settings, engine, file)
    if keep_days:
        # The count spares backups that were copied to a new machine, or made before a long outage.
        for older, made in sorted(_backups_in(file.parent).items())[:-keep_days]:
            if now - made > timedelta(days=keep_days):
                older.unlink()
    told = f"Saved {_contents(manifest)} in {file}. It holds the cookie key, so keep it private."
    _say(as_json, told, file=str(file), bytes=file.stat().st_size, **_facts(manifest))


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `qcade backup`, or a folder for its newest.")],
    replace: Annotated[bool, typer.Option("--replace", help="Set aside the data that is there.")] = False,
    while_running: Annotated[
        bool, typer.Option("--while-running", help="Go on under a live server, which you then restart.")
    ] = False,
    check: Annotated[bool, typer.Option("--check", help="Only see that the file is whole.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Put a backup in place, in SQLite or PostgreSQL, whichever it came from.

    \b
    Example:
      qcade restore qcade-20270102-030000.zip --replace
    """
    from ..host import backup_file
    from ..host.restore import restore as put_in_place
    from ..settings import read_settings

    settings, former = read_settings(), None
    if file.is_dir():
        if not (backups := _backups_in(file)):
            raise InputError(f"{file} holds no backup that is named by the time; give the file itself")
        file = max(backups)
    with progress("Checking" if check else "Restoring", 1):
        if check:
            with backup_file.opened(file) as (_, manifest):
                told = [f"{file} is whole, and holds {_contents(manifest)}."]
        else:
            manifest, former = put_in_place(settings, file, replace=replace, while_running=while_running)
            told = [
                f"Restored {_contents(manifest)} from {file}, as of {manifest.made_at:%Y-%m-%d %H:%M} UTC."
            ]
            if settings.secret_key() != (settings.data_dir / backup_file.KEY).read_text("utf-8"):
                typer.echo("Unset QCADE_SECRET_KEY: it is not the key that visitors' cookies have.", err=True)
    if former:
        told.append(f"What was there before is in {former}.")
    done = {"file": str(file), "restored": not check, "former": former and str(former)}
    _say(as_json, "\n".join(told), **done, **_facts(manifest))


def prune(
    older_than: Annotated[float, typer.Option(metavar="DAYS", help="Spare all that is newer than this.")],
    runs: Annotated[bool, typer.Option("--runs", help="Also training runs that no match uses.")] = False,
    delete: Annotated[bool, typer.Option("--delete", help="Do it. Otherwise, only count.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Count the old matches that no rating, leaderboard or challenge rests on, and delete them if asked.

    \b
    Example:
      qcade prune --older-than 90
      qcade prune --older-than 90 --delete
    """
    from ..host import premises, presence
    from ..host import prune as pruner
    from ..settings import MEGABYTE, read_settings

    if math.isnan(older_than) or not 1 <= older_than <= _MOST_DAYS:
        raise InputError(f"--older-than is from 1 to {_MOST_DAYS:,} days, not {older_than:g}")
    settings, before = read_settings(), datetime.now(UTC) - timedelta(days=older_than)
    with premises.existing_database(settings) as engine, presence.vacancy(settings.data_dir) as is_vacant:
        if runs and delete and not is_vacant:
            raise InputError("a server holds these runs; stop it first, or leave out --runs")
        with progress("Pruning" if delete else "Counting", 1):
            plan = pruner.plan(engine, settings.data_dir, before, with_runs=runs)
            count = pruner.carry_out(engine, plan) if delete else len(plan.matches)
            if delete and count and is_vacant:
                pruner.shrink(engine)
    what = f"{_matches(count)} and {counted(len(plan.runs), 'run')}, about {plan.bytes / MEGABYTE:,.1f} MB"
    told = f"Deleted {what}." if delete else f"This would delete {what}. Add --delete to do so."
    found = {"matches": plan.matches, "runs": [folder.name for folder in plan.runs], "bytes": plan.bytes}
    _say(as_json, told, deleted=delete, before=before.isoformat(), **found)


def remove_nickname(
    name: Annotated[str, typer.Argument(help="A person's or a bot's, in any case or spacing.")],
    bar: Annotated[
        bool, typer.Option("--bar", help="Let nobody take it, or one that looks like it.")
    ] = False,
    unbar: Annotated[bool, typer.Option("--unbar", help="Only lift the bar.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Take a nickname away, on a running server too. Its player keeps their matches and their rating.

    \b
    Example:
      qcade remove-nickname "Rude Name" --bar
    """
    from ..host.premises import existing_database
    from ..players.names import name_key
    from ..settings import read_settings
    from ..store import engines, removals
    from ..store.schema import LONGEST_NAME_KEY

    if bar and unbar:
        raise InputError("choose one of --bar and --unbar")
    if name.encode(errors="replace").decode() != name or not 0 < len(name_key(name)) <= LONGEST_NAME_KEY:
        raise InputError(f"{shorten(name)} cannot be a nickname")
    with existing_database(read_settings()) as engine, engine.begin() as connection:
        engines.write_alone(connection)
        if unbar and not removals.lift_bar(connection, name):
            raise InputError(f"{shorten(name)} is not barred")
        holder = None if unbar else removals.remove(connection, name, bar=bar)
    if not (holder or bar or unbar):
        raise InputError(f"nobody goes by {shorten(name)}; add --bar to keep it so")
    player, written = holder or (None, name)
    told = [f"Removed {written!r} from player {player}."] if holder else []
    told.append(f"{'Nobody' if bar else 'Anybody'} may take {written!r} now.")
    _say(as_json, " ".join(told), name=written, player=player, barred=bar)


def _backups_in(folder: Path) -> dict[Path, datetime]:
    """Those that `backup` named, with their times. A copy keeps its name, but not always its date."""
    found = {}
    for file in filter(Path.is_file, folder.glob("*.zip")):
        with contextlib.suppress(ValueError):
            found[file] = datetime.strptime(file.name, _BY_TIME).replace(tzinfo=UTC)
    return found


def _matches(count: int) -> str:
    return f"{count:,} {'match' if count == 1 else 'matches'}"


def _contents(manifest: "Manifest") -> str:
    return f"{_matches(manifest.tables['matches'].rows)} and {counted(len(manifest.runs), 'run')}"


def _facts(manifest: "Manifest") -> dict[str, object]:
    rows = {name: table.rows for name, table in manifest.tables.items()}
    return {"made_at": manifest.made_at.isoformat(), "rows": rows, "runs": len(manifest.runs)}


def _say(as_json: bool, words: str, **facts: object) -> None:
    if as_json:
        print_json(facts)
    else:
        typer.echo(words)
