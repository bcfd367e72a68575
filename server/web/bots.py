"""The Bots page and its routes: keeping bots, listing those online, and finding them matches."""

import contextlib
from typing import Literal, Self

from flask import Blueprint, current_app, request
from pydantic import Field, model_validator

from ...engine.errors import InputError
from ...engine.game import Json
from ...engine.specs import split_spec
from ..arcade import arcade, visitor
from ..bots import setups
from ..bots.formats import Format
from ..errors import ForbiddenError, NotFoundError
from ..matches.match import Match
from ..matches.setup import Setup, Spec
from ..players.names import checked_name
from ..store import bots as stored
from ..store.bots import Bot
from .catalogue import catalogue
from .links import full_url
from .me import NewName, give_name
from .messages import MatchId, Message, parse
from .pages import render_page

bots = Blueprint("bots", __name__)

_FIRST_PACE = 2
"""Slow enough for the inspector to show each move's candidates."""


class Token(Message):
    token: str = Field(max_length=200)


class BotMatch(Message):
    """With neither a rung nor a rival, a contest is against the visitor who asks."""

    game: Spec
    kind: Literal["race", "duel", "solo"]
    rung: int | None = Field(None, ge=1, le=5)
    rival: MatchId | None = None
    practice: bool = False

    @model_validator(mode="after")
    def _has_one_opponent(self) -> Self:
        if (self.rung is not None) + (self.rival is not None) + (self.kind == "solo") > 1:
            raise ValueError("a contest takes a rung or a rival, and a solo game takes neither")
        if self.practice and (self.rung or self.rival):
            raise ValueError("only a person's own match can be practice")
        return self


@bots.get("/bots")
def page() -> str:
    ladders = {
        game: {
            each["name"]: [rung["name"] for rung in each["ladder"]] for each in catalogue(game)["contests"]
        }
        for game in arcade().readiness.arcade_games
    }
    return render_page("bots", "Bots · Qcade", ladders=ladders, server=full_url(""), most=stored.MOST_EACH)


@bots.get("/api/bots")
def listing() -> Json:
    clerk = arcade().clerk
    online = clerk.read(stored.with_ids, list(arcade().switchboard.lines))
    return {
        "online": [about for about in map(_describe, online) if about["online"]],
        "mine": list(map(_describe, clerk.read(stored.kept_by, visitor()))),
    }


@bots.post("/api/bots")
def create() -> Json:
    name = arcade().hall.analysts.run(checked_name, parse(NewName, request.get_json()).name)
    # A terminal sends no cookie, and would never see the one that it is given again.
    keeper = visitor() if current_app.config["SESSION_COOKIE_NAME"] in request.cookies else None
    bot, token = arcade().clerk.write(stored.create, keeper, name)
    return {"id": bot.id, "name": bot.name, "token": token}


@bots.post("/api/bots/claim")
def claim() -> Json:
    bot = arcade().clerk.read(stored.holding, parse(Token, request.get_json()).token.strip())
    if bot is None:
        raise NotFoundError("no bot has this token")
    if bot.keeper != visitor():
        arcade().clerk.write(stored.claim, bot.id, visitor())
    return {"id": bot.id, "name": bot.name}


@bots.post("/api/bots/<bot_id>/token")
def renew(bot_id: str) -> Json:
    parse(Message, request.get_json())
    bot = _kept(_found(bot_id))
    token = arcade().clerk.write(stored.renew, bot.id)
    arcade().switchboard.dismiss(bot.id, "this bot's token has been renewed")
    return {"id": bot.id, "name": bot.name, "token": token}


@bots.post("/api/bots/<bot_id>/name")
def rename(bot_id: str) -> Json:
    wanted = parse(NewName, request.get_json())
    return {"id": bot_id, "name": give_name(_kept(_found(bot_id)).id, wanted.name)}


