"""A visitor's own data: taking a copy of it, and deleting it."""

import json
import secrets
from collections.abc import Callable, Iterator
from typing import Literal

from flask import Blueprint, Response, request, session

from ...engine.errors import InputError
from ...engine.game import Json
from ..arcade import Arcade, arcade, visitor
from ..bots.reasons import Said
from ..matches.export import export_match
from ..matches.match import Match
from ..matches.setup import player_id
from ..store import archive, challenges
from .bots import retire_bots_of
from .messages import Message, parse

personal = Blueprint("personal", __name__, url_prefix="/api/me")


def _leave_runs(leaver: str) -> None:
    arcade().school.forget(leaver)


FAREWELLS: list[Callable[[str], None]] = [_leave_runs]
"""Each removes a visitor from something that the database does not hold."""


class Deletion(Message):
    confirm: Literal[True]


@personal.get("/export")
def export() -> Response:
    arcade().hall.save()
    arcade().switchboard.notebook.save()
    disposition = 'attachment; filename="qcade-my-data.json"'
    parts = _file_of(arcade(), visitor())
    return Response(parts, mimetype="application/json", headers={"Content-Disposition": disposition})


@personal.post("/delete")
def delete() -> Json:
    parse(Deletion, request.get_json())
    retire_bots_of(visitor())
    arcade().hall.erase(visitor())
    for farewell in FAREWELLS:
        farewell(visitor())
    session["visitor"] = secrets.token_hex(16)
    return {}


def _file_of(running: Arcade, owner: str) -> Iterator[str]:
    """One JSON document, of which only one match is in memory at a time."""
    head: Json = {"format": "qcade-data", "version": 1, "player": player_id(owner)}
    head |= running.clerk.read(archive.holdings, owner, running.readiness.arcade_games)
    head["runs"] = [record.describe() for record in running.school.records_of(owner)]
    yield json.dumps(head)[:-1] + ', "matches": ['
    separator = "\n"
    for match_id in running.clerk.read(archive.match_ids, owner):
        if stored := running.clerk.read(archive.stored_match, match_id):
            yield separator + _entry(running, stored, owner)
            separator = ",\n"
    yield "\n]}\n"


def _entry(running: Arcade, stored: archive.StoredMatch, owner: str) -> str:
    setup, replay = stored.setup, "null"
    extra: Json = {}
    try:
        if setup.challenge and running.clerk.read(
            challenges.still_open, [setup.challenge], running.steward.now()
        ):
            raise InputError("its challenge is still open, so its seed is secret")
        running.readiness.require(setup.game)
        said = running.switchboard.notebook.everything(stored.summary["id"])
        replay = running.hall.importers.run(_replay, stored, said)
    except InputError as reason:
        extra["withheld"] = str(reason)
        if [seat.holder for seat in setup.seats] == [owner]:
            extra["moves"] = stored.log
    return f'{json.dumps(stored.summary | extra)[:-1]}, "replay": {replay}}}'


def _replay(stored: archive.StoredMatch, said: list[Said]) -> str:
    match = Match(stored.setup, stored.log)
    match.is_sealed = False
    if match.seed_is_secret:
        raise InputError("the match has not ended, so its seed would show the future")
    return export_match(match, said).strip()
