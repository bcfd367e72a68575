"""The server's end of the nursery: getting each learner ready, and starting child processes."""

import contextlib
import json
import logging
import os
import signal
import sys
from collections.abc import Iterator

import gevent
from gevent import socket, subprocess
from gevent.lock import Semaphore

from ...engine.game import Json
from .. import warmup
from ..readiness import Readiness
from .offers import Offer, offers

_ONE_CORE = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
_LOOK_SECONDS = 0.1

_log = logging.getLogger(__name__)


class Child:
    """A process, and the one socket that is its standard input and output."""

    def __init__(self, pid: int, line: socket.socket) -> None:
        self._pid, self._line = pid, line
        self._has_gone = False

    def reports(self) -> Iterator[Json]:
        """Until it exits."""
        with self._line, self._line.makefile("rb") as lines, contextlib.suppress(ConnectionError):
            yield from (json.loads(line) for line in lines if line.endswith(b"\n"))
        self._has_gone = True

    def order(self, do: str, **details: object) -> None:
        with contextlib.suppress(OSError):  # its reports will say that it has gone
            self._line.sendall(json.dumps({"do": do, **details}).encode() + b"\n")

    def kill(self) -> None:
        if not self._has_gone:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)


class _Nursery:
    def __init__(self) -> None:
        self._line, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.nursery"],
                stdin=theirs,
                env=os.environ | _ONE_CORE,
                process_group=0,
            )
        self._answers, self._turn = self._line.makefile("rb"), Semaphore()
        self.loaded: set[tuple[str, str]] = set()

    def ask(self, request: Json, *lines: int) -> Json:
        message = json.dumps(request).encode() + b"\n"
        with self._turn:
            if rest := message[socket.send_fds(self._line, [message], lines) :]:
                self._line.sendall(rest)
            if not (answer := self._answers.readline()):
                raise ConnectionError("the process that starts runs has died")
        answered: Json = json.loads(answer)
        return answered

    def close(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Trainers:
    """Learners are prepared one at a time: those that somebody waits for, then the rest behind the games."""

    def __init__(self, readiness: Readiness, *, ahead: bool) -> None:
        self._readiness, self._ahead = readiness, ahead
        self._nursery: _Nursery | None = None
        self._asked_for: dict[tuple[str, str], Offer] = {}
        self._broken: set[tuple[str, str]] = set()
        self._preparing = gevent.spawn(self._prepare_all)

    def ask_for(self, offer: Offer) -> bool:
        """Whether a run can start. One whose learner could not be prepared may, to say what is wrong."""
        self._asked_for[_key(offer)] = offer
        return self._is_prepared(offer)

    def fork(self, request: Json) -> Child:
        ours, theirs = socket.socketpair()
        with theirs:
            return Child(self._living_nursery().ask(request, theirs.fileno())["pid"], ours)

    def close(self) -> None:
        self._preparing.kill()
        if self._nursery:
            self._nursery.close()

    def _living_nursery(self) -> _Nursery:
        if self._nursery is None:
            self._nursery = _Nursery()
        return self._nursery

    def _is_prepared(self, offer: Offer) -> bool:
        if self._nursery and self._nursery.process.poll() is not None:
            _log.warning("The process that starts runs has died, and will be started again")
            dead, self._nursery = self._nursery, None
            dead.close()
        return _key(offer) in self._broken or bool(self._nursery and _key(offer) in self._nursery.loaded)

    def _prepare_all(self) -> None:
        games = self._readiness.games
        while True:
            wanted = list(self._asked_for.values())
            if self._ahead and all(preparation.ready for preparation in games.values()):
                wanted += [offer for name in games for offer in offers(name).values()]
            waiting = (o for o in wanted if games[o.game_name].ready and not self._is_prepared(o))
            if offer := next(waiting, None):
                try:
                    self._prepare(offer)
                except OSError as error:
                    _log.warning("Cannot prepare %s for training: %s", " ".join(_key(offer)), error)
                    self._broken.add(_key(offer))
            gevent.sleep(_LOOK_SECONDS)

    def _prepare(self, offer: Offer) -> None:
        specs = [offer.showcase.game, offer.showcase.learner]
        marker = warmup.compiled_marker(offer.game_name).with_name(f"compiled-{offer.learner.name}")
        if not marker.exists():  # in a child, so that the nursery goes on starting other runs
            if not list(self.fork({"compile": specs}).reports()):
                raise ChildProcessError("compiling it failed")
            marker.touch()
        nursery = self._living_nursery()
        nursery.ask({"load": specs})
        nursery.loaded.add(_key(offer))
        _log.info("%s is ready to train", " ".join(_key(offer)))


def _key(offer: Offer) -> tuple[str, str]:
    return offer.game_name, offer.learner.name
