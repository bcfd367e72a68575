"""Class links: a teacher's challenge, for whoever has its link."""

import time
from datetime import timedelta

from gevent.lock import Semaphore
from sqlalchemy import Connection

from ..errors import ConflictError, ForbiddenError, NotFoundError
from ..live.hall import new_id
from ..matches.pairing import Pairing
from ..matches.setup import Setup, person_seat, player_id
from ..players.names import name_key
from ..store import challenges
from ..store.challenges import Challenge, Entrant
from .formats import FORMATS
from .roll import Roll, read_roll
from .steward import Steward

MOST_STUDENTS = 300
MOST_OPEN = 20
_FRESH_SECONDS = 1.0


def class_setup(game: str, kind: str, rung: int | None) -> Setup:
    """The opponent's own dice are part of it, so everybody meets the same one. Call it on a thread."""
    if kind == "solo":
        return FORMATS[game].setup()
    pairing = Pairing(game, kind, rung)
    return pairing.setup(person_seat(""), pairing.ladder_seat(), rated=False)


class Classes:
    def __init__(self, steward: Steward) -> None:
        self._steward, self._clerk = steward, steward.clerk
        self._rolls: dict[str, tuple[float, Roll]] = {}
        self._reading = Semaphore()

    def create(self, teacher: str, title: str, game: str, setup: Setup, tries: int, minutes: int) -> str:
        latest = self._clerk.read(challenges.taught_by, teacher, MOST_OPEN)
        if sum(self._steward.is_open(each) for each, _ in latest) >= MOST_OPEN:
            raise ConflictError(f"you have {MOST_OPEN} classes open; close one first")
        closes_at = self._steward.now() + timedelta(minutes=minutes)
        made = Challenge(new_id(), game, setup, tries, closes_at, teacher=teacher, title=title)
        self._clerk.write(challenges.add, made)
        return made.id

    def find(self, class_id: str) -> Challenge:
        found = self._clerk.read(challenges.find, class_id) if class_id.isalnum() else None
        if found is None or found.teacher is None:
            raise NotFoundError("there is no class at this link")
        return found

    def taught(self, class_id: str, visitor: str) -> Challenge:
        if (found := self.find(class_id)).teacher != visitor:
            raise ForbiddenError("only the browser that made this class can do that")
        return found

    def roll(self, class_id: str) -> Roll:
        """However many ask, a class is read from the database once a second."""
        with self._reading:
            now = time.monotonic()
            self._rolls = {key: kept for key, kept in self._rolls.items() if now < kept[0]}
            if class_id in self._rolls:
                return self._rolls[class_id][1]
            roll = self.fresh_roll(self.find(class_id))
            self._rolls[class_id] = time.monotonic() + _FRESH_SECONDS, roll
            return roll

    def fresh_roll(self, challenge: Challenge) -> Roll:
        return self._clerk.read(read_roll, challenge, self._steward.is_open(challenge))

    def forget(self, class_id: str) -> None:
        """So that whoever changed something sees it at once."""
        with self._reading:
            self._rolls.pop(class_id, None)

    def join(self, class_id: str, visitor: str, name: str) -> None:
        self._steward.require_open(self.find(class_id))
        self._clerk.write(_admit, Entrant(class_id, player_id(visitor), new_id(), name))
        self.forget(class_id)

    def start_try(self, class_id: str, visitor: str) -> str:
        challenge = self.find(class_id)
        entrant = self._clerk.read(challenges.entrant, class_id, player_id(visitor))
        if entrant is None or entrant.removed:
            raise ForbiddenError("the teacher has removed your entry" if entrant else "give your name first")
        return self._steward.start_try(challenge, visitor)

    def set_removed(self, class_id: str, visitor: str, entrant_id: str, removed: bool) -> None:
        self.taught(class_id, visitor)
        if not self._clerk.write(challenges.set_removed, class_id, entrant_id, removed):
            raise NotFoundError("there is no such entry in this class")
        self.forget(class_id)

    def close(self, class_id: str, visitor: str) -> None:
        if self._steward.is_open(self.taught(class_id, visitor)):
            self._clerk.write(challenges.amend, class_id, closes_at=self._steward.now())
            self._steward.stop_overdue()
            self._steward.hall.save()
            self.forget(class_id)


def _admit(connection: Connection, newcomer: Entrant) -> None:
    """Joining twice changes nothing. Removed entries free their names and their places."""
    everybody = challenges.entrants_of(connection, newcomer.challenge)
    if any(entrant.player == newcomer.player for entrant in everybody):
        return
    names = [name_key(entrant.name) for entrant in everybody if not entrant.removed]
    if len(names) >= MOST_STUDENTS or len(everybody) >= 2 * MOST_STUDENTS:
        raise ConflictError(f"this class is full: it takes {MOST_STUDENTS} students")
    if name_key(newcomer.name) in names:
        raise ConflictError("somebody in this class has that name; add an initial to yours")
    challenges.enter(connection, newcomer)
