"""The server, as a bot reaches it: a few JSON requests, and one socket."""

import contextlib
import queue
import time
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
import socketio

from ....engine.errors import InputError, shorten
from ....engine.registry import ARCADE_GAMES
from ...bots.formats import NAMESPACE

_PATIENCE_SECONDS = 20
UNREACHABLE = 503


class RefusedError(InputError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class News(NamedTuple):
    event: str
    message: Any
    arrived: float


class RemoteArcade:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_sound = False
        if not is_sound:
            raise InputError(f"--server is an address such as http://127.0.0.1:8000, not {shorten(url)}")
        self.url = f"{parts.scheme}://{parts.netloc.lower()}"
        self.news: queue.SimpleQueue[News] = queue.SimpleQueue()
        """The socket's threads put everything here, so that the user's code runs on the main one alone."""
        self._socket: Any = None

    def games(self) -> list[str]:
        served = self._request("GET", "/healthz").get("games")
        if not isinstance(served, dict):
            raise InputError(f"{self.url} is not a Qcade server")
        return [game for game in served if game in ARCADE_GAMES]

    def post(self, path: str, token: str | None = None, **body: object) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self._request("POST", f"/api/bots{path}", json=body, headers=headers)

    def connect(self, greeting: dict[str, Any]) -> None:
        self.hang_up()
        refusals: list[Any] = []
        socket = self._socket = socketio.Client(reconnection=False, handle_sigint=False)
        socket.on("*", self._hear, NAMESPACE)
        socket.on("connect_error", refusals.append, NAMESPACE)
        socket.on("disconnect", lambda _: self._lose(socket), NAMESPACE)
        try:
            socket.connect(
                self.url,
                auth=greeting,
                transports=["websocket"],
                namespaces=[NAMESPACE],
                wait_timeout=_PATIENCE_SECONDS,
            )
        except socketio.exceptions.ConnectionError:
            if refusals and isinstance(refusals[0], dict) and "data" in refusals[0]:
                raise RefusedError(refusals[0]["message"], refusals[0]["data"]["status"]) from None
            raise RefusedError(f"cannot open a WebSocket to {self.url}", UNREACHABLE) from None

    def move(self, match: str, answer: dict[str, Any]) -> None:
        def acknowledged(receipt: dict[str, Any]) -> None:
            self._hear("receipt", receipt | {"match": match})

        with contextlib.suppress(socketio.exceptions.BadNamespaceError):  # the line has just gone dead
            self._socket.emit("move", answer, NAMESPACE, acknowledged)

    def hang_up(self) -> None:
        socket, self._socket = self._socket, None
        if socket:
            socket.disconnect()
        if socket and socket.eio.ws:
            socket.eio.ws.shutdown()  # the client leaves it open if the server went first

    def _lose(self, socket: Any) -> None:
        if socket is self._socket:  # and not one that we hung up on
            self._hear("disconnect")

    def _hear(self, event: str, message: object = None) -> None:
        self.news.put(News(event, message, time.monotonic()))

    def _request(self, method: str, path: str, **more: Any) -> dict[str, Any]:
        try:
            response = requests.request(
                method, self.url + path, timeout=_PATIENCE_SECONDS, allow_redirects=False, **more
            )
        except (requests.RequestException, ValueError):
            raise RefusedError(f"cannot reach {self.url}; is the server running?", UNREACHABLE) from None
        if response.is_redirect:
            raise InputError(f"{self.url} redirects to {shorten(response.headers['Location'], 80)}")
        try:
            answer = dict(response.json())
        except (ValueError, TypeError):
            raise RefusedError(f"{self.url} does not answer as a Qcade server", UNREACHABLE) from None
        if "error" in answer:
            raise RefusedError(str(answer["error"]), response.status_code)
        return answer
