"""Which matches a visitor may open. Every route and event that is given a match's id comes through here."""

from weakref import WeakKeyDictionary

from sqlalchemy import Connection

from ..arcade import arcade, visitor
from ..challenges.steward import stop
from ..errors import DatabaseDownError, ForbiddenError
from ..live.table import Table
from ..matches.setup import Setup
from ..store import challenges
from ..store.challenges import Challenge, Entrant

_LAST_READ: WeakKeyDictionary[Table, tuple[Challenge | None, Entrant | None]] = WeakKeyDictionary()
"""So that a try can be joined again in an outage."""


def open_table(match_id: str, *, to_study: bool = False, to_keep: bool = False) -> Table:
    """`to_study` is for whatever leads to an agent's advice, and `to_keep` for a file to take away."""
    table = arcade().hall.table(match_id)
    if table.match.setup.challenge is not None:
        _apply_challenge(table, to_study, to_keep)
    arcade().hall.scribe.wait_to_show(table)
    return table


def _apply_challenge(table: Table, to_study: bool, to_keep: bool) -> None:
    try:
        _LAST_READ[table] = arcade().clerk.read(_challenge_of, table.match.setup)
    except DatabaseDownError:
        if table not in _LAST_READ:
            raise
    challenge, entrant = _LAST_READ[table]
    if challenge and arcade().steward.is_open(challenge):
        _keep_sealed(table, challenge, to_study, to_keep)
    else:  # it has closed, or its teacher has erased it
        stop(table)
        table.match.is_sealed = False
    if challenge is None or challenge.teacher:  # a student is never shown by their nickname
        table.names[0] = entrant.name if entrant and not entrant.removed else table.match.setup.seats[0].name


def _challenge_of(connection: Connection, setup: Setup) -> tuple[Challenge | None, Entrant | None]:
    challenge_id, player = str(setup.challenge), str(setup.players[0])
    return challenges.find(connection, challenge_id), challenges.entrant(connection, challenge_id, player)


def _keep_sealed(table: Table, challenge: Challenge, to_study: bool, to_keep: bool) -> None:
    """A replay shows what a seed holds, so while others may play it, only its player and teacher see it."""
    is_theirs = table.seat_of(visitor()) is not None
    until = "its class closes" if challenge.teacher else "the day ends at midnight, UTC"
    if not is_theirs and visitor() != challenge.teacher:
        raise ForbiddenError(f"this match is part of a challenge, so it stays hidden until {until}")
    if to_keep:
        raise ForbiddenError(f"this match is part of a challenge, so it cannot be downloaded until {until}")
    if to_study and is_theirs and not table.match.result:
        raise ForbiddenError("a try has no hints; you can study it once it ends")
