"""The app factory."""

import logging
import secrets
from datetime import timedelta
from pathlib import Path

import gevent
from flask import Flask, Request, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ..engine.errors import InputError
from . import logs, metrics, titles
from .arcade import Arcade, is_onlooker
from .booth.booth import Booth
from .bots.switchboard import Switchboard
from .challenges.classes import Classes
from .challenges.daily import Daily
from .challenges.steward import Steward
from .cluster import joining
from .cluster.house import House
from .cluster.relay import Relay
from .errors import QueueError, headers_of, status_of
from .guard.guard import guard
from .guard.limits import MOST_REQUEST_BYTES
from .guard.meter import Meter
from .guard.room import Room
from .live.channels import open_channels
from .live.clerk import Clerk
from .live.commentary import Commentator
from .live.hall import Hall
from .live.listing import in_progress
from .live.spool import Spool
from .live.usher import Usher
from .readiness import Readiness
from .review.reviews import Reviews
from .settings import read_settings
from .store.store import Store
from .training.gallery import Gallery
from .training.school import School
from .web.api import api
from .web.assets import assets
from .web.booth import booth
from .web.bot_events import BotEvents
from .web.bots import bots
from .web.challenges import challenges
from .web.channels import channels
from .web.classes import classes
from .web.designer import designer
from .web.embeds import embeds
from .web.events import Events
from .web.health import health
from .web.home import home
from .web.invitations import invites
from .web.lab import lab
from .web.leaderboard import leaderboard
from .web.me import me
from .web.pages import pages, render_page
from .web.personal import personal
from .web.pictures import pictures
from .web.rematches import rematches
from .web.review import review
from .web.training import training
from .web.transport import Transport

_ROOT = Path(__file__).parents[1]
_SAME_FOR_ALL = "/static/", "/healthz", "/metrics", "/api/channels/", "/api/playing"


class _Cookies(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """What is the same for everybody neither reads a cookie nor sets one, so a cache may share it."""
        return None if request.path.startswith(_SAME_FOR_ALL) else super().open_session(app, request)

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def create_app() -> Flask:
    logging.getLogger().addHandler(metrics.FailureCount(logging.ERROR))
    settings = read_settings()
    titles.rename(settings.titles)
    app = Flask(__name__, static_folder=_ROOT / "static", template_folder=_ROOT / "templates")
    app.config.update(
        SECRET_KEY=settings.secret_key(),
        SESSION_COOKIE_NAME="qcade",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the longest that browsers allow
        MAX_CONTENT_LENGTH=MOST_REQUEST_BYTES,
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.policies["json.dumps_kwargs"] = {
        "sort_keys": False
    }  # forms list options in their own order
    app.session_interface = _Cookies()
    add_routes(app)
    app.before_request(_recognise_visitor)
    app.register_error_handler(InputError, _refuse)
    app.register_error_handler(HTTPException, _refuse)

    transport, readiness = Transport(app), Readiness(settings.games)
    clerk = Clerk(Store(settings.database_url), settings.database_patience)
    spool = Spool(settings.data_dir / "unsaved")
    company = joining.join(settings)
    hall = Hall(
        clerk,
        transport.send_frame,
        settings.max_open_matches,
        readiness.require,
        spool,
        company,
        settings.max_strain,
    )
    company.errands["playing"] = lambda: in_progress(hall.tables)
    meter, room = Meter(settings.people_per_address), Room(settings, clerk)
    gevent.spawn(room.keep_measuring)
    steward = Steward(clerk, hall)
    switchboard = Switchboard(hall, clerk, transport)
    switchboard.notebook.has_room = room.takes_extras
    school = School(settings, readiness)
    gallery = Gallery(school, transport, readiness)
    house = House(company, school, gallery, switchboard, transport)
    app.extensions["qcade"] = Arcade(
        settings=settings,
        clerk=clerk,
        hall=hall,
        steward=steward,
        daily=Daily(steward),
        classes=Classes(steward),
        commentator=Commentator(hall, switchboard.decision),
        readiness=readiness,
        usher=Usher(clerk, hall),
        transport=transport,
        school=school,
        reviews=Reviews(),
        switchboard=switchboard,
        booth=Booth(settings, clerk, hall) if settings.booth else None,
        gallery=gallery,
        house=house,
        channels=open_channels(readiness.arcade_games),
    )
    Events(app.extensions["qcade"])
    BotEvents(app.extensions["qcade"])
    guard(app, settings, meter, room, hall)
    if company.courier:
        app.before_request(house.require_for_request)
        Relay(app, company, company.courier)
    return app


def add_routes(app: Flask) -> None:
    app.register_blueprint(assets)
    app.register_blueprint(health)
    app.register_blueprint(home)
    app.register_blueprint(pages)
    app.register_blueprint(api)
    app.register_blueprint(challenges)
    app.register_blueprint(classes)
    app.register_blueprint(invites)
    app.register_blueprint(rematches)
    app.register_blueprint(bots)
    app.register_blueprint(lab)
    app.register_blueprint(review)
    app.register_blueprint(designer)
    app.register_blueprint(training)
    app.register_blueprint(me)
    app.register_blueprint(personal)
    app.register_blueprint(leaderboard)
    app.register_blueprint(channels)
    app.register_blueprint(booth)
    app.register_blueprint(embeds)
    app.register_blueprint(pictures)


def _recognise_visitor() -> None:
    if is_onlooker():
        return
    if request.endpoint and not request.path.startswith(_SAME_FOR_ALL) and "visitor" not in session:
        session.permanent = True
        session["visitor"] = secrets.token_hex(16)


def _refuse(error: InputError | HTTPException) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        message, status, headers = str(error.description), error.code or 500, {}
    else:
        message, status, headers = titles.refusal(str(error)), status_of(error), headers_of(error)
    if failure := getattr(error, "original_exception", None):
        message = logs.apology(failure)
    wants_page = request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html"
    if wants_page and not request.path.startswith("/api/"):
        return render_page("error", "Qcade", error=message), status, headers
    place = {"place": error.place} if isinstance(error, QueueError) else {}
    return {"error": message} | place, status, headers
