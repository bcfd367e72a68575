"""Reaching another instance, and knowing that a request comes from one."""

import contextlib
import hmac
import http.client
import json
import string
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self
from urllib.parse import quote, urlsplit
from wsgiref.types import WSGIEnvironment

import gevent
from gevent import socket

from ...engine.game import Json
from ..errors import UnavailableError

PASS, ERRANDS = "Qcade-Relay", "/peer/errands"
HOP_BY_HOP = {"connection", "expect", "keep-alive", "te", "trailer", "transfer-encoding", "upgrade"}
UNREACHABLE = "the server that has this is not answering; try again in a moment"

_MOST_HOPS = 2
_CONNECT_SECONDS, _ANSWER_SECONDS, _LOOK_SECONDS = 5, 90, 0.25


class Peer(NamedTuple):
    name: str
    url: str


class Arrival(NamedTuple):
    """A request as it first reached any instance, so that another can judge it in the same way."""

    address: str
    hops: int
    target: str
    headers: dict[str, str]

    @classmethod
    def of(cls, environ: WSGIEnvironment, hops: int) -> Self:
        sent = {key[5:].replace("_", "-").lower(): v for key, v in environ.items() if key.startswith("HTTP_")}
        headers = {
            name: value
            for name, value in (sent | {"content-type": environ.get("CONTENT_TYPE")}).items()
            if value and name not in HOP_BY_HOP and not name.startswith(("sec-websocket", PASS.lower()))
        }
        target = quote(environ["RAW_URI"], safe=string.punctuation, encoding="latin-1")
        return cls(environ.get("REMOTE_ADDR", ""), hops, target, headers)


class Courier:
    def __init__(self, secret: str, has_gone: Callable[[str], bool]) -> None:
        self._secret, self.has_gone = secret.encode(), has_gone

    def sign(self, text: str) -> str:
        return hmac.new(self._secret, f"instances {text}".encode(errors="replace"), "sha256").hexdigest()

    def verified(self, shown: str) -> str | None:
        """The text of a pass, if an instance made it."""
        text, _, signature = shown.rpartition(" ")
        return (
            text
            if hmac.compare_digest(self.sign(text).encode(), signature.encode(errors="replace"))
            else None
        )

    def headers_for(self, peer: Peer, arrival: Arrival) -> dict[str, str]:
        if arrival.hops >= _MOST_HOPS:
            raise UnavailableError(UNREACHABLE)
        return arrival.headers | self._pass(f"{peer.name} {arrival.hops + 1} {arrival.address}")

    def request(
        self, peer: Peer, method: str, target: str, headers: Mapping[str, str], body: bytes
    ) -> http.client.HTTPResponse:
        with self.reaching(peer) as line:
            connection = http.client.HTTPConnection(urlsplit(peer.url).netloc)
            connection.sock = line
            connection.request(method, target, body or None, {**headers, "Connection": "close"})
            return connection.getresponse()

    def run_errand(self, peer: Peer, errand: str, arguments: Sequence[object]) -> Json | None:
        body = json.dumps([errand, arguments])
        headers = self._pass(f"{peer.name} errand {self.sign(body)}")
        with (
            contextlib.suppress(UnavailableError, OSError, http.client.HTTPException),
            self.request(peer, "POST", ERRANDS, headers, body.encode()) as response,
        ):
            if response.status == http.HTTPStatus.OK:
                return {"answer": json.load(response)}
        return None

    @contextlib.contextmanager
    def reaching(self, peer: Peer) -> Iterator[socket.socket]:
        """A connection, and the wait for its first answer, which ends when the peer's lease does."""
        address, line = urlsplit(peer.url), None
        watcher = gevent.get_hub().loop.timer(_LOOK_SECONDS, _LOOK_SECONDS)
        watcher.start(self._interrupt_if_gone, peer, gevent.getcurrent())
        try:
            line = socket.create_connection((address.hostname, address.port or 80), _CONNECT_SECONDS)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            line.settimeout(_ANSWER_SECONDS)
            yield line
        except (OSError, http.client.HTTPException):
            if line:
                line.close()
            raise UnavailableError(UNREACHABLE) from None
        finally:
            watcher.close()

    def _interrupt_if_gone(self, peer: Peer, waiter: gevent.Greenlet) -> None:
        if self.has_gone(peer.name):
            waiter.throw(ConnectionAbortedError())

    def _pass(self, text: str) -> dict[str, str]:
        return {PASS: f"{text} {self.sign(text)}"}
