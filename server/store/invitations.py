"""Invitations to a contest: by link, or to a rematch."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select, update

from ..errors import ConflictError
from .schema import invitations

MOST_OPEN = 5
_CLAIM_LASTS = timedelta(seconds=30)  # in case a server stops between a claim and its match
_SWEPT_AT_ONCE = 20
_MOST_LISTED = 1000


@dataclass(frozen=True)
class Invitation:
    id: str
    host: str
    game: str
    kind: str
    speed: int | None
    rated: bool
    expires_at: datetime
    rematch_of: str | None = None
    match_id: str | None = None
    claimed_at: datetime | None = None


def add(connection: Connection, invitation: Invitation) -> None:
    _sweep(connection)
    if invitation.rematch_of:
        connection.execute(delete(invitations).where(_is_rematch_of(invitation.rematch_of), _has_expired()))
    elif (connection.scalar(select(func.count()).where(_is_open_link_of(invitation.host))) or 0) >= MOST_OPEN:
        raise ConflictError(f"you have {MOST_OPEN} challenges waiting already, so cancel one first")
    connection.execute(insert(invitations), asdict(invitation))


def find(connection: Connection, invitation_id: str) -> Invitation | None:
    """One that was accepted never expires, so its link goes on leading to the match."""
    return next(iter(_select(connection, (invitations.c.id == invitation_id) & ~_has_expired())), None)


def find_rematch(connection: Connection, match_id: str) -> Invitation | None:
    return next(iter(_select(connection, _is_rematch_of(match_id) & ~_has_expired())), None)


def open_links(connection: Connection, host: str) -> list[Invitation]:
    return _select(connection, _is_open_link_of(host))


def claim(connection: Connection, invitation_id: str) -> bool:
    """Take the seat. Of any number who try at once, on any server, one succeeds."""
    taking = update(invitations).where(_is_free(invitation_id), ~_has_expired())
    return bool(connection.execute(taking, {"claimed_at": datetime.now(UTC)}).rowcount)


def settle(connection: Connection, invitation_id: str, match_id: str | None) -> None:
    """End a claim with its match, or with none, which frees the seat."""
    settling = update(invitations).where(invitations.c.id == invitation_id)
    connection.execute(settling, {"match_id": match_id, "claimed_at": None})


def withdraw(connection: Connection, invitation_id: str) -> None:
    if not connection.execute(delete(invitations).where(_is_free(invitation_id))).rowcount:
        raise ConflictError("it has just been accepted")


def export(connection: Connection, visitor: str) -> list[dict[str, object]]:
    shown = "game", "kind", "speed", "rated", "rematch_of", "match_id"
    theirs = _select(connection, invitations.c.host == visitor)
    return [{key: getattr(each, key) for key in shown} for each in theirs]


def erase(connection: Connection, visitor: str) -> None:
    connection.execute(delete(invitations).where(invitations.c.host == visitor))


def _select(connection: Connection, condition: ColumnElement[bool]) -> list[Invitation]:
    newest = select(invitations).where(condition).order_by(invitations.c.expires_at.desc())
    return [Invitation(**row) for row in connection.execute(newest.limit(_MOST_LISTED)).mappings()]


def _sweep(connection: Connection) -> None:
    expired = connection.scalars(select(invitations.c.id).where(_has_expired()).limit(_SWEPT_AT_ONCE)).all()
    connection.execute(delete(invitations).where(invitations.c.id.in_(expired)))


def _has_expired() -> ColumnElement[bool]:
    return invitations.c.match_id.is_(None) & (invitations.c.expires_at <= datetime.now(UTC))


def _is_free(invitation_id: str) -> ColumnElement[bool]:
    claimed_at = invitations.c.claimed_at
    is_unclaimed = or_(claimed_at.is_(None), claimed_at < datetime.now(UTC) - _CLAIM_LASTS)
    return (invitations.c.id == invitation_id) & invitations.c.match_id.is_(None) & is_unclaimed


def _is_rematch_of(match_id: str) -> ColumnElement[bool]:
    return invitations.c.rematch_of == match_id


def _is_open_link_of(host: str) -> ColumnElement[bool]:
    is_link = invitations.c.rematch_of.is_(None) & invitations.c.match_id.is_(None)
    return (invitations.c.host == host) & is_link & ~_has_expired()
