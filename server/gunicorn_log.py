"""Hands gunicorn's messages, and gevent's, to the server's log."""

import logging
from typing import Any

from gevent.hub import Hub
from gunicorn.glogging import Logger

from . import logs
from .settings import read_settings


class GunicornLog(Logger):
    error_log: logging.Logger

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True
        logs.set_up(read_settings())
        Hub.print_exception = lambda _hub, _context, _kind, error, _trace: logs.report(
            error, "A task crashed"
        )
