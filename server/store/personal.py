"""Everything that the database holds about a visitor, besides their matches."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection

from ..matches.setup import player_id
from . import booth, bots, challenge_holdings, invitations, players


class Holding(NamedTuple):
    """One kind of data. Both functions are given the visitor's id."""

    name: str
    export: Callable[[Connection, str], object]
    """Bounded, fit for JSON, and with no secret in it."""
    erase: Callable[[Connection, str], None]
    """Runs before the visitor's matches are deleted, in the same transaction."""


def _nickname(connection: Connection, visitor: str) -> str | None:
    return players.names(connection, [player_id(visitor)]).get(player_id(visitor))


HOLDINGS = [
    Holding("bots", bots.export, bots.erase),
    Holding("booth", booth.export, booth.erase),
    Holding("challenges", challenge_holdings.export, challenge_holdings.erase),
    Holding(
        "nickname", _nickname, lambda connection, visitor: players.forget(connection, player_id(visitor))
    ),
    Holding("invitations", invitations.export, invitations.erase),
]
