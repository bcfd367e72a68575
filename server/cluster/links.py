"""A visitor's socket, carried on to the instance that owns what it has joined.

The owner sees an ordinary connection with the visitor's cookie, so nothing there knows the difference.
"""

import contextlib
import itertools
from collections.abc import Sequence
from typing import Any

import gevent
import websocket
from flask import request
from gevent.event import AsyncResult
from gevent.lock import Semaphore
from socketio import packet

from ...engine.game import Json
from ..errors import ElsewhereError, UnavailableError
from ..web.transport import Packet, Transport
from .courier import UNREACHABLE, Courier, Peer

ARRIVAL = "qcade.arrival"

_PING, _PONG, _MESSAGE = "2", "3", "4"  # Engine.IO's packets
_LOOK_SECONDS, _CATCH_UP_SECONDS, _ANSWER_SECONDS = 0.5, 0.05, 60
_LINE_FAILURES = OSError, websocket.WebSocketException


class Link:
    def __init__(
        self, transport: Transport, courier: Courier, peer: Peer, connection: str, namespace: str
    ) -> None:
        self.peer, self.is_open = peer, False
        self._transport, self._courier = transport, courier
        self._connection, self._namespace = connection, namespace
        self._socket: Any = websocket.WebSocket(enable_multithread=False, skip_utf8_validation=True)
        self._sending, self._numbers = Semaphore(), itertools.count(1)
        self._awaited: dict[int, AsyncResult] = {}

    def open(self, greeting: object) -> Json:
        """Returns the owner's refusal, if it gives one."""
        headers = self._courier.headers_for(self.peer, request.environ[ARRIVAL])
        address = f"ws{self.peer.url.removeprefix('http')}/socket.io/?EIO=4&transport=websocket"
        with self._courier.reaching(self.peer) as line:
            try:
                host = headers.pop("host", None)
                self._socket.connect(address, socket=line, host=host, header=headers, suppress_origin=True)
                self._socket.recv()
                self._send(packet.CONNECT, greeting)
                while (answer := self._receive()) is None:
                    pass
            except websocket.WebSocketException:
                raise ConnectionError from None
        if answer.packet_type != packet.CONNECT:
            self._socket.shutdown()
            return dict(answer.data)
        self.is_open = True
        self._socket.settimeout(_LOOK_SECONDS)
        gevent.spawn(self._listen)
        return {}

    def call(self, event: str, data: Sequence[object]) -> Json:
        number = next(self._numbers)
        answer = self._awaited[number] = AsyncResult()
        with contextlib.suppress(*_LINE_FAILURES):
            self._send(packet.EVENT, [event, *data], number)
            answer.wait(_ANSWER_SECONDS)
        del self._awaited[number]
        if answer.value is None:
            raise UnavailableError(UNREACHABLE)
        return dict(answer.value)

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._socket.shutdown()
            for answer in self._awaited.values():
                answer.set(answer.value)

    def _listen(self) -> None:
        with contextlib.suppress(*_LINE_FAILURES):
            while self.is_open and not self._courier.has_gone(self.peer.name):
                with contextlib.suppress(websocket.WebSocketTimeoutException):
                    if heard := self._receive():
                        self._pass_on(heard)
        if self.is_open:  # so the visitor connects again, and finds whoever is the owner by then
            self.close()
            self._transport.drop(self._connection, self._namespace)

    def _pass_on(self, heard: Any) -> None:
        if heard.packet_type == packet.ACK and heard.id in self._awaited:
            self._awaited[heard.id].set(heard.data[0])
        elif heard.packet_type == packet.EVENT:
            # While the visitor is behind, so is this link, and the owner skips frames as for anybody.
            event, message = heard.data
            while self.is_open and self._transport.send(event, message, [self._connection], self._namespace):
                gevent.sleep(_CATCH_UP_SECONDS)
        elif heard.packet_type == packet.DISCONNECT:
            self.close()
            self._transport.hang_up(self._connection, self._namespace)

    def _receive(self) -> Any:
        text = self._socket.recv()
        if text == _PING:
            self._write(_PONG)
            return None
        if not text.startswith(_MESSAGE):
            raise ConnectionError
        return Packet(encoded_packet=text[1:])

    def _send(self, kind: int, data: object, number: int | None = None) -> None:
        self._write(_MESSAGE + Packet(kind, data, self._namespace, number).encode())

    def _write(self, text: str) -> None:
        with self._sending:
            self._socket.send(text)


class Links(dict[str, Link]):
    """By connection, for one kind of thing that a socket can join. On a single server it stays empty."""

    def __init__(self, transport: Transport, courier: Courier | None, namespace: str = "/") -> None:
        self._transport, self._courier, self._namespace = transport, courier, namespace

    def enter(self, connection: str, elsewhere: ElsewhereError, event: str, data: Sequence[object]) -> Json:
        """Repeat on its owner an event that joins something."""
        refusal = self.open(connection, elsewhere)
        if refusal or not self._transport.is_connected(connection, self._namespace):  # it went meanwhile
            self.leave(connection)
            raise UnavailableError(UNREACHABLE)
        return self[connection].call(event, data)

    def open(self, connection: str, elsewhere: ElsewhereError, greeting: object = None) -> Json:
        """Returns the owner's refusal, if it gives one."""
        assert self._courier
        peer = Peer(elsewhere.instance, elsewhere.url)
        if (old := self.get(connection)) and old.is_open and old.peer == peer:
            return {}
        link = Link(self._transport, self._courier, peer, connection, self._namespace)
        if refusal := link.open(greeting):
            return refusal
        self.leave(connection)
        self[connection] = link
        return {}

    def leave(self, connection: str) -> None:
        if link := self.pop(connection, None):
            link.close()
