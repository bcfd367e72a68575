"""The gunicorn worker: gevent for sockets, with real threads left alone for agents and the database."""

import gc
import os
import sys
from types import FrameType

import gevent
from gevent import monkey, socket

from .guard.connections import WaryWorker

_LAST_WORDS_SECONDS = 0.2  # for what is already on its way to clients
# Each kernel and system call lets go of the interpreter. If a thread takes it, the loop waits this long.
_SWITCH_SECONDS = 0.0002
_ROUNDS_TO_A_FULL_COLLECTION = 400  # it walks every open match's log, and holds up play meanwhile


class Worker(WaryWorker):
    sockets: list[socket.socket]
    _is_closing = False

    def patch(self) -> None:
        # Patched locks hang between real threads, Numba's own included.
        monkey.patch_all(thread=False, queue=False)
        gc.set_threshold(*gc.get_threshold()[:2], _ROUNDS_TO_A_FULL_COLLECTION)
        sys.setswitchinterval(_SWITCH_SECONDS)
        self.sockets = [socket.socket(fileno=listener.detach()) for listener in self.sockets]

    def notify(self) -> None:
        if os.getppid() == self.ppid:
            super().notify()
        else:  # gunicorn itself was killed, and its worker would exit without saving
            gevent.spawn(self._close)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        gevent.spawn(self._close)

    def handle_quit(self, sig: int, frame: FrameType | None) -> None:
        gevent.spawn(self._close)  # Ctrl-C saves too

    def _close(self) -> None:
        if self._is_closing:
            return
        self._is_closing = True
        try:
            if app := getattr(self, "wsgi", None):
                gevent.spawn(app.extensions["qcade"].close).join()
                gevent.sleep(_LAST_WORDS_SECONDS)
        finally:
            os._exit(0)  # without waiting for a client that has stalled, or a thread that hangs
