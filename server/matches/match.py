"""A match: a setup and one ordered log. Playing, resuming and importing all go through `record`."""

import ctypes
import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from ...engine.errors import InputError, shorten
from ...engine.registry import make_visitors_game
from ...engine.rules import RIVAL
from . import verdict
from .board import SNAPSHOT_EVERY, Board, Step
from .setup import Setup, Stretch

Lapse = Literal["timeout", "illegal", "disconnect"]
"""Why the server moved for a seat. A person only ever runs out of time."""
BotEvent = Literal[Lapse, "desert", "unwatched"]

MAX_ENTRIES = 150_000
LAST_STRETCH = 20_000
"""Moves that a watch match keeps when its log is full. Any other match ends there."""

Event = Literal["undo", "hint", "timeout", "expire", "resign", "abandon", "fault", "close", "void", BotEvent]
_CONCESSIONS = {
    "desert": "By forfeit: the bot stayed away",
    "unwatched": "Nobody was watching",
    "resign": "By resignation",
    "abandon": "By forfeit, for staying away",
    "fault": "An agent ran into an error",
    "close": "The challenge closed",
}
_RISING_MS = 12_000  # n times this long after garbage starts to rise by itself, n² lines of it have come


class Entry(NamedTuple):
    tick: int
    """Milliseconds on the match's clock, which stops in a pause."""
    board: int
    player: int
    event: int | Event
    """An action number, or something else that the player's seat did."""


class Place(NamedTuple):
    board: int
    player: int


_PLACES = [[Place(board, player) for player in (0, 1)] for board in (0, 1)]
# Python does this for a plain tuple of numbers, but not a named one. A full collection would walk every log.
_hide_from_collector = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyObject_GC_UnTrack", ctypes.pythonapi))


