"""Limits on connections themselves, which gunicorn lacks: how many, how slow, and how greedy."""

import contextlib
import functools
from typing import Any

import gevent
from gunicorn.workers.ggevent import GeventWorker

from ..errors import TooManyError
from ..settings import Settings, read_settings
from .callers import Caller, site_of
from .limits import OPEN_CONNECTIONS
from .meter import Meter
from .origins import is_proxy

_SILENCE_SECONDS = 20  # longer than a socket's heartbeat may take
_DRAIN_SECONDS = 2
_PIECE_BYTES = 8192


class WaryWorker(GeventWorker):
    @functools.cached_property
    def _settings(self) -> Settings:
        return read_settings()

    @functools.cached_property
    def _meter(self) -> Meter:
        return Meter(self._settings.people_per_address)

    def handle(self, listener: Any, client: Any, addr: tuple[str, int]) -> None:
        if is_proxy(self._settings, addr[0]):
            super().handle(listener, client, addr)
            return
        with (
            contextlib.suppress(TooManyError),
            self._meter.holding(OPEN_CONNECTIONS, Caller(site_of(addr[0]))),
        ):
            super().handle(listener, client, addr)

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> None:
        """To gunicorn, StopIteration means a quiet close."""
        sock.settimeout(max(_SILENCE_SECONDS, self._settings.patience_seconds))
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None
        except StopIteration:  # a close was asked for, as nginx does; with a body unread it would be a reset
            _drain(req.body)
            raise
        if not _drain(req.body):
            raise StopIteration
        gevent.sleep(0)  # requests sent in a stream would otherwise be served without a break


def _drain(body: Any) -> bool:
    """A client may not read its refusal until it has sent the whole of what was refused."""
    with contextlib.suppress(Exception), gevent.Timeout(_DRAIN_SECONDS, False):
        while body.read(_PIECE_BYTES):
            gevent.sleep(0)
        return True
    return False
