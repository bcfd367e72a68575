"""A bot in its seat: what it is asked, by when, and what is played if it fails. Time is an argument."""

import secrets
from collections import deque
from dataclasses import dataclass

from pydantic import ValidationError

from ...engine.errors import InputError, shorten
from ...engine.game import Json
from ..errors import first_problem
from ..live.table import Table
from ..matches.match import BotEvent, Lapse, Place
from .reasons import Reasons

TURN_MS = 2000
BEAT_MS = 500
"""On a beat that no person has to keep, the board can wait this long."""
SHARE_OF_TICK = 0.8
"""Against a person. The rest of the tick lets the board catch up, so a slow bot never holds it back."""
AWAY_MS = 30_000
RETURN_MS = 10_000
"""After a restart, no move is made for a bot until it has had this long to come back."""
_HELD_MS = 600_000  # a solo game that its viewer has paused gives up the bot's place after this long
_REMEMBERED_TURNS = 64


@dataclass
class Asked:
    """One turn. It is settled once it has an action."""

    id: str
    place: Place
    step: int
    asked_at: int
    due_at: int
    labels: dict[int, str]
    fallback: int
    was_cut_off: bool = False
    latency_ms: int | None = None
    action: int | None = None
    lapse: Lapse | None = None
    reasons: Reasons | None = None

    @property
    def allowed_ms(self) -> int:
        return self.due_at - self.asked_at


