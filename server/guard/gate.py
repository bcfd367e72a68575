"""The first thing that any request meets, before Flask or Socket.IO."""

import json
import re
import socket
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response
from flask.sessions import SecureCookieSessionInterface

from ...engine.errors import InputError
from .. import metrics
from ..errors import NotFoundError, headers_of, status_of
from .callers import CALLER, Caller, site_of
from .limits import NEW_SOCKETS, OPEN_SOCKETS
from .meter import Meter
from .origins import Origins
from .screen import SCREEN, Screen

_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9a-fA-F:.]{2,45}\])(:\d{1,5})?", re.ASCII)
_SOCKET_PATH = "/socket.io"
_SEND_BUFFER_BYTES = 128_000  # the system would let it grow to megabytes for a client that is not reading


class Gate:
    def __init__(self, app: Flask, origins: Origins, meter: Meter, patience: float) -> None:
        self._patience = patience
        self._app, self._origins, self._meter = app, origins, meter
        self._inner: WSGIApplication = app.wsgi_app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self._origins.resolve(environ)
        CALLER.set(Caller(site_of(environ.get("REMOTE_ADDR", ""))))
        try:
            if "HTTP_HOST" in environ and not _HOST.fullmatch(environ["HTTP_HOST"]):
                raise InputError("the Host header is not a host's name")
            if environ.get("PATH_INFO", "").startswith(_SOCKET_PATH):
                return self._open_socket(environ, start_response)
        except InputError as error:
            metrics.refused("gate")
            body = json.dumps({"error": str(error)})
            refusal: Any = Response(body, status_of(error), headers_of(error), mimetype="application/json")
            return list(refusal(environ, start_response))
        return self._inner(environ, start_response)

    def _open_socket(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """This returns when the socket closes."""
        self._origins.require_own_page(environ)
        environ.pop("HTTP_ORIGIN", None)  # or Engine.IO would check it again, knowing less
        request = self._app.request_class(environ, populate_request=False)
        is_handshake = request.method == "GET" and request.headers.get("Upgrade", "").lower() == "websocket"
        if not is_handshake or "sid" in request.args:
            raise NotFoundError("only a new WebSocket is served here")
        if request.headers.get("Sec-WebSocket-Version") != "13" or "Sec-WebSocket-Key" not in request.headers:
            raise InputError("that is not a WebSocket handshake")
        cookie = SecureCookieSessionInterface().open_session(self._app, request)
        caller = CALLER.get()._replace(visitor=cookie.get("visitor", "") if cookie else "")
        CALLER.set(caller)
        with self._meter.holding(OPEN_SOCKETS, caller):
            self._meter.spend(NEW_SOCKETS, caller)
            environ[SCREEN], environ["qcade.patience"] = Screen(self._meter, caller), self._patience
            environ["gunicorn.socket"].setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
            return self._inner(environ, start_response)
