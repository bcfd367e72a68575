"""Removing a visitor from the store, and from the tables of every instance."""

from typing import TYPE_CHECKING

from ..errors import DatabaseDownError
from ..matches.setup import player_id
from ..store import erasure
from . import forfeits
from .clerk import Clerk

if TYPE_CHECKING:
    from .hall import Hall


class Leaving:
    def __init__(self, hall: "Hall", clerk: Clerk) -> None:
        self._hall, self._clerk = hall, clerk
        hall.company.errands |= {"resign": self._resign, "vacate": self._vacate}

    def erase(self, visitor: str) -> None:
        """Their contests are lost first."""
        hall = self._hall
        hall.require_open()
        hall.scribe.restore()
        for match_id in self._clerk.read(erasure.running, player_id(visitor)):
            forfeits.take_up(match_id, hall.table)
        hall.company.everywhere("resign", player_id(visitor), insist=True)
        self._clerk.write(erasure.erase, visitor)
        hall.company.everywhere("vacate", visitor)

    def _resign(self, player: str) -> None:
        self._hall.require_open()
        forfeits.resign(player, self._hall.tables)
        if not self._hall.save():
            raise DatabaseDownError

    def _vacate(self, visitor: str) -> None:
        hall = self._hall
        theirs = [t for t in hall.tables if t.owner == visitor or t.seat_of(visitor) is not None]
        for table in theirs:
            if setup := erasure.without(table.match.setup, visitor):
                table.match.take_setup(setup)
                table.owner = erasure.NOBODY if table.owner == visitor else table.owner
                hall.scribe.note_setup(table)
            else:
                hall.put_away(table.id)
        for table in theirs:
            hall.name_seats(table)
