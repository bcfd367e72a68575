"""The bots' own namespace: a token lets one in, and all that it sends then is moves."""

import contextlib
import logging

import gevent
from flask import request
from flask_socketio import ConnectionRefusedError as Refused
from pydantic import Field

from ...engine.errors import InputError
from ...engine.game import Json
from ..arcade import Arcade
from ..bots.formats import NAMESPACE, read_formats
from ..bots.switchboard import Line
from ..cluster.links import Links
from ..errors import ElsewhereError, ForbiddenError, UnavailableError
from ..store import bots
from .links import full_url
from .messages import Message, parse

MOST_ONLINE = 200

_log = logging.getLogger(__name__)


class Greeting(Message):
    token: str = Field("", max_length=200)
    games: list[str] = Field([], max_length=40)
    at_once: int = Field(3, ge=1, le=8)


class BotEvents:
    def __init__(self, arcade: Arcade) -> None:
        self._arcade, self._switchboard = arcade, arcade.switchboard
        self._lines: dict[str, Line] = {}
        self._links = Links(arcade.transport, arcade.hall.company.courier, NAMESPACE)
        for event, handler in ("connect", self._connect), ("move", self._move), ("disconnect", self._leave):
            arcade.transport.socketio.on_event(event, handler, NAMESPACE)

    def _connect(self, auth: object = None) -> None:
        """Any other exception would be answered like an event's, which lets the caller in."""
        try:
            refusal = self._admit_anywhere(auth or {})
        except InputError as error:
            raise Refused(str(error), {"status": getattr(error, "status", 400)}) from None
        except Exception:  # noqa: BLE001
            _log.exception("A bot could not be let in")
            raise Refused("something went wrong on the server", {"status": 503}) from None
        if refusal:
            raise Refused(refusal["message"], refusal.get("data"))

    def _admit_anywhere(self, auth: object) -> Json:
        """Returns the house's refusal, if it is elsewhere and gives one."""
        try:
            self._arcade.house.require()
        except ElsewhereError as elsewhere:
            return self._links.open(_connection(), elsewhere, auth)
        self._admit(parse(Greeting, auth))
        return {}

    def _admit(self, greeting: Greeting) -> None:
        if not greeting.token:
            raise ForbiddenError(f"a bot needs a token; make one at {full_url('/bots')}")
        formats = read_formats(greeting.games, self._arcade.readiness.arcade_games)
        bot = self._arcade.clerk.read(bots.holding, greeting.token)
        if bot is None:
            raise ForbiddenError("no bot has this token; it may have been renewed or deleted")
        if len(self._lines) >= MOST_ONLINE and bot.id not in self._switchboard.lines:
            raise UnavailableError("too many bots are online; try again in a moment")
        line = self._lines[_connection()] = Line(bot.id, _connection(), formats, greeting.at_once)
        welcome = {"bot": bot.id, "name": bot.name, "link": full_url(f"/bots?bot={bot.id}")}
        welcome_more = {"claimed": bot.keeper is not None, "games": list(map(str, formats))}
        gevent.spawn(self._welcome, line, welcome | welcome_more)  # once it has been told that it is in

    def _welcome(self, line: Line, welcome: Json) -> None:
        if self._arcade.transport.is_connected(line.connection, NAMESPACE):
            self._switchboard.connect(line, welcome)
            with contextlib.suppress(UnavailableError):
                self._arcade.clerk.write(bots.note_seen, line.bot)
        else:
            self._lines.pop(line.connection, None)

    def _move(self, *data: object) -> Json:
        if link := self._links.get(_connection()):
            return link.call("move", data)
        line = self._lines.get(_connection())
        if line is None or self._switchboard.lines.get(line.bot) is not line:
            raise ForbiddenError("this connection has been dismissed")
        if len(data) != 1 or not isinstance(data[0], dict):
            raise InputError("a move is one object, with its turn and its action")
        return self._switchboard.answer(line, data[0])

    def _leave(self, _reason: object = None) -> None:
        self._links.leave(_connection())
        if line := self._lines.pop(_connection(), None):
            self._switchboard.disconnect(line)


def _connection() -> str:
    return str(request.sid)  # type: ignore[attr-defined]
