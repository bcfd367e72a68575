"""Boards that step to a beat. A person's browser keeps the beat, and agents step when the person does.

A person's board therefore never moves unseen: no turn is lost to a slow line, and a dead one does no harm.
In a strict match that holds only while the browser keeps up with its `Tempo`.
"""

from collections import deque
from typing import NamedTuple

from ...engine.timing import Beat
from ..errors import ConflictError
from ..matches.match import Entry, Match, Place
from .tempo import ALONE, TOGETHER, Tempo

AHEAD_MS, STRICT_AHEAD_MS = 2000, 1000
"""How far steps may run ahead of the match's clock."""
SILENCE_MS = 1500
"""A person whose step is this overdue has gone."""
_SETTLING_MS = 5000  # after a pause, a browser may begin a rest again
_STALL_MS = 150  # after the table should have been woken: it was the server that was slow
_LOOK_MS = 250  # how often a person is checked for lateness
_MOST_WAITING = 64


class _Offer(NamedTuple):
    due: int
    action: int | None
    """None where the person was too late."""


class Metronome:
    def __init__(self, match: Match, *, is_strict: bool) -> None:
        self._match, self._is_strict = match, is_strict
        self._offers: list[deque[_Offer]] = [deque() for _ in match.setup.seats]
        self._people = list(match.holders.values())
        self._leg = -1
        self._heard_at = self._heard_due = 0  # the clock and the board's time at the last step of a person
        self.resume(match.tick)

    def resume(self, clock: int) -> None:
        """Take up the beat from here, as play begins or goes on."""
        due = min((self._beat(number).due for number in self._boards_in_play()), default=0)
        awaited = self._awaited_due()
        is_same_leg, self._leg = self._leg == self._match.active, self._match.active
        self._heard_due = self.board_time(clock) if is_same_leg and awaited is not None else due - 1
        self._heard_at, self._settled_at = clock, clock + _SETTLING_MS
        moving = [seat for seat in self._people if self._match.place_to_move(seat)]
        self._clock_at_zero = {seat: clock - self._due_of(seat) for seat in moving}
        self._tempos: dict[int, Tempo] = {}
        is_together = len(moving) > len(self._boards_in_play())
        for seat in moving if self._is_strict else ():
            self._offers[seat].clear()  # its browser begins again from the board as it stands
            beat = self._beat(self._place_of(seat).board)
            self._tempos[seat] = Tempo(TOGETHER if is_together else ALONE, clock, beat)

    def board_time(self, clock: int) -> int:
        """It runs with the clock, but waits for a person's step."""
        now, awaited = self._heard_due + clock - self._heard_at, self._awaited_due()
        return now if awaited is None else min(now, max(awaited - 1, self._heard_due))

    def time_left(self, clock: int) -> tuple[int, int] | None:
        """What is left of a timed board, and of how much."""
        limit = self._beat(self._match.active).limit
        return None if limit is None else (limit - min(max(self.board_time(clock), 0), limit), limit)

    def keep_time(self, clock: int, elapsed: int, overslept: int) -> list[int]:
        """Step whatever is due. Returns the seats whose people have fallen silent."""
        self.play(clock)
        if self._is_strict:
            stalled = overslept if overslept > _STALL_MS else 0
            waiting = sum(map(len, self._offers))
            silent = [seat for seat in self._tempos if not self._keeps_tempo(seat, clock, elapsed, stalled)]
            if not silent and sum(map(len, self._offers)) > waiting:
                self.play(clock)
            return silent
        now = self._heard_due + clock - self._heard_at
        return [
            seat
            for seat in self._people
            if clock > self._settled_at and self.awaits(seat) and now > self._due_of(seat) + SILENCE_MS
        ]

    def quiet_ms(self, clock: int) -> int:
        """How long it can do without `keep_time`. Until a person is very late, only their step matters."""
        if len(self._people) != 1 or self._offers[self._people[0]]:
            return 0
        awaited = self._awaited_due()
        alone = [
            self._beat(place.board).due
            for seat, offers in enumerate(self._offers)
            if offers and (place := self._match.place_to_move(seat))
        ]
        now = self._heard_due + clock - self._heard_at
        return min([_LOOK_MS, *(due - now for due in alone if awaited is None or due < awaited)])

    def has_offer(self, seat: int) -> bool:
        return bool(self._offers[seat])

    def awaits(self, seat: int) -> bool:
        return not self._offers[seat] and self._match.place_to_move(seat) is not None

    def take_step(self, clock: int, seat: int, board: int, due: int, action: int) -> None:
        """A person's step. One that a rest or the end has overtaken on its way here is dropped."""
        place, offers = self._match.place_to_move(seat), self._offers[seat]
        if place is None or place.board != board:
            return
        if tempo := self._tempos.get(seat):
            tempo.hear(clock)
            if due <= tempo.covered:
                tempo.wish(due, action, self._last_action(place))
                return
        if due < self._beat(board).due:
            return
        ahead = due - (clock - self._clock_at_zero[seat])
        if ahead > (STRICT_AHEAD_MS if tempo else AHEAD_MS) or len(offers) >= _MOST_WAITING:
            raise ConflictError("that step is ahead of the clock")
        if not offers:
            if due != self._beat(board).due:
                raise ConflictError("that step skips a beat")
            if not self._is_astray(seat):
                self._match.boards[board].check(place.player, action)
        offers.append(_Offer(due, action))
        self.play(clock)

    def take_agents_move(self, clock: int, seat: int, action: int) -> None:
        """It stays out of the match, and so out of sight, until its beat comes."""
        if self._match.place_to_move(seat):
            self._offers[seat].append(_Offer(self._due_of(seat), action))
            self.play(clock)

    def play(self, clock: int) -> None:
        """Step every board whose time has come and whose players have all chosen."""
        while clock >= self._match.opens_at and (board := self._ready_board(clock)) is not None:
            self._step(board, clock)

    def _ready_board(self, clock: int) -> int | None:
        for seat, offers in enumerate(self._offers):
            if offers and (place := self._match.place_to_move(seat)) and self._is_ready(place.board, clock):
                return place.board
        return None

    def _keeps_tempo(self, seat: int, clock: int, elapsed: int, stalled: int) -> bool:
        if not self._match.place_to_move(seat):
            return True
        tempo, due, offers = self._tempos[seat], self._due_of(seat), self._offers[seat]
        waits_for_machine = offers and len(self._people) == 1 and clock > tempo.falls_at(due)
        if waits_for_machine or stalled:
            tempo.excuse(elapsed if waits_for_machine else stalled)
            return True
        tempo.wear_off(elapsed)
        if not offers and tempo.is_silent(clock, due):
            return False
        if not offers and tempo.is_late(clock, due):
            tempo.cover(due)
            offers.append(_Offer(due, None))
        return True

    def _is_astray(self, seat: int) -> bool:
        """Whether a step was made for this person, so that their browser may have the board wrong."""
        return seat in self._tempos and self._tempos[seat].covered >= 0

    def _is_ready(self, board: int, clock: int) -> bool:
        seats = self._seats_to_move(board)
        if not all(self._offers[seat] for seat in seats):
            return False
        if not any(seat in self._people for seat in seats):
            return self._beat(board).due <= self.board_time(clock)
        return all(map(self._has_sound_offer, seats))

    def _has_sound_offer(self, seat: int) -> bool:
        """Steps that waited behind an agent's thinking could not be checked as they came."""
        offers, place = self._offers[seat], self._match.place_to_move(seat)
        while offers and place:
            is_playable = self._is_astray(seat) or offers[0].action in self._legal_actions(place)
            if offers[0].due == self._due_of(seat) and is_playable:
                return True
            offers.popleft()
        return False

    def _step(self, board: int, clock: int) -> None:
        match, due = self._match, self._beat(board).due
        for seat in self._seats_to_move(board):
            if place := match.place_to_move(seat):  # the log may have filled up
                match.record(Entry(clock, *place, self._take_offer(seat, place, clock)))
            if seat in self._people:
                self._heard_at, self._heard_due = clock, min(due, self._awaited_due() or due)
        if match.active != self._leg:
            for offers in self._offers:
                offers.clear()
            self.resume(match.opens_at)

    def _take_offer(self, seat: int, place: Place, clock: int) -> int:
        due, action = self._offers[seat].popleft()
        if action is not None and not self._is_astray(seat):
            return action
        if action is not None:
            self._tempos[seat].wish(due, action, self._last_action(place))
        wished = self._tempos[seat].choose(due, self._legal_actions(place))
        return self._match.fallback(place, clock) if wished is None else wished

    def _legal_actions(self, place: Place) -> list[int]:
        return self._match.boards[place.board].legal_actions(place.player)

    def _last_action(self, place: Place) -> int | None:
        steps = reversed(self._match.boards[place.board].steps)
        return next((action for player, action in steps if player == place.player), None)

    def _boards_in_play(self) -> list[int]:
        places = map(self._match.place_to_move, range(len(self._offers)))
        return sorted({place.board for place in places if place})

    def _seats_to_move(self, board: int) -> list[int]:
        return [self._match.seat_at(board, player) for player in self._match.boards[board].turn]

    def _awaited_due(self) -> int | None:
        dues = (self._due_of(seat) for seat in self._people if self._match.place_to_move(seat))
        return min(dues, default=None)

    def _place_of(self, seat: int) -> Place:
        place = self._match.place_to_move(seat)
        assert place is not None
        return place

    def _due_of(self, seat: int) -> int:
        return self._beat(self._place_of(seat).board).due

    def _beat(self, board: int) -> Beat:
        beat = self._match.boards[board].beat
        assert beat is not None
        return beat
