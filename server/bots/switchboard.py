"""The bots that are connected, the seats that they hold, and the messages between the two."""

import contextlib
import statistics
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import gevent
from gevent.event import Event

from ...engine.game import Json
from ..errors import ConflictError, DatabaseDownError
from ..live.clerk import Clerk
from ..live.floor import now
from ..live.hall import Hall, repeat
from ..live.table import Table
from ..live.thinking import Thought
from ..matches.analysis import Question, deciding_step
from ..matches.match import Place
from ..web.transport import Transport
from .formats import NAMESPACE, Format
from .notebook import NO_ROOM, Notebook, describe_move
from .reasons import Said
from .seat import Asked, BotSeat

_TICK_SECONDS = 0.1
_SAVE_SECONDS = 0.5
_BREATH_SECONDS = 0.005
_MOST_MAILBOXES = 1000


@dataclass
class Line:
    """A bot's one live connection."""

    bot: str
    connection: str
    formats: list[Format]
    at_once: int
    latencies: deque[int] = field(default_factory=lambda: deque(maxlen=100))
    reserved: int = 0
    """Matches that are being set up for it."""

    @property
    def latency_ms(self) -> int | None:
        return round(statistics.median(self.latencies)) if self.latencies else None


class Switchboard:
    def __init__(self, hall: Hall, clerk: Clerk, transport: Transport) -> None:
        self._hall, self._transport = hall, transport
        self.notebook = Notebook(clerk)
        self.lines: dict[str, Line] = {}
        self._seats: dict[str, dict[Table, BotSeat]] = {}
        self._waiting: dict[str, Event] = {}
        self._mail: dict[str, deque[tuple[str, Json]]] = {}
        self._loops = [
            gevent.spawn(repeat, self._tick, _TICK_SECONDS),
            gevent.spawn(repeat, self._save_reasons, _SAVE_SECONDS),
        ]
        hall.ask_bot = self._ask

    def seats_of(self, bot: str) -> list[BotSeat]:
        return [seat for seat in self._seats.get(bot, {}).values() if not seat.match.result]

    def connect(self, line: Line, welcome: Json) -> None:
        self.dismiss(line.bot, "this bot has connected from somewhere else")
        self.lines[line.bot] = line
        for event, message in [("welcome", welcome), *self._mail.pop(line.bot, ())]:
            self._send(event, message, line.connection)
        for seat in self.seats_of(line.bot):
            seat.connect(now())
            self._deliver(seat)

    def disconnect(self, line: Line) -> None:
        if self.lines.get(line.bot) is line:
            del self.lines[line.bot]
            for seat in self.seats_of(line.bot):
                seat.disconnect(now())

    def dismiss(self, bot: str, reason: str) -> None:
        """Hang up, and tell the bot not to call again."""
        if line := self.lines.get(bot):
            self.disconnect(line)
            self._send("dismissed", {"reason": reason}, line.connection)
            self._transport.hang_up(line.connection, NAMESPACE)

    def retire(self, bot: str) -> None:
        """It has been deleted."""
        self.dismiss(bot, "this bot has been deleted")
        for seat in self.seats_of(bot):
            seat.leave("desert")

    @contextlib.contextmanager
    def reserving(self, bot: str, wanted: Format, name: str) -> Iterator[None]:
        """Hold one of a bot's places while a match is made for it."""
        line = self.lines.get(bot)
        if line is None:
            raise ConflictError(f"{name} is not online")
        if wanted not in line.formats:
            raise ConflictError(f"{name} does not play {wanted}")
        if len(self.seats_of(bot)) + line.reserved >= line.at_once:
            raise ConflictError(f"{name} is busy; try again when one of its matches ends")
        line.reserved += 1
        try:
            yield
        finally:
            line.reserved -= 1

    def seat(self, table: Table) -> None:
        """Tell the bots at this table, unless they know."""
        for number, sitter in enumerate(table.match.setup.seats):
            if sitter.bot and table.phase != "over" and table not in self._seats.get(sitter.bot, {}):
                seat = self._seats.setdefault(sitter.bot, {})[table] = BotSeat(table, number, now())
                if sitter.bot in self.lines:
                    seat.connect(now())
                    self._deliver(seat)

    def answer(self, line: Line, message: Json) -> Json:
        for seat in self._seats.get(line.bot, {}).values():
            if turn := next((each for each in reversed(seat.turns) if each.id == message.get("turn")), None):
                acknowledgement = seat.answer(turn, message, now())
                if "latency_ms" in acknowledgement:
                    line.latencies.append(acknowledgement["latency_ms"])
                if turn.id in self._waiting:
                    self._waiting[turn.id].set()
                self._deliver(seat)
                return acknowledgement
        return {"error": "there is no such turn, or its match is over"}

    def decision(self, table: Table, board: int, step: int) -> Json | None:
        """The Decision behind a bot's move from this place. None if no bot has moved there."""
        match = table.match
        step = deciding_step(match, board, step)
        state, steps = match.boards[board].state_at(step), match.boards[board].steps
        if step < len(steps):
            player, action = steps[step]
            if match.setup.seats[match.seat_at(board, player)].bot is None:
                return None
            played: int | None = action
            lapse = match.stand_ins.get((board, step))
            reasons = self.notebook.look_up(table.id, board, match.skipped + step)
        elif (turn := self._next_move_alone(table)) and turn.action is not None:
            player, action, played = turn.place.player, turn.action, None
            lapse, reasons = turn.lapse, turn.reasons
        else:
            return None
        question = Question(match.game, state, player, "bot", played=played)
        return self._hall.analysts.run(describe_move, question, action, reasons, lapse)

    def close(self) -> None:
        with contextlib.suppress(DatabaseDownError):
            self.notebook.save()
        gevent.killall(self._loops)

    def _save_reasons(self) -> None:
        if not self._hall.scribe.has_unstored_matches:  # reasons for an unknown match would be dropped
            self.notebook.save()

    def _next_move_alone(self, table: Table) -> Asked | None:
        """A bot that plays alone has nothing to hide, so its move can be shown before it is played."""
        sitter, place = table.match.setup.seats[0], table.match.place_to_move(0)
        if table.match.setup.terms or table.phase == "over" or sitter.bot is None or place is None:
            return None
        seat = self._seated(table, sitter.bot)
        return self._hear(seat, place) if seat and not table.match.result else None

    def _ask(self, table: Table, number: int, thought: Thought) -> list[int]:
        seat = self._seated(table, str(thought.seat.bot))
        if seat is None or not seat.take_garbage(thought.place):
            return []
        turn = self._hear(seat, thought.place)
        if turn.reasons:
            said = Said(turn.place.board, turn.step, turn.reasons.stored())
            if not self.notebook.keep(table.id, seat.bot, said):
                seat.complain("reasons", NO_ROOM)
                self._deliver(seat)
        if thought.moves > 1:  # at an unlimited pace, leave the event loop to others too
            gevent.sleep(_BREATH_SECONDS)
        table.pass_time(now())
        return seat.play(turn)

    def _seated(self, table: Table, bot: str) -> BotSeat | None:
        """After a restart, this gives the bot time to come back."""
        self.seat(table)
        seat = self._seats.get(bot, {}).get(table)
        while seat and seat.is_awaited(now()):
            gevent.sleep(_TICK_SECONDS)
        return seat

    def _hear(self, seat: BotSeat, place: Place) -> Asked:
        turn = seat.ask(place, now())
        self._deliver(seat)
        if turn.action is None:
            answered = self._waiting.setdefault(turn.id, Event())
            if not answered.wait((turn.due_at - now()) / 1000):
                answered.wait(_BREATH_SECONDS)  # if the server was the slow one, the answer is here unread
            self._waiting.pop(turn.id, None)
            if not seat.match.result:
                seat.expire(turn)
                self._deliver(seat)
        return turn

    def _tick(self) -> None:
        tables = set(self._hall.tables)
        for table in tables:
            self.seat(table)
        for seat in [seat for seats in self._seats.values() for seat in seats.values()]:
            seat.pass_time(now())
            if not self._hall.scribe.may_show(seat.table):
                continue
            if seat.match.result:
                seat.finish()
                self._deliver(seat)
            if seat.match.result or seat.table not in tables:
                self._unseat(seat)

    def _unseat(self, seat: BotSeat) -> None:
        self.notebook.close_match(seat.table.id, seat.bot)
        del self._seats[seat.bot][seat.table]
        if not self._seats[seat.bot]:
            del self._seats[seat.bot]

    def _deliver(self, seat: BotSeat) -> None:
        news, seat.news = seat.news, []
        if line := self.lines.get(seat.bot):
            for event, message in news:
                self._send(event, message, line.connection)
        elif news:
            self._mail.setdefault(seat.bot, deque(maxlen=16)).extend(news)
            if len(self._mail) > _MOST_MAILBOXES:
                del self._mail[next(iter(self._mail))]

    def _send(self, event: str, message: Json, connection: str) -> None:
        self._transport.send(event, message, [connection], NAMESPACE)
