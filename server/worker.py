"""The gunicorn worker: gevent for sockets, with real threads left alone for agents and the database."""

from types import FrameType

import gevent
from gevent import monkey, socket
from gunicorn.workers.ggevent import GeventWorker


class Worker(GeventWorker):
    sockets: list[socket.socket]

    def patch(self) -> None:
        # Patched locks hang between real threads, Numba's own included.
        monkey.patch_all(thread=False, queue=False)
        self.sockets = [socket.socket(fileno=listener.detach()) for listener in self.sockets]

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        gevent.spawn(self._close)

    def handle_quit(self, sig: int, frame: FrameType | None) -> None:
        gevent.spawn(self._close)  # Ctrl-C saves too

    def _close(self) -> None:
        self.alive = False
        if app := getattr(self, "wsgi", None):
            app.extensions["qcade"].close()
