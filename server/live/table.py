"""A match at its table: whether its clock runs, and who may do what. It does no I/O."""

from collections.abc import Sequence
from typing import Literal

from ...engine.errors import InputError
from ...engine.game import Json
from ...engine.timing import Key
from ..errors import ConflictError, ForbiddenError
from ..matches.match import Entry, Match, Place
from .attendance import COUNT_IN_MS, Attendance
from .keyboard import Keyboard
from .machines import Machines
from .metronome import Metronome
from .pacer import Pacer
from .thinking import Thought
from .viewers import Viewer, Viewers

AWAY_LIMIT_MS = 60_000
_IN_FLIGHT_MS = 1000  # after one person pauses, what the other had already played still counts
_LONGEST_NAP_MS = 500

Phase = Literal["countdown", "playing", "paused", "over"]


class Table:
    def __init__(self, match_id: str, match: Match, owner: str, now: int) -> None:
        self.id = match_id
        self.match = match
        self.owner = owner
        self.names = [seat.name for seat in match.setup.seats]
        """The hall puts nicknames here. No setup holds one, so that it can be changed or erased."""
        self.viewers = Viewers(match)
        self.remarks: dict[int, Json] = {}
        """The commentator's latest on each machine's seat, and the board and step that it last took up."""
        self.remarked_on: dict[int, tuple[int, int]] = {}
        self._is_watch = match.setup.kind == "watch"
        self.pacer = Pacer(match)
        self.clock = match.tick
        self.attendance = Attendance(match, AWAY_LIMIT_MS)
        self._now = self._wakes_at = now
        people = match.holders.values()
        timing, is_strict = match.game.timing, self.attendance.is_strict
        self._keyboards = {n: Keyboard(match, timing, n, is_strict=is_strict) for n in people if timing}
        keeps_beat = match.boards[0].beat and not self._is_watch
        self.metronome = Metronome(match, is_strict=is_strict) if keeps_beat else None
        self.machines = Machines(match, self.pacer, self.metronome)
        self._runs_by_itself = bool(self._keyboards or self.metronome)
        self._waits_for_people = bool(match.setup.terms) or self._runs_by_itself
        self._was_playing, self._played_at = False, now - _IN_FLIGHT_MS

    @property
    def is_over(self) -> bool:
        return self.match.result is not None or self.match.setup.imported

    @property
    def phase(self) -> Phase:
        if self.is_over:
            return "over"
        if self._person_is_away or (self._is_watch and not (self.viewers and self.pacer.pace != 0)):
            return "paused"
        return "countdown" if self.clock < self.match.opens_at or self.attendance.count_in_ms else "playing"

    @property
    def countdown_ms(self) -> int:
        """Until a leg opens, or until two people are counted back in."""
        return max(self.match.opens_at - self.clock, 0) + self.attendance.count_in_ms

    @property
    def is_hurried(self) -> bool:
        """Whether its agents are being run faster than anybody can follow."""
        is_fast = self._is_watch and not self.pacer.can_be_followed
        return is_fast and not any(seat.bot for seat in self.match.setup.seats)

    def waiting_timer(self, viewer: int | None) -> Json:
        """A contest's countdown. In a pause, how long this viewer may stay away, or else whoever is."""
        if self.phase == "countdown":
            return {"ms": self.countdown_ms, "of": max(self.countdown_ms, COUNT_IN_MS)}
        absent = self.viewers.absent_seats
        absent = [viewer] if viewer is not None and viewer in absent else absent
        return {"ms": min(map(self.attendance.time_left, absent)), "of": self.attendance.longest_ms}

    def attendance_for(self, viewer: int | None) -> Json:
        attendance = self.attendance
        allowance = attendance.allowances[viewer] if attendance.is_strict and viewer is not None else None
        return {"absent": self.viewers.absent_seats, "begun": attendance.has_begun, "allowance": allowance}

    @property
    def is_idle(self) -> bool:
        """Whether nothing will happen until somebody comes."""
        if self.viewers or self.machines.thinking:
            return False
        return self.match.setup.terms is None or self.is_over  # else a forfeit is on its way

    def join(self, connection: str, visitor: str) -> None:
        seat, attendance = self.seat_of(visitor), self.attendance
        # Coming back without a pause wipes out a slow browser's arrears, so it costs as much as one.
        has_a_price = seat in self._keyboards and attendance.is_strict and self.phase == "playing"
        if seat in self._keyboards and (not has_a_price or attendance.charge(seat)):
            self._keyboards[seat].resume(self.clock)
        # A real-time solo game waits for its person's first key, and two people each say that they are there.
        waits = attendance.is_between_people or (self._runs_by_itself and not self.match.setup.terms)
        self.viewers[connection] = Viewer(visitor, away=waits)

    def seat_of(self, visitor: str | None) -> int | None:
        return self.match.holders.get(visitor or "")

    def pass_time(self, now: int) -> None:
        """Run the clocks up to `now`, in milliseconds. Call it before anything else that happens at `now`."""
        elapsed, overslept, self._now = now - self._now, now - max(self._now, self._wakes_at), now
        phase = self.phase
        if self.metronome and phase == "playing" and not self._was_playing:
            self.metronome.resume(self.clock)
        self._was_playing = phase == "playing"
        self._played_at = now if self._was_playing else self._played_at
        if phase == "paused" and self._person_is_away:
            for keyboard in self._keyboards.values():
                keyboard.resume(self.clock)
            if self.match.setup.terms:
                self._wait_for_the_absent(elapsed)
        elif phase in ("countdown", "playing"):
            elapsed = self.attendance.attend(self.clock, elapsed)
            self.clock += elapsed
            self.match.enforce_clock(self.clock)
            for seat in range(len(self.match.boards)):
                if seat in self._keyboards:
                    self._keyboards[seat].pass_time(self.clock)
                elif seat not in self.machines.thinking:
                    self.match.deliver_garbage(seat, self.clock)
            if self.metronome and phase == "playing":
                self.viewers.send_away(self.metronome.keep_time(self.clock, elapsed, overslept))
            self.pacer.pass_time(self.clock, elapsed)

    def nap(self) -> int:
        """When time must next be passed, if nothing else happens first. What needs no precision can wait."""
        match, phase, waits = self.match, self.phase, [_LONGEST_NAP_MS]
        if phase == "countdown":
            waits.append(self.countdown_ms)
        elif phase == "playing" and self.metronome:
            waits.append(self.metronome.quiet_ms(self.clock))
        elif phase == "playing" and self._is_watch:
            waits.append(self.pacer.quiet_ms(self.clock, _LONGEST_NAP_MS))
        elif phase == "playing" and match.setup.terms:
            seats = range(len(match.setup.seats))
            moments = [match.ends_at, *map(match.deadline, seats), *self.machines.next_moves_at()]
            waits += [moment - self.clock for moment in moments if moment is not None]
            waits += [0 for seat in seats if match.garbage_due(seat, self.clock)]
        self._wakes_at = self._now + min(waits)
        return self._wakes_at

    def skip_to(self, now: int) -> None:
        """Let time go by without running any clock."""
        self._now = now

    def move(self, visitor: str | None, board: int, version: int, action: int) -> None:
        place = self._place_to_play(visitor, board)
        self._check_input("a move")
        if version != self.match.boards[board].version:
            raise ConflictError("the board has changed since that move was chosen")
        self.match.record(Entry(self.clock, *place, action))

    def press_keys(
        self, visitor: str | None, board: int, moves: int, received: int, keys: Sequence[Key]
    ) -> None:
        self._place_to_play(visitor, board)
        self._check_input("keys")
        self._keyboards[board].play(self.clock, moves, received, keys)

    def step(self, visitor: str | None, board: int, due: int, action: int) -> None:
        """A pause does not refuse a step, since its person has already seen it made."""
        seat = self._held_seat(visitor)
        self._check_input("steps")
        is_opening = self.clock < self.match.opens_at and board >= self.match.active
        if is_opening and self.phase != "over":
            raise ConflictError("the match is about to start")
        if self.metronome:
            self.metronome.take_step(self.clock, seat, board, due, action)

    def undo(self, visitor: str | None) -> None:
        self.match.record_for(self._held_seat(visitor), self.clock, "undo")
        for keyboard in self._keyboards.values():
            keyboard.resume(self.clock)

    def resign(self, visitor: str | None) -> None:
        self.concede(self._held_seat(visitor))

    def concede(self, seat: int) -> None:
        """Nobody loses a match between two people that has not begun."""
        self.match.record_for(seat, self.clock, "resign" if self.attendance.has_begun else "void")

    def note_hint(self, visitor: str | None) -> None:
        seat = self.seat_of(visitor)
        if seat is not None and not (self.match.result or self.match.assisted):
            self.match.record_for(seat, self.clock, "hint")

    def set_pace(self, visitor: str | None, pace: float | None) -> None:
        self._check_directs(visitor)
        self.pacer.set_pace(pace)

    def advance(self, visitor: str | None) -> None:
        self._check_directs(visitor)
        self.pacer.advance()

    def start_thought(self, seat: int) -> Thought | None:
        """The work that this seat's agent is due to do now, if any. Hand its outcome to `finish_thought`."""
        is_playing, is_watched = self.phase == "playing", bool(self.viewers)
        return self.machines.start(seat, self.clock, is_playing=is_playing, is_watched=is_watched)

    def finish_thought(self, seat: int, thought: Thought, actions: list[int] | None) -> None:
        """Play the agent's actions; None means that it failed, which ends this match and no other."""
        self.machines.finish(seat, self.clock, thought, actions)

    def _wait_for_the_absent(self, elapsed: int) -> None:
        self.attendance.wait(self.viewers.absent_seats, self.clock, elapsed)
        if ruling := self.attendance.ruling():
            self.match.record_for(ruling[0], self.clock, ruling[1])
        elif self.attendance.readiness_has_lapsed:
            self.viewers.send_away([0, 1])

    @property
    def _person_is_away(self) -> bool:
        return self._waits_for_people and bool(self.viewers.absent_seats)

    def _check_input(self, sent: str) -> None:
        taken = "steps" if self.metronome else "keys" if self._keyboards else "a move"
        if sent != taken:
            raise InputError(f"this game does not take {sent}, so send {taken}")

    def _place_to_play(self, visitor: str | None, board: int) -> Place:
        seat = self._held_seat(visitor)
        place = self.match.place_to_move(seat)
        has_just_paused = self.phase == "paused" and self._now - self._played_at < _IN_FLIGHT_MS
        if self.phase != "playing" and not (has_just_paused and seat not in self.viewers.absent_seats):
            raise ConflictError(
                f"the match is {'about to start' if self.phase == 'countdown' else self.phase}"
            )
        if place is None or place.board != board:
            raise ConflictError("it is not your turn on that board")
        return place

    def _held_seat(self, visitor: str | None) -> int:
        seat = self.seat_of(visitor)
        if seat is None:
            raise ForbiddenError("you hold no seat in this match")
        return seat

    def _check_directs(self, visitor: str | None) -> None:
        if not self._is_watch:
            raise InputError("only a match between agents has a pace")
        if visitor != self.owner:
            raise ForbiddenError("only whoever started this match sets its pace")
