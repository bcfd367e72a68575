"""A match at its table: who is there, whether the clock runs, and whose agent is due. It does no I/O."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...engine.errors import InputError
from ...engine.game import Json
from ...engine.timing import Key
from ..errors import ConflictError, ForbiddenError
from ..matches.board import copy_of
from ..matches.match import Entry, Match, Place
from .attendance import COUNT_IN_MS, Attendance
from .keyboard import Keyboard
from .metronome import Metronome
from .pacer import Pacer
from .thinking import Thought

AWAY_LIMIT_MS = 60_000
_IN_FLIGHT_MS = 1000  # after one person pauses, what the other had already played still counts
_LONGEST_NAP_MS = 500

Phase = Literal["countdown", "playing", "paused", "over"]


@dataclass
class Viewer:
    visitor: str | None
    away: bool = False


class Table:
    def __init__(self, match_id: str, match: Match, owner: str, now: int) -> None:
        self.id = match_id
        self.match = match
        self.owner = owner
        self.names = [seat.name for seat in match.setup.seats]
        """The hall puts nicknames here. No setup holds one, so that it can be changed or erased."""
        self.viewers: dict[str, Viewer] = {}
        self.remarks: dict[int, Json] = {}
        """The commentator's latest on each machine's seat, and the board and step that it last took up."""
        self.remarked_on: dict[int, tuple[int, int]] = {}
        self.machine_seats = [number for number, seat in enumerate(match.setup.seats) if seat.is_machine]
        self._is_watch = match.setup.kind == "watch"
        self.pacer = Pacer(match)
        self.clock = match.tick
        self.attendance = Attendance(match, AWAY_LIMIT_MS)
        self._now = self._wakes_at = now
        self._thinking: set[int] = set()
        people = (number for number, seat in enumerate(match.setup.seats) if seat.holder)
        timing, is_strict = match.game.timing, self.attendance.is_strict
        self._keyboards = {n: Keyboard(match, timing, n, is_strict=is_strict) for n in people if timing}
        keeps_beat = match.boards[0].beat and not self._is_watch
        self.metronome = Metronome(match, is_strict=is_strict) if keeps_beat else None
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
    def absent_seats(self) -> list[int]:
        seats = enumerate(self.match.setup.seats)
        return [number for number, seat in seats if seat.holder and not self._is_present(seat.holder)]

    @property
    def holders(self) -> list[str]:
        return [seat.holder for seat in self.match.setup.seats if seat.holder]

    @property
    def is_hurried(self) -> bool:
        """Whether its agents are being run faster than anybody can follow."""
        is_fast = self._is_watch and not self.pacer.can_be_followed
        return is_fast and not any(seat.bot for seat in self.match.setup.seats)

    def waiting_timer(self, viewer: int | None) -> Json:
        """A contest's countdown. In a pause, how long this viewer may stay away, or else whoever is."""
        if self.phase == "countdown":
            return {"ms": self.countdown_ms, "of": max(self.countdown_ms, COUNT_IN_MS)}
        absent = [viewer] if viewer is not None and viewer in self.absent_seats else self.absent_seats
        return {"ms": min(map(self.attendance.time_left, absent)), "of": self.attendance.longest_ms}

    def attendance_for(self, viewer: int | None) -> Json:
        attendance = self.attendance
        allowance = attendance.allowances[viewer] if attendance.is_strict and viewer is not None else None
        return {"absent": self.absent_seats, "begun": attendance.has_begun, "allowance": allowance}

    @property
    def is_idle(self) -> bool:
        """Whether nothing will happen until somebody comes."""
        if self.viewers or self._thinking:
            return False
        return self.match.setup.terms is None or self.is_over  # else a forfeit is on its way

    @property
    def audience(self) -> int:
        """People who watch, however many tabs each has. Without a cookie, each tab counts."""
        present = {viewer.visitor or connection for connection, viewer in self.viewers.items()}
        return len(present.difference(self.holders))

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
        holders = [seat.holder for seat in self.match.setup.seats]
        return holders.index(visitor) if visitor and visitor in holders else None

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
                elif seat not in self._thinking:
                    self.match.deliver_garbage(seat, self.clock)
            if self.metronome and phase == "playing":
                self._send_away(self.metronome.keep_time(self.clock, elapsed, overslept))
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
            moments = [match.ends_at, *map(match.deadline, seats)]
            moments += [self._paced_at(seat) for seat in self.machine_seats if self._may_think(seat)]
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
        if self.metronome and self.metronome.has_offer(seat):
            return None
        if not (place := self._may_think(seat)):
            return None
        if self.metronome:  # it thinks ahead of the beat
            moves = 1
        elif self._is_watch:
            moves = self.pacer.moves_due(seat, is_watched=bool(self.viewers))
        else:
            moves = self._contest_moves_due(seat)
        if moves == 0:
            return None
        self._thinking.add(seat)
        board, sitter = self.match.boards[place.board], self.match.setup.seats[seat]
        past = board.past_at(len(board.steps), place.player)
        return Thought(self.match.game, copy_of(board.state), sitter, place, moves, past)

    def finish_thought(self, seat: int, thought: Thought, actions: list[int] | None) -> None:
        """Play the agent's actions; None means that it failed, which ends this match and no other."""
        self._thinking.discard(seat)
        if actions is None and not self.match.result:
            self.match.record_for(seat, self.clock, "fault")
        for action in actions or ():
            if self.metronome:
                self.metronome.take_agents_move(self.clock, seat, action)
            elif self.match.place_to_move(seat) == thought.place:
                board = self.match.boards[thought.place.board]
                before = board.beat
                self.match.record(Entry(self.clock, *thought.place, action))
                self.pacer.note_move(self.clock, seat, before, board.beat)

    def _wait_for_the_absent(self, elapsed: int) -> None:
        self.attendance.wait(self.absent_seats, self.clock, elapsed)
        if ruling := self.attendance.ruling():
            self.match.record_for(ruling[0], self.clock, ruling[1])
        elif self.attendance.readiness_has_lapsed:
            self._send_away([0, 1])

    def _may_think(self, seat: int) -> Place | None:
        is_free = seat in self.machine_seats and seat not in self._thinking and not self.match.setup.imported
        return self.match.place_to_move(seat) if is_free else None

    def _contest_moves_due(self, seat: int) -> int:
        is_behind = (self.match.lag(seat) or 0) > 1  # a quick person is never left waiting for it at the end
        return int((is_behind or self.clock >= self._paced_at(seat)) and self.phase == "playing")

    def _paced_at(self, seat: int) -> int:
        match, pace_ms = self.match, self.match.setup.seats[seat].pace_ms
        if match.layout == "timed":
            since = match.opens_at + match.boards[seat].moves * pace_ms
        else:
            board = match.boards[seat if match.layout == "parallel" else match.active]
            answers_a_person = match.setup.seats[1 - seat].holder is not None
            since = max(match.tick * answers_a_person, match.opens_at, board.settled_at)
        return since + pace_ms

    @property
    def _runs_by_itself(self) -> bool:
        return bool(self._keyboards or self.metronome)

    @property
    def _person_is_away(self) -> bool:
        return bool((self.match.setup.terms or self._runs_by_itself) and self.absent_seats)

    def _is_present(self, holder: str) -> bool:
        for viewer in self.viewers.values():  # noqa: SIM110 - thrice as quick, and asked at every step
            if viewer.visitor == holder and not viewer.away:
                return True
        return False

    def _send_away(self, seats: list[int]) -> None:
        for viewer in self.viewers.values() if seats else ():
            viewer.away |= self.seat_of(viewer.visitor) in seats

    def _check_input(self, sent: str) -> None:
        taken = "steps" if self.metronome else "keys" if self._keyboards else "a move"
        if sent != taken:
            raise InputError(f"this game does not take {sent}, so send {taken}")

    def _place_to_play(self, visitor: str | None, board: int) -> Place:
        seat = self._held_seat(visitor)
        place = self.match.place_to_move(seat)
        has_just_paused = self.phase == "paused" and self._now - self._played_at < _IN_FLIGHT_MS
        if self.phase != "playing" and not (has_just_paused and seat not in self.absent_seats):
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
