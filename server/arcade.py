"""The running server's parts, as its request handlers find them."""

from dataclasses import dataclass
from typing import Any

import gevent
from flask import current_app, request, session

from .booth.booth import Booth
from .bots.switchboard import Switchboard
from .challenges.classes import Classes
from .challenges.daily import Daily
from .challenges.steward import Steward
from .cluster.house import House
from .live.channels import Channel
from .live.clerk import Clerk
from .live.commentary import Commentator
from .live.hall import Hall
from .live.usher import Usher
from .readiness import Readiness
from .review.reviews import Reviews
from .settings import Settings
from .training.gallery import Gallery
from .training.school import School
from .web.transport import Transport

_CLOSING_SECONDS, _LEAVING_SECONDS = 2.8, 0.4  # gunicorn kills the worker after 4


@dataclass(frozen=True)
class Arcade:
    settings: Settings
    clerk: Clerk
    hall: Hall
    steward: Steward
    daily: Daily
    classes: Classes
    commentator: Commentator
    readiness: Readiness
    usher: Usher
    transport: Transport
    school: School
    switchboard: Switchboard
    gallery: Gallery
    house: House
    reviews: Reviews
    channels: dict[str, Channel]
    booth: Booth | None

    def close(self) -> None:
        """Send everyone away, then save. Parts close side by side, so one that hangs holds up no other."""
        self.transport.close_all()
        parts: list[Any] = [
            self.hall,
            self.readiness,
            self.school,
            self.steward,
            self.commentator,
            self.switchboard,
        ]
        closing = [
            gevent.spawn(part.close) for part in (*parts, self.gallery, self.usher, self.booth) if part
        ]
        gevent.joinall(closing, timeout=_CLOSING_SECONDS)
        gevent.spawn(self.hall.company.close).join(_LEAVING_SECONDS)


def arcade() -> Arcade:
    running: Arcade = current_app.extensions["qcade"]
    return running


def is_onlooker() -> bool:
    """Embeds and pictures are shown on other sites, so they neither read a cookie nor set one."""
    return request.blueprint in ("embeds", "pictures") or "onlooker" in request.args


def visitor() -> str:
    """The id in the signed cookie. A socket opened without one gets the empty id, which holds no seat."""
    return "" if is_onlooker() else str(session.get("visitor", ""))
