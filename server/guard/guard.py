"""Puts every limit in place around the app."""

from typing import Any

from flask import Flask, Request

from ..live.hall import Hall
from ..settings import Settings
from .gate import Gate
from .headers import add_headers
from .meter import Meter
from .origins import Origins
from .room import Room
from .routes import Routes
from .strict_json import read_json


class _Request(Request):
    def get_json(self, force: bool = False, silent: bool = False, cache: bool = True) -> Any:
        return read_json(self.get_data())


def guard(app: Flask, settings: Settings, meter: Meter, room: Room, hall: Hall) -> None:
    """Call it once everything else has wrapped the app, so that the gate is outermost."""
    origins = Origins(settings)
    Routes(settings, origins, meter, room, hall).mount(app)
    app.request_class = _Request
    app.after_request(add_headers)
    app.wsgi_app = Gate(app, origins, meter, settings.patience_seconds)  # type: ignore[method-assign]
