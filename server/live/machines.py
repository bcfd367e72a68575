"""The agents and bots at a table: when each is due to think, and what comes of its moves."""

from ...engine.records import copy_of
from ..matches.match import Entry, Match, Place
from .metronome import Metronome
from .pacer import Pacer
from .thinking import Thought


class Machines:
    def __init__(self, match: Match, pacer: Pacer, metronome: Metronome | None) -> None:
        self._match, self._pacer, self._metronome = match, pacer, metronome
        self.seats = [number for number, seat in enumerate(match.setup.seats) if seat.is_machine]
        self.thinking: set[int] = set()

    def next_moves_at(self) -> list[int]:
        """In a contest without a beat, the tick of each one's next move."""
        return [self._paced_at(seat) for seat in self.seats if self._free_place(seat)]

    def start(self, seat: int, clock: int, *, is_playing: bool, is_watched: bool) -> Thought | None:
        match = self._match
        if (self._metronome and self._metronome.has_offer(seat)) or not (place := self._free_place(seat)):
            return None
        if self._metronome:  # it thinks ahead of the beat
            moves = 1
        elif match.setup.kind == "watch":
            moves = self._pacer.moves_due(seat, is_watched=is_watched)
        else:
            is_behind = (match.lag(seat) or 0) > 1  # a quick person is never left waiting for it at the end
            moves = int(is_playing and (is_behind or clock >= self._paced_at(seat)))
        if moves == 0:
            return None
        self.thinking.add(seat)
        board = match.boards[place.board]
        past = board.past_at(len(board.steps), place.player)
        return Thought(match.game, copy_of(board.state), match.setup.seats[seat], place, moves, past)

    def finish(self, seat: int, clock: int, thought: Thought, actions: list[int] | None) -> None:
        match = self._match
        self.thinking.discard(seat)
        if actions is None and not match.result:
            match.record_for(seat, clock, "fault")
        for action in actions or ():
            if self._metronome:
                self._metronome.take_agents_move(clock, seat, action)
            elif match.place_to_move(seat) == thought.place:
                board = match.boards[thought.place.board]
                before = board.beat
                match.record(Entry(clock, *thought.place, action))
                self._pacer.note_move(clock, seat, before, board.beat)

    def _free_place(self, seat: int) -> Place | None:
        is_free = seat in self.seats and seat not in self.thinking and not self._match.setup.imported
        return self._match.place_to_move(seat) if is_free else None

    def _paced_at(self, seat: int) -> int:
        match, pace_ms = self._match, self._match.setup.seats[seat].pace_ms
        if match.layout == "timed":
            since = match.opens_at + match.boards[seat].moves * pace_ms
        else:
            board = match.boards[seat if match.layout == "parallel" else match.active]
            answers_a_person = match.setup.seats[1 - seat].holder is not None
            since = max(match.tick * answers_a_person, match.opens_at, board.settled_at)
        return since + pace_ms