class Match:
    """Seat i is player 0 of board i, and is measured there. Under `legs` it is player 1 of the other too.

    On a `shared` board, seat i is player i.
    """

    def __init__(self, setup: Setup, log: Iterable[Entry] = ()) -> None:
        self.take_setup(setup)
        terms = setup.terms
        self.game = make_visitors_game(setup.game)
        setup.check(self.game)
        self.layout = terms.layout if terms else "parallel"
        move_cap = terms.move_cap if terms else setup.move_cap
        dice_seed = setup.seed if terms and terms.fresh_dice else None
        self.boards = [Board(self.game, start, move_cap, dice_seed) for start in setup.starts(self.game)]
        self.outsiders = [number for number, seat in enumerate(setup.seats) if seat.holder or seat.bot]
        """The seats of people and bots."""
        self.is_sealed = setup.challenge is not None
        """Others may yet play its seed. `web/access.py` lifts this once its challenge has closed."""
        self.log: list[Entry] = []
        self.tick = 0
        """That of the latest entry."""
        self.moments = [(0, 0)]
        """Where two boards each keep their own time: how many steps each had made at each move."""
        self.lapses: list[Counter[str]] = [Counter() for _ in setup.seats]
        self.stand_ins: dict[tuple[int, int], str] = {}
        """The lapse behind each move that the server made, by board and step."""
        self._last_lapse: dict[int, str] = {}
        self.opens_at = terms.countdown_ms if terms else 0
        limit = terms.limit_ms if terms else self.game.timing and self.game.timing.time_limit_ms
        self.ends_at = self.opens_at + limit if limit else None
        self._is_final = False
        self._score_when_assisted = 0 if setup.is_customised else None
        self.result = verdict.by_the_boards(self.boards, terms)
        self._read_turn()
        for number, entry in enumerate(log, start=1):
            try:
                self.record(entry)
            except InputError as error:
                raise InputError(f"log entry {number}: {error}") from None

    def take_setup(self, setup: Setup) -> None:
        """It changes when a visitor is erased, and when early moves are dropped."""
        self.setup = setup
        self.holders = {seat.holder: number for number, seat in enumerate(setup.seats) if seat.holder}
        """Each person's seat."""

    @property
    def timeouts(self) -> list[int]:
        return [lapses["timeout"] for lapses in self.lapses]

    @property
    def assisted(self) -> bool:
        return self._score_when_assisted is not None

    @property
    def counted_score(self) -> int:
        """The first board's score, up to the first hint or undo."""
        reached = int(self.boards[0].state["scores"][0])
        return reached if self._score_when_assisted is None else self._score_when_assisted

    @property
    def seed_is_secret(self) -> bool:
        """Whether knowing the seed would show a person or a bot their future."""
        return self.is_sealed or (bool(self.outsiders) and self.result is None and not self.setup.seed_chosen)

    @property
    def skipped(self) -> int:
        return self.setup.stretch.skipped if self.setup.stretch else 0

    @property
    def seats_stats(self) -> list[dict[str, int]]:
        return verdict.seats_stats(self.game, [board.state for board in self.boards], self.setup.terms)

    def own_place(self, seat: int) -> Place:
        return Place(0, seat) if self.layout == "shared" else Place(seat, 0)

    def places(self, seat: int) -> list[Place]:
        own = self.own_place(seat)
        return sorted([own, Place(1 - seat, 1)]) if self.layout == "legs" else [own]

    def seat_at(self, board: int, player: int) -> int:
        return 1 - board if player == 1 else board

    def place_to_move(self, seat: int) -> Place | None:
        """Where this seat is to move, once any countdown is over."""
        return self._places_to_move[seat]

    def lag(self, seat: int) -> int | None:
        """How many moves a machine may make before it must wait for the seat that it races; None if free.

        The boards share a seed, so whoever moves first can be copied. A bot therefore follows a person, an
        agent follows either, and two bots keep in step.
        """
        seats = self.setup.seats
        races = self.setup.terms and self.layout == "parallel"
        if not (races and seats[seat].is_machine) or seats[1 - seat].agent:
            return None
        leader, in_step = self.boards[1 - seat], all(each.bot for each in seats)
        return leader.moves - self.boards[seat].moves + in_step if leader.turn else None

    def garbage_due(self, board: int, tick: int) -> int:
        """What has been sent to a board, or has risen by itself, and is not yet on it."""
        rises_after = self.setup.terms.garbage_rises_after_ms if self.setup.terms else None
        if rises_after is None or self.result:
            return 0
        own, other = self.boards[board].stats, self.boards[1 - board].stats
        risen = max(tick - self.opens_at - rises_after, 0) ** 2 // _RISING_MS**2
        return int(other["sent"] + risen - own["received"])

    def deliver_garbage(self, board: int, tick: int, at_most: int | None = None) -> None:
        due = self.garbage_due(board, tick)
        if (amount := due if at_most is None else min(due, at_most)) > 0:
            self.record(Entry(tick, board, RIVAL, amount))

    def deadline(self, seat: int) -> int | None:
        """The tick at which the turn clock moves for this seat's person."""
        turn_ms = self.setup.terms.turn_ms if self.setup.terms else None
        if turn_ms is None or self.setup.seats[seat].is_machine or not (place := self.place_to_move(seat)):
            return None
        return max(self.opens_at, self.boards[place.board].settled_at) + turn_ms

    def enforce_clock(self, tick: int) -> None:
        if self.ends_at is not None and tick >= self.ends_at and not self.result:
            self.record_for(0, self.ends_at, "expire")
        for seat in range(len(self.setup.seats)):
            if (deadline := self.deadline(seat)) is not None and tick >= deadline:
                self.time_out(seat, tick)

    def time_out(self, seat: int, tick: int) -> None:
        if place := self.place_to_move(seat):
            action = self.fallback(place, tick)
            self.record(Entry(tick, *place, "timeout"))
            if not self.result:
                self.record(Entry(tick, *place, action))

    def fallback(self, place: Place, tick: int) -> int:
        """The move for a seat that makes none: no key in real time, straight on to a beat, or else any."""
        board = self.boards[place.board]
        if self.game.timing:
            return self.game.timing.play_keys(board.state, [])[0]
        legal = board.legal_actions(place.player)
        latest = board.steps[-self.game.players :] if board.beat else []
        again = [step.action for step in latest if step.player == place.player and step.action in legal]
        return again[-1] if again else random.Random(tick).choice(legal)

    def record_for(self, seat: int, tick: int, event: Event) -> None:
        self.record(Entry(tick, *self.own_place(seat), event))

    def record(self, entry: Entry) -> None:
        """Add an entry, or raise an InputError and change nothing."""
        tick, board, player, event = entry
        if not (0 <= board < len(self.boards) and (0 <= player < self.game.players or player == RIVAL)):
            raise InputError(f"there is no player {shorten(player)} on board {shorten(board)}")
        if tick < self.tick:
            raise InputError("its time is earlier than the last entry's")
        if self.result and (event != "undo" or self._is_final):
            raise InputError("the match is over")
        if self.ends_at is not None and tick > self.ends_at:
            raise InputError("its time is after the match's time limit")
        if isinstance(event, int):
            self._step(entry, Step(player, event))
        else:
            self._note(self.seat_at(board, player), tick, event)
        _hide_from_collector(entry)
        self.log.append(entry)
        self.tick = tick
        if not self._is_final:
            self.result = verdict.by_the_boards(self.boards, self.setup.terms)
            if len(self.log) >= MAX_ENTRIES:
                self._make_room()
        self._read_turn()

    def _read_turn(self) -> None:
        self.active = int(self.layout == "legs" and not self.boards[0].turn)
        """The board of the leg being played."""
        self._places_to_move = list(map(self._find_place, range(len(self.setup.seats))))

    def _find_place(self, seat: int) -> Place | None:
        if self.result or (self.layout == "parallel" and self.lag(seat) == 0):
            return None
        board = self.active if self.layout in ("legs", "shared") else seat
        player = int(board != seat)
        return _PLACES[board][player] if player in self.boards[board].turn else None

    def _step(self, entry: Entry, step: Step) -> None:
        if entry.tick < self.opens_at:
            raise InputError("the countdown is still running")
        if step.player == RIVAL:
            if not 0 < step.action <= min(self.garbage_due(entry.board, entry.tick), 10**6):
                raise InputError("that much garbage is not due")
        elif self.place_to_move(self.seat_at(entry.board, entry.player)) != (entry.board, entry.player):
            raise InputError("it is not this seat's turn on that board")
        self.boards[entry.board].play(step, entry.tick)
        if step.player != RIVAL and (
            lapse := self._last_lapse.pop(self.seat_at(entry.board, entry.player), None)
        ):
            self.stand_ins[entry.board, len(self.boards[entry.board].steps) - 1] = lapse
        if self.layout in ("timed", "abreast"):
            self._add_moment(entry)
        elif self.setup.terms and self.layout == "legs" and entry.board == 0 and not self.boards[0].turn:
            self.opens_at = self.boards[entry.board].settled_at + self.setup.terms.countdown_ms

    def _add_moment(self, entry: Entry) -> None:
        """Two boards that step on one beat make one move."""
        if self.layout == "abreast" and self.moments[1:] and entry.tick == self.tick:
            before, last = self.moments[-2:]
            if before[entry.board] == last[entry.board]:
                self.moments.pop()
        self.moments.append((len(self.boards[0].steps), len(self.boards[1].steps)))

    def _note(self, seat: int, tick: int, event: Event) -> None:
        if self.setup.challenge and event in ("undo", "hint"):
            raise InputError("a try at a challenge has no hints and no undo")
        if event == "undo":
            if self.setup.kind != "solo":
                raise InputError("only a solo game has undo")
            if self.boards[0].beat:
                raise InputError("a game that steps to a beat has no undo")
            if not self.boards[0].steps:
                raise InputError("there is no move to undo")
            self._score_when_assisted = self.counted_score
            self.boards[0].undo(tick)
        elif event == "hint":
            if self.setup.rated:
                raise InputError("a rated match has no hints; play a practice match for those")
            self._score_when_assisted = self.counted_score
        elif event in get_args(Lapse):
            self.lapses[seat][event] += 1
            self._last_lapse[seat] = event
        elif event == "expire":
            if tick != self.ends_at:
                raise InputError("the match's time is not up")
            self._end(verdict.on_time(self.boards, self.setup.terms))
        elif event == "void":
            self._end(replace(verdict.result(self.boards, self.setup.terms, None, "Called off"), void=True))
        else:
            winner = 1 - seat if self.setup.terms else None
            self._end(verdict.result(self.boards, self.setup.terms, winner, _CONCESSIONS[event]))

    def _end(self, result: verdict.Result) -> None:
        self.result, self._is_final = result, True

    def _make_room(self) -> None:
        longest = max(len(board.steps) for board in self.boards)
        dropped = (longest - LAST_STRETCH) // SNAPSHOT_EVERY * SNAPSHOT_EVERY
        if self.setup.kind != "watch" or dropped <= 0:
            limit = verdict.result(self.boards, self.setup.terms, None, "The match reached the length limit")
            self._end(self.result or limit)
            return
        kept = [entry for entry in self.log if isinstance(entry.event, int)]
        by_board = ([entry for entry in kept if entry.board == n][dropped:] for n in range(len(self.boards)))
        self.log = sorted((entry for entries in by_board for entry in entries), key=lambda entry: entry.tick)
        for board in self.boards:
            board.forget(dropped)
        self.stand_ins.clear()
        stretch = Stretch.of(self.game, [board.state_at(0) for board in self.boards], self.skipped + dropped)
        self.take_setup(self.setup.model_copy(update={"stretch": stretch}))
