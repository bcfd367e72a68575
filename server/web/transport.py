"""Socket.IO over our own wires: a message is encoded once, however many get it, and waits in no queue."""

import functools
import json
import re
from collections.abc import Callable, Iterable
from typing import Any

import orjson
from flask import Flask
from flask_socketio import SocketIO
from socketio import packet

from ...engine.game import Json
from .wire import MAX_MESSAGE_BYTES, Wire, framed

_MESSAGE = "4"  # Engine.IO's mark for a packet of Socket.IO's
_EVENT = re.compile(r'42(?P<number>[0-9]*)(?=\["(?P<name>[a-z]+)")')


class _Json:
    loads = staticmethod(packet.Packet.json.loads)

    @staticmethod
    def dumps(value: object, **_style: object) -> str:
        try:
            return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()
        except TypeError:  # it is ten times as quick, but takes no huge integer or broken Unicode
            return json.dumps(value, separators=(",", ":"))


class Packet(packet.Packet):
    uses_binary_events = False  # looking through a frame for bytes costs more than encoding it
    json = _Json


class Transport:
    def __init__(self, app: Flask) -> None:
        self.socketio = SocketIO(
            app,
            async_mode="gevent",
            transports=["websocket"],
            async_handlers=False,  # one client's messages are handled in order
            max_http_buffer_size=MAX_MESSAGE_BYTES,
            ping_interval=5,
            ping_timeout=10,
            serializer=Packet,
        )
        self._wires: dict[str, Wire] = {}
        self._quick: dict[str, Callable[..., Json]] = {}
        self._server, self._engine = self.socketio.server, self.socketio.server.eio
        self._engine._async = self._engine._async | {"websocket": self._upgrader}
        self._engine.send = self._send_text
        self._engine.on("message", self._receive)

    def on_quick(self, event: str, handler: Callable[..., Json]) -> None:
        """The handler gets the connection and what was sent. Flask's request would cost more than a move."""
        self._server.on(event, handler)
        self._quick[event] = handler

    def send_frame(self, frame: Json, connections: Iterable[str]) -> set[str]:
        return self.send("frame", frame, connections)

    def send(self, event: str, message: Json, connections: Iterable[str], namespace: str = "/") -> set[str]:
        """Returns the connections that were skipped because they are not reading."""
        data, behind = framed(_MESSAGE + Packet(packet.EVENT, [event, message], namespace).encode()), set()
        for connection in connections:
            if wire := self._wires.get(self._server.manager.eio_sid_from_sid(connection, namespace)):
                if wire.is_behind:
                    behind.add(connection)
                else:
                    wire.post(data)
        return behind

    def is_connected(self, connection: str, namespace: str = "/") -> bool:
        return bool(self._server.manager.is_connected(connection, namespace))

    def hang_up(self, connection: str, namespace: str) -> None:
        self._server.disconnect(connection, namespace)

    def drop(self, connection: str, namespace: str = "/") -> None:
        """As if the network had failed, so that the client connects again."""
        line = self._server.manager.eio_sid_from_sid(connection, namespace)
        if socket := self._engine.sockets.get(line):
            socket.close(wait=False, abort=True)

    def close_all(self) -> None:
        self.socketio.emit("restarting", {})
        self._engine.on("connect", lambda *_: False)  # browsers keep trying until the next server is up
        for socket in list(self._engine.sockets.values()):
            # Without `abort`, clients are told that the session is over, and do not reconnect.
            socket.close(wait=False, abort=True)

    def _upgrader(self, converse: Any, _engine: object) -> Callable[..., None]:
        return functools.partial(self._serve, converse)

    def _serve(self, converse: Any, environ: dict[str, Any], _start_response: object) -> None:
        """`converse` is a method of Engine.IO's socket, and runs for as long as the client stays."""
        line = converse.__self__.sid
        wire = self._wires[line] = Wire(environ, functools.partial(self._answer_quickly, line))
        try:
            converse(wire)
        finally:
            wire.close()
            del self._wires[line]
            self._engine.sockets.pop(line, None)
        raise StopIteration  # tells gunicorn to send no response

    def _answer_quickly(self, line: str, wire: Wire, text: str) -> bool:
        """A well-formed move skips two libraries' dispatch. Anything else is left to them."""
        if not ((event := _EVENT.match(text)) and (handler := self._quick.get(event["name"]))):
            return False
        connection = self._server.manager.sid_from_eio_sid(line, "/")
        try:
            _, *sent = orjson.loads(text[event.end() :])
        except orjson.JSONDecodeError:
            return False
        if not self.is_connected(connection):
            return False
        answer = handler(connection, *sent)
        if event["number"]:
            wire.send(f"{_MESSAGE}{packet.ACK}{int(event['number'])}{_Json.dumps([answer])}")
        return True

    def _send_text(self, line: str, text: str) -> None:
        if wire := self._wires.get(line):
            wire.send(_MESSAGE + text)

    def _receive(self, line: str, text: str) -> None:
        try:
            self._server._handle_eio_message(line, text)
        except Exception:  # noqa: BLE001 - handlers answer for their own failures, so this was no packet
            self._wires[line].close()
