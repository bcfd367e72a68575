"""A rematch between two people: an invitation that only the other of them can accept."""

import contextlib
from datetime import UTC, datetime, timedelta

from flask import Blueprint, request
from sqlalchemy.exc import IntegrityError

from ...engine.game import Json
from ..arcade import arcade, visitor
from ..errors import ConflictError, ForbiddenError
from ..live.hall import new_id
from ..live.table import Table
from ..matches.setup import fresh_seed
from ..store import invitations
from ..store.invitations import Invitation
from .access import open_table
from .invitations import start_match
from .messages import Message, parse

rematches = Blueprint("rematches", __name__, url_prefix="/api/matches/<match_id>/rematch")

_LASTS = timedelta(minutes=10)


class Consent(Message):
    wanted: bool


@rematches.get("")
def state(match_id: str) -> Json:
    table = open_table(match_id)
    offer = _offer_at(table)
    return {"offered_by": offer and table.seat_of(offer.host), "match": offer and offer.match_id}


@rematches.post("")
def answer(match_id: str) -> Json:
    """Wanting one offers or accepts it. Not wanting one withdraws or declines it."""
    consent, table = parse(Consent, request.get_json()), open_table(match_id)
    if table.seat_of(visitor()) is None:
        raise ForbiddenError("you hold no seat in this match")
    if not (table.attendance.is_between_people and table.match.result):
        raise ConflictError("a rematch is offered after a match between two people")
    if consent.wanted:
        _agree(table)
    elif offer := _offer_at(table):
        arcade().clerk.write(invitations.withdraw, offer.id)
    return state(match_id)


def _offer_at(table: Table) -> Invitation | None:
    return arcade().clerk.read(invitations.find_rematch, table.id)


def _agree(table: Table) -> None:
    setup, game, expiry = table.match.setup, table.match.game.name, datetime.now(UTC) + _LASTS
    own = Invitation(new_id(), visitor(), game, setup.kind, None, setup.rated, expiry, rematch_of=table.id)
    with contextlib.suppress(IntegrityError):  # a match has room for one offer
        arcade().clerk.write(invitations.add, own)
    if (offer := _offer_at(table)) and offer.host != visitor():
        start_match(offer, setup.model_copy(update={"seats": setup.seats[::-1], "seed": fresh_seed()}))
