"""Socket events: joining a match, and acting in it."""

import functools
import logging
import time
from collections.abc import Callable
from typing import Any

from flask import request

from ...engine.errors import InputError
from ...engine.game import Json
from .. import logs, metrics, titles
from ..arcade import Arcade, visitor
from ..cluster.links import Links
from ..errors import ConflictError, ElsewhereError
from ..live import frames
from ..live.table import Table
from ..live.viewers import Viewer
from .access import open_table
from .messages import Away, Follow, Join, Keys, Message, Move, SetPace, Step, parse

_log = logging.getLogger(__name__)


def _connection() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


def _set_away(_table: Table, viewer: Viewer, message: Away) -> None:
    viewer.away = message.away


_ACTS: dict[str, tuple[type[Message], Callable[[Table, Viewer, Any], None]]] = {
    "move": (Move, lambda table, by, move: table.move(by.visitor, move.board, move.version, move.action)),
    "keys": (
        Keys,
        lambda table, by, turn: table.press_keys(
            by.visitor, turn.board, turn.moves, turn.received, turn.keys
        ),
    ),
    "step": (Step, lambda table, by, step: table.step(by.visitor, step.board, step.due, step.action)),
    "undo": (Message, lambda table, by, _: table.undo(by.visitor)),
    "resign": (Message, lambda table, by, _: table.resign(by.visitor)),
    "away": (Away, _set_away),
    "pace": (SetPace, lambda table, by, message: table.set_pace(by.visitor, message.pace)),
    "advance": (Message, lambda table, by, _: table.advance(by.visitor)),
}


class Events:
    def __init__(self, arcade: Arcade) -> None:
        self._hall, self._socketio = arcade.hall, arcade.transport.socketio
        self._gallery, self._house = arcade.gallery, arcade.house
        self._links, self._run_links = (
            Links(arcade.transport, arcade.hall.company.courier) for _ in range(2)
        )
        self._hall.hang_up = arcade.transport.drop
        self._joined: dict[str, Table] = {}
        self._socketio.on_event("join", self._join)
        self._socketio.on_event("follow", self._follow)
        self._socketio.on_event("disconnect", self._disconnect)
        for event in _ACTS:
            arcade.transport.on_quick(event, functools.partial(self._answer, event))
        self._socketio.on_error_default(_refuse)

    def _join(self, *data: object) -> Json:
        try:
            table = open_table(parse(Join, _only(data)).match)
        except ElsewhereError as elsewhere:
            self._leave()
            return self._links.enter(_connection(), elsewhere, "join", data)
        self._links.leave(_connection())
        self._leave()
        if not self._socketio.server.manager.is_connected(_connection(), "/"):
            return {}  # it went while the match was being read
        self._joined[_connection()] = table
        table.join(_connection(), visitor())
        return {"header": frames.header(table, visitor()), "frame": self._hall.snapshot(table, visitor())}

    def _follow(self, *data: object) -> Json:
        try:
            self._house.require()
        except ElsewhereError as elsewhere:
            return self._run_links.enter(_connection(), elsewhere, "follow", data)
        self._run_links.leave(_connection())
        return {"runs": self._gallery.follow(_connection(), visitor(), parse(Follow, _only(data)).runs)}

    def _disconnect(self, _reason: object = None) -> None:
        self._leave()
        self._links.leave(_connection())
        self._run_links.leave(_connection())

    def _leave(self) -> None:
        if table := self._joined.pop(_connection(), None):
            del table.viewers[_connection()]
            self._hall.rouse(table)

    def _answer(self, event: str, connection: str, *data: object) -> Json:
        """There is no Flask request here, so no `visitor()` and no `arcade()`."""
        try:
            return self._act(event, connection, *data)
        except Exception as error:  # noqa: BLE001
            return _refuse(error)

    def _act(self, event: str, connection: str, *data: object) -> Json:
        shape, act = _ACTS[event]
        message, joined = parse(shape, _only(data)), self._joined.get(connection)
        if link := self._links.get(connection):
            return link.call(event, data)
        if joined is None or self._hall.table(joined.id) is not joined:
            raise ConflictError("join a match first")
        began = time.perf_counter()
        act(joined, joined.viewers[connection], message)
        self._hall.scribe.wait_to_show(joined)
        self._hall.attend(joined)
        metrics.INPUT_SECONDS.observe(time.perf_counter() - began)
        return {}


def _only(data: tuple[object, ...]) -> object:
    if len(data) > 1:
        raise InputError("an event carries one message")
    return data[0] if data else {}


def _refuse(error: Exception) -> Json:
    if isinstance(error, InputError):
        metrics.refused("socket message")
        return {"error": titles.refusal(str(error))}
    _log.error("A socket event failed", exc_info=error)
    return {"error": logs.apology(error)}
