"""Socket.IO, with two limits that it lacks: on a message as it arrives, and on what waits to be sent."""

from collections.abc import Iterable
from typing import Any

from engineio.async_drivers.gevent import WebSocketWSGI
from flask import Flask
from flask_socketio import SocketIO

from ...engine.game import Json

MAX_MESSAGE_BYTES = 48_000
_MOST_QUEUED_PACKETS = 16


class _LimitedWebSocket(WebSocketWSGI):
    def __init__(self, handler: Any, server: Any) -> None:
        super().__init__(handler, server)
        self.server_args["max_message_size"] = MAX_MESSAGE_BYTES

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        # On frames this small compression costs more than it saves, and a message could inflate unchecked.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        self._environ = environ
        return super().__call__(environ, start_response)

    def wait(self) -> str | None:
        text: str | None = super().wait()
        return text if text is None or Transport.screen(self._environ, text) else None


class Transport:
    screen: Any

    def __init__(self, app: Flask) -> None:
        self.socketio = SocketIO(
            app,
            async_mode="gevent",
            transports=["websocket"],
            async_handlers=False,  # one client's messages are handled in order
            max_http_buffer_size=MAX_MESSAGE_BYTES,
            ping_interval=5,
            ping_timeout=10,
        )
        self._engine = self.socketio.server.eio
        self._engine._async = self._engine._async | {"websocket": _LimitedWebSocket}

    def send_frame(self, frame: Json, connections: Iterable[str]) -> set[str]:
        return self.send("frame", frame, connections)

    def send(self, event: str, message: Json, connections: Iterable[str], namespace: str = "/") -> set[str]:
        """Returns the connections that were skipped because they are not reading."""
        wanted = set(connections)
        behind = {each for each in wanted if self._queued(each, namespace) > _MOST_QUEUED_PACKETS}
        if wanted - behind:  # no recipients would mean everyone
            self.socketio.emit(event, message, to=list(wanted - behind), namespace=namespace)
        return behind

    def is_connected(self, connection: str, namespace: str = "/") -> bool:
        return bool(self.socketio.server.manager.is_connected(connection, namespace))

    def hang_up(self, connection: str, namespace: str) -> None:
        self.socketio.server.disconnect(connection, namespace)

    def drop(self, connection: str, namespace: str = "/") -> None:
        """As if the network had failed, so that the client connects again."""
        line = self.socketio.server.manager.eio_sid_from_sid(connection, namespace)
        if socket := self._engine.sockets.get(line):
            socket.close(wait=False, abort=True)

    def close_all(self) -> None:
        self.socketio.emit("restarting", {})
        self._engine.on("connect", lambda *_: False)  # browsers keep trying until the next server is up
        for socket in list(self._engine.sockets.values()):
            # Without `abort`, clients are told that the session is over, and do not reconnect.
            socket.close(wait=False, abort=True)

    def _queued(self, connection: str, namespace: str) -> int:
        socket = self._engine.sockets.get(
            self.socketio.server.manager.eio_sid_from_sid(connection, namespace)
        )
        return int(socket.queue.qsize()) if socket else 0
