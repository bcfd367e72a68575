"""What a socket may send, and how fast. Every message passes here, so it does very little."""

import re
import time
from wsgiref.types import WSGIEnvironment

import gevent

from .. import metrics
from ..bots.formats import NAMESPACE
from .callers import Caller
from .limits import BOTS_MESSAGES, MESSAGES
from .meter import Bucket, Meter

SCREEN = "qcade.screen"
MOST_SLOWED = 200
"""Messages in a row, after which a socket that will not slow down is closed."""

_BYTES_A_MESSAGE = 2000
_DEARER = 10
_AT_A_STRETCH = 8
_BOTS_EVENT = f"42{NAMESPACE},"
# A heartbeat, a goodbye, entering or leaving a namespace, or an event.
# Socket.IO would take an event named "connect" or "disconnect" for the real thing.
_PACKET = re.compile(
    rf"[13]?$|(?P<greeting>4[01](?:(?:/|{NAMESPACE}),?)?(?:$|\{{))"
    rf'|42(?:{NAMESPACE},)?\d{{0,15}}\["(?!connect"|disconnect")(?:(?P<reads>join|follow)|[a-z_]{{1,30}})"',
    re.ASCII,
)


class Screen:
    def __init__(self, meter: Meter, caller: Caller) -> None:
        self._meter, self._address = meter, caller.address
        self._buckets = {limit: Bucket(limit.each, limit.seconds) for limit in (MESSAGES, BOTS_MESSAGES)}
        self._count = self._slowed = 0

    def admits(self, text: str) -> bool:
        """False to hang up. A client that is too fast is kept waiting here."""
        if not (packet := _PACKET.match(text)):
            metrics.refused("packet")
            return False
        limit = BOTS_MESSAGES if text.startswith(_BOTS_EVENT) else MESSAGES
        cost = (_DEARER if packet.lastgroup else 1) + len(text) // _BYTES_A_MESSAGE
        own_wait = self._buckets[limit].spend(cost, time.monotonic())
        wait = max(own_wait, self._meter.overdraw(limit, self._address, cost))
        self._count += 1
        # A bot at an unlimited pace is as fast as it is let be, and does no wrong.
        self._slowed = self._slowed + 1 if own_wait > 0 and limit is MESSAGES else 0
        if wait > 0 or self._count % _AT_A_STRETCH == 0:
            gevent.sleep(max(wait, 0))
        if self._slowed > MOST_SLOWED:
            metrics.refused("flood")
        return self._slowed <= MOST_SLOWED


def screen(environ: WSGIEnvironment, text: str) -> bool:
    own: Screen = environ[SCREEN]
    return own.admits(text)
