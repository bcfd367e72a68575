"""Challenging a friend by link. Looking at an invitation changes nothing: only a POST takes its seat."""

from datetime import UTC, datetime, timedelta
from typing import Literal

from flask import Blueprint, request
from pydantic import Field

from ...agents.roster import roster
from ...engine.errors import InputError
from ...engine.game import Json
from ..arcade import arcade, visitor
from ..errors import ConflictError, ForbiddenError, NotFoundError
from ..live.hall import new_id
from ..matches.match import Match
from ..matches.pairing import Pairing
from ..matches.setup import Setup, Spec, person_seat, player_id
from ..store import invitations, players
from ..store.invitations import Invitation
from .catalogue import catalogue
from .links import full_url, qr_picture
from .messages import Message, parse
from .pages import check_game, render_page
from .previews import invitation_preview

invites = Blueprint("invites", __name__)

_LASTS = timedelta(hours=24)


class NewInvitation(Message):
    game: Spec
    kind: Literal["race", "duel"]
    rated: bool = False
    speed: int | None = Field(None, ge=1, le=100)


def pairing_at(game: str, kind: str, speed: int | None) -> Pairing:
    """A contest on a beat can be played at the speed of any of its rungs."""
    usual = Pairing(game, kind)
    if speed is None:
        return usual
    if _speed_of(usual) is None:
        raise InputError("only a contest on a steady beat has a speed")
    pairings = [Pairing(game, kind, n + 1) for n in range(len(roster(game).ladders[kind]))]
    by_speed = {_speed_of(pairing): pairing for pairing in pairings}
    if speed not in by_speed:
        raise InputError(f"this contest's speeds are {', '.join(map(str, by_speed))}")
    return by_speed[speed]


def start_match(invitation: Invitation, setup: Setup) -> None:
    """Unless somebody else was first. The match is named only once it is there to be joined."""
    clerk, match_id = arcade().clerk, None
    if clerk.write(invitations.claim, invitation.id):
        try:
            match_id = arcade().hall.create(Match(setup), invitation.host, new_id(), asker=visitor()).id
        finally:
            clerk.write(invitations.settle, invitation.id, match_id)


@invites.get("/invite/<invitation_id>")
def page(invitation_id: str) -> str | tuple[str, int]:
    try:
        invitation = _find(invitation_id)
    except NotFoundError:
        return render_page("invite", "Challenge closed · Qcade", invitation=None), 404
    shown, game = _describe(invitation), catalogue(invitation.game)
    contest = next(contest for contest in game["contests"] if contest["name"] == invitation.kind)
    title = f"{shown['host'] or 'A friend'} challenges you: {game['title']} {contest['title'].lower()}"
    preview = invitation_preview(title, contest["summary"], invitation.game)
    address = full_url(f"/invite/{invitation.id}")
    link = {"address": address, "qr": qr_picture(address)} if shown["yours"] else None
    return render_page("invite", f"{title} · Qcade", invitation.game, preview, invitation=shown, link=link)


@invites.post("/api/invitations")
def create() -> Json:
    wanted = parse(NewInvitation, request.get_json())
    arcade().readiness.require(check_game(wanted.game))
    speed = arcade().hall.analysts.run(lambda: _speed_of(pairing_at(wanted.game, wanted.kind, wanted.speed)))
    expiry = datetime.now(UTC) + _LASTS
    invitation = Invitation(new_id(), visitor(), wanted.game, wanted.kind, speed, wanted.rated, expiry)
    arcade().clerk.write(invitations.add, invitation)
    return _describe(invitation)


@invites.get("/api/invitations")
def waiting() -> Json:
    return {"invitations": list(map(_describe, arcade().clerk.read(invitations.open_links, visitor())))}


@invites.get("/api/invitations/<invitation_id>")
def state(invitation_id: str) -> Json:
    return _describe(_find(invitation_id))


@invites.post("/api/invitations/<invitation_id>/accept")
def accept(invitation_id: str) -> Json:
    parse(Message, request.get_json())
    invitation = _find(invitation_id)
    if invitation.host == visitor():
        raise ConflictError("this is your own challenge, so send its link to a friend")
    arcade().readiness.require(invitation.game)
    pairing = arcade().hall.analysts.run(pairing_at, invitation.game, invitation.kind, invitation.speed)
    seats = person_seat(invitation.host), person_seat(visitor())
    start_match(invitation, pairing.setup(*seats, rated=invitation.rated))
    return state(invitation_id)


@invites.post("/api/invitations/<invitation_id>/cancel")
def cancel(invitation_id: str) -> Json:
    parse(Message, request.get_json())
    if _find(invitation_id).host != visitor():
        raise ForbiddenError("only whoever made a challenge can cancel it")
    arcade().clerk.write(invitations.withdraw, invitation_id)
    return {}


def _speed_of(pairing: Pairing) -> int | None:
    beat = pairing.game.beat(pairing.game.new_state(0))
    return round(1000 / beat.tick) if beat else None


def _find(invitation_id: str) -> Invitation:
    found = arcade().clerk.read(invitations.find, invitation_id) if invitation_id.isalnum() else None
    if found is None or found.rematch_of:
        raise NotFoundError("this challenge was cancelled or has expired")
    return found


def _describe(invitation: Invitation) -> Json:
    host = player_id(invitation.host)
    return {key: getattr(invitation, key) for key in ("id", "game", "kind", "speed", "rated")} | {
        "host": arcade().clerk.read(players.names, [host]).get(host),
        "yours": invitation.host == visitor(),
        "match": invitation.match_id,
    }
