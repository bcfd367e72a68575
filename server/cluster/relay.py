"""The outermost layer of a clustered server. A request for what another instance owns is repeated there."""

import json
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, request
from werkzeug.wrappers import Request, Response
from werkzeug.wsgi import ClosingIterator

from ..errors import ElsewhereError, UnavailableError
from ..live.company import Company
from .courier import ERRANDS, HOP_BY_HOP, PASS, UNREACHABLE, Arrival, Courier, Peer
from .links import ARRIVAL

_REFERRALS = "qcade.referrals"
_PASS_KEY = f"HTTP_{PASS.upper().replace('-', '_')}"
_MOST_ERRAND_BYTES = 4096
_CHUNK_BYTES = 2**16


class Relay:
    def __init__(self, app: Flask, company: Company, courier: Courier) -> None:
        self._inner: WSGIApplication = app.wsgi_app
        self._company, self._courier = company, courier
        app.wsgi_app = self  # type: ignore[method-assign]
        app.register_error_handler(ElsewhereError, _refer)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            return self._answer(environ, start_response)
        except UnavailableError as error:
            refusal = _json({"error": str(error)}, HTTPStatus.SERVICE_UNAVAILABLE)
            refusal.headers.update({"Retry-After": "2", "Cache-Control": "no-store"})
            return refusal(environ, start_response)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        hops = 0
        if text := self._courier.verified(environ.get(_PASS_KEY, "")):
            addressee, kind, detail = text.split(" ")
            if addressee != self._company.name:  # it was meant for whoever had this port before
                raise UnavailableError(UNREACHABLE)
            if kind == "errand":
                return self._run_errand(Request(environ), detail)(environ, start_response)
            hops, environ["REMOTE_ADDR"] = int(kind), detail
        if environ.get("HTTP_UPGRADE") and not self._company.holds_lease:  # its next try may go to another
            raise UnavailableError(UNREACHABLE)
        arrival = environ[ARRIVAL] = Arrival.of(environ, hops)
        referrals: list[tuple[Peer, bytes]] = environ.setdefault(_REFERRALS, [])

        def start_own_response(*response: Any) -> Any:
            return None if referrals else start_response(*response)

        own = self._inner(environ, start_own_response)
        if not referrals:
            return own
        ClosingIterator(own).close()
        return self._repeat(environ["REQUEST_METHOD"], arrival, *referrals[0], start_response)

    def _repeat(
        self, method: str, arrival: Arrival, peer: Peer, body: bytes, start_response: StartResponse
    ) -> Iterable[bytes]:
        headers = self._courier.headers_for(peer, arrival)
        answer = self._courier.request(peer, method, arrival.target, headers, body)
        kept = [(name, value) for name, value in answer.getheaders() if name.lower() not in HOP_BY_HOP]
        start_response(f"{answer.status} {answer.reason}", kept)
        return ClosingIterator(iter(lambda: answer.read1(_CHUNK_BYTES), b""), answer.close)

    def _run_errand(self, asked: Request, signature: str) -> Response:
        body = asked.stream.read(_MOST_ERRAND_BYTES).decode(errors="replace")
        if asked.path != ERRANDS or self._courier.sign(body) != signature:
            return _json({"error": "this pass is for another errand"}, HTTPStatus.FORBIDDEN)
        errand, arguments = json.loads(body)
        return _json(self._company.errands[errand](*arguments), HTTPStatus.OK)


def _refer(error: ElsewhereError) -> tuple[str, int]:
    """This answer is thrown away, cookie and all, for the owner's."""
    request.environ[_REFERRALS].append((Peer(error.instance, error.url), request.get_data()))
    return "", HTTPStatus.TEMPORARY_REDIRECT


def _json(answer: object, status: int) -> Response:
    return Response(json.dumps(answer), status, mimetype="application/json")
