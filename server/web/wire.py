"""One client's WebSocket, as Engine.IO expects it.

It is read in the connection's own greenlet and never ahead, so a client that is made to wait piles nothing up
here. Writing never waits: what one turn of the event loop has for a client leaves in one system call.
"""

import contextlib
import os
import re
import socket
from collections.abc import Callable
from typing import Any

import gevent
from gevent.socket import wait, wait_write
from wsproto.frame_protocol import CloseReason, Frame, FrameProtocol, Opcode, ParseFailed
from wsproto.utilities import generate_accept_token

from ..guard.screen import screen

MAX_MESSAGE_BYTES = 48_000
MOST_UNSENT_BYTES = 1_000_000
STUCK_SECONDS = 15
_READ_BYTES = 4096
_READ_EVENT = 1
_PACKET = re.compile(r"[13]\Z|4[0-3]")  # close, pong, or a Socket.IO packet that is not binary

_ACCEPT = (
    b"HTTP/1.1 101 Switching Protocols\r\n"
    b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %b\r\n\r\n"
)
_REFUSE = b"HTTP/1.1 400 Bad Request\r\nSec-WebSocket-Version: 13\r\nContent-Length: 0\r\n\r\n"

# Without compression, which costs more than it saves on frames this small, all clients get the same bytes.
framed = FrameProtocol(client=False, extensions=[]).send_data


class Wire:
    def __init__(self, environ: dict[str, Any], shortcut: Callable[["Wire", str], bool]) -> None:
        """The `shortcut` sees each message first, and says whether it has dealt with it."""
        self._shortcut = shortcut
        self._environ, self._line = environ, environ["gunicorn.socket"]
        self._protocol = FrameProtocol(client=False, extensions=[])
        self._loop = gevent.get_hub().loop
        self._readable = self._loop.io(self._line.fileno(), _READ_EVENT)
        self._unsent = bytearray()
        self._is_open, self._is_flush_due = True, False
        self._draining: gevent.Greenlet | None = None
        key = environ.get("HTTP_SEC_WEBSOCKET_KEY")
        if key and environ.get("HTTP_SEC_WEBSOCKET_VERSION") == "13":
            self.post(_ACCEPT % generate_accept_token(key.encode("latin-1")))
        else:
            self._end(_REFUSE)

    @property
    def is_behind(self) -> bool:
        """Whether the system's buffer is full, because the client reads too slowly or not at all."""
        return self._draining is not None

    def wait(self) -> str | None:
        """The next message for Engine.IO, or None once the line has closed."""
        while (text := self._next_message()) and self._shortcut(self, text):
            pass
        return text

    def send(self, text: str) -> None:
        self.post(framed(text))

    def post(self, data: bytes | bytearray) -> None:
        if len(self._unsent) > MOST_UNSENT_BYTES:
            self.close(CloseReason.POLICY_VIOLATION)
        if self._is_open:
            self._unsent += data
            if not (self._is_flush_due or self._draining):
                self._is_flush_due = True
                self._loop.run_callback(self._flush)

    def close(self, reason: CloseReason = CloseReason.NORMAL_CLOSURE) -> None:
        if self._is_open:
            self._end(self._protocol.close(reason))

    def _next_message(self) -> str | None:
        text, size = "", 0
        while frame := self._next_frame():
            if frame.opcode == Opcode.TEXT and isinstance(frame.payload, str):
                text += frame.payload
                size += len(frame.payload.encode())
                if size > MAX_MESSAGE_BYTES:
                    self.close(CloseReason.MESSAGE_TOO_BIG)
                elif frame.message_finished:
                    if _PACKET.match(text) and screen(self._environ, text):
                        return text
                    self.close(CloseReason.POLICY_VIOLATION)
            elif frame.opcode == Opcode.PING and isinstance(frame.payload, bytes | bytearray):
                self.post(self._protocol.pong(bytes(frame.payload)))
            elif frame.opcode != Opcode.PONG:
                self.close()
            if self._is_open and not screen(self._environ, ""):
                self.close(CloseReason.POLICY_VIOLATION)
        return None

    def _next_frame(self) -> Frame | None:
        with contextlib.suppress(OSError, ParseFailed):
            while self._is_open:
                if frame := next(self._protocol.received_frames(), None):
                    return frame
                wait(self._readable)  # cheaper than a read that fails. Engine.IO's pings end a silent line
                if not (data := self._line.recv(_READ_BYTES)):
                    break
                self._protocol.receive_bytes(data)
        self._readable.close()
        self.close(CloseReason.PROTOCOL_ERROR)
        return None

    def _flush(self) -> None:
        self._is_flush_due = False
        self._write()
        if self._unsent:
            self._draining = gevent.spawn(self._drain)

    def _drain(self) -> None:
        try:
            while self._unsent:
                wait_write(self._line.fileno(), self._environ.get("qcade.patience", STUCK_SECONDS))
                self._write()
        except OSError:
            self._draining = None
            self.close()
        self._draining = None

    def _write(self) -> None:
        try:
            if self._unsent:
                del self._unsent[: os.write(self._line.fileno(), self._unsent)]
        except BlockingIOError:
            pass
        except OSError:  # the reader finds out too, and closes it
            self._unsent.clear()

    def _end(self, last_words: bytes | bytearray) -> None:
        self._is_open = False
        self._unsent += last_words
        self._write()
        self._unsent.clear()
        if self._draining:
            self._draining.kill(block=False)
        with contextlib.suppress(OSError):
            self._line.shutdown(socket.SHUT_RDWR)  # which wakes the reader; gunicorn then closes it