class BotSeat:
    def __init__(self, table: Table, number: int, now: int) -> None:
        self.table, self.match, self.number = table, table.match, number
        self.bot = str(self.match.setup.seats[number].bot)
        self.turns: deque[Asked] = deque(maxlen=_REMEMBERED_TURNS)
        self.news: list[tuple[str, Json]] = []
        """Events to send to the bot."""
        self.is_connected = False
        self._awaited_until = now + RETURN_MS
        self._gone_since: int | None = now
        self._silent_ms = 0
        """The length of the turns that have run out since it last answered."""
        self._watched_at = self._asked_at = now
        self._missed = 0

    @property
    def open_turn(self) -> Asked | None:
        return self.turns[-1] if self.turns and self.turns[-1].action is None else None

    def is_awaited(self, now: int) -> bool:
        return now < self._awaited_until

    def connect(self, now: int) -> None:
        self.is_connected, self._gone_since, self._awaited_until = True, None, now
        setup = self.match.setup
        about = {"game": self.match.game.spec, "kind": setup.kind if setup.terms else "solo"}
        rival = self.table.names[1 - self.number] if setup.terms else None
        self._tell("start", **about, seat=self.number, opponent=rival, rated=setup.rated)
        self._report_absence()
        if turn := self.open_turn:
            self._send(turn, now)

    def disconnect(self, now: int) -> None:
        self.is_connected, self._gone_since = False, now
        if turn := self.open_turn:
            turn.was_cut_off = True

    def take_garbage(self, place: Place) -> bool:
        """A table holds it back while a seat thinks, as a slow bot always does. False once it is all over."""
        self.match.deliver_garbage(place.board, self.table.clock)
        return not self.match.result

    def ask(self, place: Place, now: int) -> Asked:
        """The turn for the board as it stands. Asking again gives the same one."""
        match, board = self.match, self.match.boards[place.board]
        # Players who choose at once are logged in their order.
        step = match.skipped + len(board.steps) + board.turn.index(place.player)
        if self.turns and (self.turns[-1].place, self.turns[-1].step) == (place, step):
            return self.turns[-1]
        legal = board.legal_actions(place.player)
        labels = {action: match.game.label(place.player, action) for action in legal}
        due_at = now + self._allowance_ms(place) + self.table.countdown_ms
        fallback = match.fallback(place, self.table.clock)
        turn = Asked(secrets.token_hex(6), place, step, now, due_at, labels, fallback, not self.is_connected)
        self.turns.append(turn)
        self._asked_at = now
        if self.is_connected:
            self._send(turn, now)
        return turn

    def answer(self, turn: Asked, message: Json, now: int) -> Json:
        """Returns the acknowledgement. Only a turn's first answer counts, and only if it is in time."""
        if turn.latency_ms is not None:
            return {"error": "that turn has been answered already"}
        turn.latency_ms, self._silent_ms = now - turn.asked_at, 0
        timing = {"latency_ms": turn.latency_ms}
        if turn.action is not None:
            late = f"that answer took {turn.latency_ms} ms, and its deadline was {turn.allowed_ms} ms"
            return timing | {"late": True, "error": late}
        given = message.get("action")
        action = _action_named(given, turn.labels)
        if action is None:
            mistake = "it gave no move" if given is None else f"{shorten(given)} is not a legal move"
            self._stand_in(turn, "illegal", mistake)
            return timing | {"error": mistake}
        turn.action = action
        said = {key: value for key, value in message.items() if key != "turn"} | {"action": action}
        try:
            turn.reasons = Reasons.model_validate(said).trimmed(turn.labels) if len(said) > 1 else None
        except (ValidationError, InputError) as error:
            flaw = first_problem(error) if isinstance(error, ValidationError) else error
            self.complain("reasons", f"the move was played, but its reasons were dropped: {flaw}")
        return timing

    def expire(self, turn: Asked) -> None:
        """The deadline has come."""
        if turn.action is not None:
            return
        self._silent_ms += turn.allowed_ms
        if turn.was_cut_off:
            turn.action, turn.lapse = turn.fallback, "disconnect"
            self._missed += 1
            if self.is_connected:
                self._report_absence()
        else:
            self._stand_in(turn, "timeout", f"no answer came within {turn.allowed_ms} ms")

    def play(self, turn: Asked) -> list[int]:
        """The action for the table to play, once any lapse is in the log."""
        if turn.lapse and not self.match.result:
            self.match.record_for(self.number, self.table.clock, turn.lapse)
        return [] if self.match.result or turn.action is None else [turn.action]

    def pass_time(self, now: int) -> None:
        """End the match if the bot has stayed away or silent, or if it plays alone for nobody."""
        if self.table.viewers or self.match.setup.terms:
            self._watched_at = now
        is_held = not self.match.setup.terms and now - self._asked_at > _HELD_MS
        gone_ms = 0 if self._gone_since is None else now - self._gone_since
        if max(gone_ms, self._silent_ms) >= AWAY_MS:
            self.leave("desert")
        elif is_held or now - self._watched_at >= AWAY_MS:
            self.leave("unwatched")

    def leave(self, why: BotEvent) -> None:
        if not self.match.result:
            self.match.record_for(self.number, self.table.clock, why)

    def finish(self) -> None:
        result, outcome = self.match.result, None
        assert result is not None
        if self.match.setup.terms:
            outcome = "draw" if result.winner is None else "win" if result.winner == self.number else "loss"
        self._report_absence()
        verdict = {"outcome": outcome, "reason": result.reason, "standings": result.standings}
        self._tell("end", seat=self.number, **verdict, lapses=dict(self.match.lapses[self.number]))

    def complain(self, kind: str, message: str, **facts: object) -> None:
        self._tell("problem", kind=kind, message=message, **facts)

    def _allowance_ms(self, place: Place) -> int:
        beat = self.match.boards[place.board].beat
        if beat is None:
            return TURN_MS
        has_person = any(seat.holder for seat in self.match.setup.seats)
        return round(beat.tick * SHARE_OF_TICK) if has_person else BEAT_MS

    def _send(self, turn: Asked, now: int) -> None:
        game, player = self.match.game, turn.place.player
        seen = game.concealed(self.match.boards[turn.place.board].state, player, 0)
        answered = (each.latency_ms for each in reversed(self.turns) if each.latency_ms is not None)
        self._tell(
            "turn",
            turn=turn.id,
            game=game.spec,
            player=player,
            view=game.view(seen),
            stats=game.stats(seen),
            position=game.to_text(seen),
            legal=[{"action": action, "label": label} for action, label in turn.labels.items()],
            fallback=turn.fallback,
            deadline_ms=max(turn.due_at - now, 0),
            latency_ms=next(answered, None),
        )

    def _stand_in(self, turn: Asked, lapse: Lapse, cause: str) -> None:
        turn.action, turn.lapse = turn.fallback, lapse
        played = f"so {turn.labels[turn.fallback]} was played"
        self.complain(lapse, f"{cause}, {played}", turn=turn.id, played=turn.fallback)

    def _report_absence(self) -> None:
        if self._missed:
            moves = "1 move was" if self._missed == 1 else f"{self._missed} moves were"
            self.complain("disconnect", f"the connection was lost, so {moves} played", missed=self._missed)
            self._missed = 0

    def _tell(self, event: str, **message: object) -> None:
        self.news.append((event, {"match": self.table.id} | message))


def _action_named(given: object, labels: dict[int, str]) -> int | None:
    """The legal action with this number or label."""
    if isinstance(given, bool) or not isinstance(given, int | str):
        return None
    return next((action for action, label in labels.items() if given in (action, label)), None)
