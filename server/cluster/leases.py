"""This instance among the others: its lease, what it owns, and errands for them all."""

import contextlib
import json
import logging
import time
from typing import Any

import gevent
import redis
from gevent.lock import Semaphore
from redis.backoff import NoBackoff
from redis.retry import Retry

from ..errors import ElsewhereError, UnavailableError
from ..live.company import Company
from ..live.hall import repeat
from . import scripts
from .courier import Courier, Peer

_RENEWALS = 5  # in the length of one lease
_TRUSTED_SHARE = 0.9  # play stops a little before anybody else may take over
_CONNECTIONS = 8
_ERRAND_SECONDS, _INSISTING_SECONDS = 1, 20
_OUT_OF_TOUCH = "the server has lost touch with the others; try again in a moment"

_log = logging.getLogger(__name__)


class Leases(Company):
    def __init__(self, redis_url: str, own_url: str, secret: str, seconds: float) -> None:
        super().__init__()
        self.courier: Courier = Courier(secret, self.has_gone)
        self._about = json.dumps({"name": self.name, "url": own_url, "key": self.courier.sign("key")})
        self._seconds = seconds
        # Once more, in case a kept connection has been closed.
        retry = Retry(NoBackoff(), 1, (redis.ConnectionError,))
        patience = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), seconds / 3)
        self._redis = redis.Redis.from_url(redis_url, decode_responses=True, retry=retry, **patience)
        self._asking, self._renewing = Semaphore(_CONNECTIONS), Semaphore()
        self._held: set[str] = set()
        self._released: set[str] = set()
        self._gone: set[str] = set()
        self._birth, self._good_until = "", 0.0
        self._trouble: str | None = None
        self._renew()
        self._loop = gevent.spawn(repeat, self._renew, seconds / _RENEWALS)

    @property
    def holds_lease(self) -> bool:
        return time.monotonic() < self._good_until

    def has_gone(self, instance: str) -> bool:
        return instance in self._gone

    def refer(self, thing: str) -> None:
        (owner,) = self._ask(scripts.OWNERS, json.dumps([thing]))
        if owner:
            raise ElsewhereError(*_peer(owner))

    def claim(self, thing: str, *, is_new: bool = False) -> None:
        if thing in self._held and self.holds_lease:
            return
        if thing in self._released:
            with self._renewing:  # which may be giving it up at this moment
                self._released.discard(thing)
        # A Redis that has just started waits out the leases that it may have forgotten.
        quarantine = 0 if is_new else self._length_ms
        verdict, *owner = self._ask(scripts.CLAIM, thing, quarantine)
        if verdict == "lapsed":  # ours among them
            self._renew()
            verdict, *owner = self._ask(scripts.CLAIM, thing, quarantine)
        if owner:
            raise ElsewhereError(*_peer(*owner))
        if verdict != "yours" or not self.holds_lease:
            raise UnavailableError(_OUT_OF_TOUCH)
        self._held.add(thing)

    def release(self, thing: str) -> None:
        if thing in self._held:
            self._held.remove(thing)
            self._released.add(thing)

    def unowned(self, things: list[str]) -> list[str]:
        owners = self._ask(scripts.OWNERS, json.dumps(things))
        return [thing for thing, owner in zip(things, owners, strict=True) if not owner]

    def everywhere(self, errand: str, *arguments: object, insist: bool = False) -> list[Any]:
        own = super().everywhere(errand, *arguments)
        try:
            others = map(_peer, self._ask(scripts.OTHERS))
        except UnavailableError:
            if insist:
                raise
            return own
        trips = [gevent.spawn(self.courier.run_errand, peer, errand, arguments) for peer in others]
        gevent.joinall(trips, timeout=_INSISTING_SECONDS if insist else _ERRAND_SECONDS)
        answers = [trip.value["answer"] for trip in trips if trip.value]
        if insist and len(answers) < len(trips):
            raise UnavailableError("one of the servers cannot do that just now; try again in a moment")
        return own + answers

    def close(self) -> None:
        """Let the others take over at once."""
        self._loop.kill()
        self._good_until = 0
        with contextlib.suppress(redis.RedisError):
            self._run(scripts.LEAVE)
        self._redis.close()

    @property
    def _length_ms(self) -> int:
        return round(1000 * self._seconds)

    def _renew(self) -> None:
        with self._renewing:
            try:
                verdict = self._try_renewing(recount=not self.holds_lease or self._trouble is not None)
                if verdict == "lapsed":
                    self._good_until = 0
                    verdict = self._try_renewing(recount=True)
                trouble = "another instance has a different secret key" if verdict == "foreign" else None
            except redis.RedisError as error:
                trouble = f"Redis fails ({type(error).__name__})"
        if trouble and not self._trouble:
            _log.warning("Cannot renew this instance's lease, so its matches will pause: %s", trouble)
        elif self._trouble and not trouble:
            _log.warning("This instance's lease is renewed")
        self._trouble = trouble

    def _try_renewing(self, *, recount: bool) -> str:
        """A recount finds what others have taken in the meantime."""
        sent_at, released = time.monotonic(), list(self._released)
        held = json.dumps(list(self._held)) if recount else ""
        told = self._about, self._length_ms, self._birth, json.dumps(released), held
        verdict, *news = self._run(scripts.RENEW, *told)
        if news:
            self._birth, lost, self._gone = news[0], news[1], set(news[2])
            self._released.difference_update(released)
            self._held.difference_update(lost)
            for thing in lost:
                for listener in self.on_lost:
                    listener(thing)
            self._good_until = sent_at + _TRUSTED_SHARE * self._seconds
        return str(verdict)

    def _ask(self, script: str, *arguments: str | int) -> Any:
        with self._asking:
            if self.holds_lease:
                with contextlib.suppress(redis.RedisError):  # renewing will say so
                    return self._run(script, *arguments)
        raise UnavailableError(_OUT_OF_TOUCH)

    def _run(self, script: str, *arguments: str | int) -> Any:
        return self._redis.register_script(script)(scripts.KEYS, [self.name, *arguments])


def _peer(about: str) -> Peer:
    found = json.loads(about)
    return Peer(found["name"], found["url"])