@bots.post("/api/bots/<bot_id>/delete")
def delete(bot_id: str) -> Json:
    parse(Message, request.get_json())
    _retire(_kept(_found(bot_id)))
    return {}


@bots.post("/api/bots/<bot_id>/matches")
def start_match(bot_id: str) -> Json:
    wanted, bot = parse(BotMatch, request.get_json()), _found(bot_id)
    hall, switchboard = arcade().hall, arcade().switchboard
    arcade().readiness.require(wanted.game)
    rival = None if wanted.rival is None else _found(wanted.rival)
    if rival == bot:
        raise InputError("a bot cannot play itself")
    if rival or wanted.rung:
        _kept(bot)
    else:
        _give_up_earlier_places(bot)
    with contextlib.ExitStack() as places:
        for each in filter(None, (bot, rival)):
            played = Format(split_spec(wanted.game)[0], wanted.kind)
            places.enter_context(switchboard.reserving(each.id, played, each.name))
        match = Match(hall.analysts.run(_setup, wanted, bot, rival, visitor()))
        table = hall.create(
            match, visitor(), asker=bot.id if request.authorization else ""
        )  # it has no cookie
        switchboard.seat(table)
    if wanted.kind == "solo":
        table.set_pace(visitor(), _FIRST_PACE)
    return {"id": table.id}


def retire_bots_of(keeper: str) -> None:
    for bot in arcade().clerk.read(stored.kept_by, keeper):
        _retire(bot)


def _retire(bot: Bot) -> None:
    hall = arcade().hall
    arcade().clerk.write(stored.renew, bot.id)  # so that it cannot come back meanwhile
    arcade().switchboard.retire(bot.id)
    hall.save()  # its forfeits are recorded while there is still a record to drop
    arcade().clerk.write(stored.remove, bot.id)
    hall.note_name(bot.id)


def _setup(wanted: BotMatch, bot: Bot, rival: Bot | None, asker: str) -> Setup:
    if wanted.kind == "solo":
        return setups.alone(bot, wanted.game)
    if rival:
        return setups.against_bot(bot, wanted.game, wanted.kind, rival)
    if wanted.rung:
        return setups.against_rung(bot, wanted.game, wanted.kind, wanted.rung)
    return setups.against_person(bot, wanted.game, wanted.kind, asker, practice=wanted.practice)


def _give_up_earlier_places(bot: Bot) -> None:
    """So that the games which one visitor has walked away from do not keep a bot busy."""
    for seat in arcade().switchboard.seats_of(bot.id):
        if not seat.match.setup.terms and seat.table.owner == visitor():
            seat.leave("unwatched")
        elif seat.table.seat_of(visitor()) is not None and not seat.match.setup.rated:
            seat.table.resign(visitor())


def _describe(bot: Bot) -> Json:
    switchboard = arcade().switchboard
    line, seats = switchboard.lines.get(bot.id), switchboard.seats_of(bot.id)
    return {
        "id": bot.id,
        "name": bot.name,
        "mine": bot.keeper == visitor(),
        "rated": setups.is_rated_against(bot, visitor()),
        "online": line is not None,
        "games": list(map(str, line.formats)) if line else [],
        "latency_ms": line and line.latency_ms,
        "busy": line is not None and len(seats) >= line.at_once,
        "matches": [
            {"id": seat.table.id, "game": seat.match.game.name, "names": seat.table.names} for seat in seats
        ],
    }


def _found(bot_id: str) -> Bot:
    for bot in arcade().clerk.read(stored.with_ids, [bot_id]) if bot_id.isprintable() else ():
        return bot
    raise NotFoundError("there is no such bot")


def _kept(bot: Bot) -> Bot:
    """Its keeper may give it orders, and so may whoever sends its token."""
    token = request.authorization and request.authorization.token
    if bot.keeper != visitor() and not (token and arcade().clerk.read(stored.holding, token) == bot):
        raise ForbiddenError("only this bot's keeper can do that")
    return bot
