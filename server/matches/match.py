"""A match: a setup and one ordered log. Playing, resuming and importing all go through `record`."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...engine.errors import InputError, shorten, unknown
from ...engine.game import MAX_SEED
from ...engine.registry import make_game
from .board import Board, Step
from .setup import Setup

MAX_ENTRIES = 300_000

Event = Literal["undo", "hint", "timeout", "resign", "abandon", "fault"]
_CONCESSIONS = {"resign": "Resigned", "abandon": "Away for a minute", "fault": "The agent ran into an error"}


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


@dataclass(frozen=True)
class Result:
    winner: int | None
    reason: str
    standings: list[dict[str, int]]


class Match:
    """Seat i is player 0 of board i, and is measured there. In a duel it is player 1 of the other too."""

    def __init__(self, setup: Setup, log: Iterable[Entry] = ()) -> None:
        self.setup = setup
        self.game = make_game(setup.game)
        self._check_setup()
        self.in_legs = setup.kind == "duel"
        self.boards = [self._new_board(number) for number in range(len(setup.seats))]
        self.log: list[Entry] = []
        self.result: Result | None = None
        self.timeouts = 0
        self.opens_at = setup.terms.countdown_ms if setup.terms else 0
        self._conceded = False
        self._score_when_assisted = 0 if setup.seed_chosen or setup.position is not None else None
        self._judge()
        for number, entry in enumerate(log, start=1):
            try:
                self.record(entry)
            except InputError as error:
                raise InputError(f"log entry {number}: {error}") from None

    @property
    def tick(self) -> int:
        return self.log[-1].tick if self.log else 0

    @property
    def active(self) -> int:
        """The board of the leg being played."""
        return int(self.in_legs and not self.boards[0].turn)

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
        """Whether knowing the seed would show a person their future."""
        played_by_a_person = any(seat.holder for seat in self.setup.seats)
        return played_by_a_person and self.result is None and not self.setup.seed_chosen

    def places(self, seat: int) -> list[Place]:
        own = Place(seat, 0)
        return sorted([own, Place(1 - seat, 1)]) if self.in_legs else [own]

    def seat_at(self, board: int, player: int) -> int:
        return board if player == 0 else 1 - board

    def place_to_move(self, seat: int) -> Place | None:
        """Where this seat is to move, once any countdown is over."""
        if self.result or self.lag(seat) == 0:
            return None
        board = self.active if self.in_legs else seat
        player = int(board != seat)
        return Place(board, player) if player in self.boards[board].turn else None

    def lag(self, seat: int) -> int | None:
        """How many moves an agent may make before it must wait for the person that it races; None if free.

        The boards share a seed, so an agent that moved first could be copied.
        """
        seats = self.setup.seats
        if self.setup.kind != "race" or not seats[seat].agent or seats[1 - seat].agent:
            return None
        leader = self.boards[1 - seat]
        return leader.moves - self.boards[seat].moves if leader.turn else None

    def deadline(self, seat: int) -> int | None:
        """The tick at which the turn clock moves for this seat's person."""
        place = self.place_to_move(seat)
        if self.setup.terms is None or place is None or self.setup.seats[seat].agent:
            return None
        return max(self.opens_at, self.boards[place.board].changed_at) + self.setup.terms.turn_ms

    def enforce_clock(self, tick: int) -> None:
        for seat in range(len(self.setup.seats)):
            deadline, place = self.deadline(seat), self.place_to_move(seat)
            if place and deadline is not None and tick >= deadline:
                legal = self.game.legal_actions(self.boards[place.board].state, place.player)
                self.record(Entry(tick, *place, "timeout"))
                self.record(Entry(tick, *place, random.Random(tick).choice(legal)))

    def record_for(self, seat: int, tick: int, event: Event) -> None:
        self.record(Entry(tick, seat, 0, event))

    def record(self, entry: Entry) -> None:
        """Add an entry, or raise an InputError and change nothing."""
        tick, board, player, event = entry
        if not (0 <= board < len(self.boards) and 0 <= player < self.game.players):
            raise InputError(f"there is no player {shorten(player)} on board {shorten(board)}")
        if tick < self.tick:
            raise InputError("its time is earlier than the last entry's")
        if self.result and (event != "undo" or self._conceded or len(self.log) >= MAX_ENTRIES):
            raise InputError("the match is over")
        seat = self.seat_at(board, player)
        if isinstance(event, int):
            self._move(seat, entry, Step(player, event))
        elif event == "undo":
            self._undo(tick)
        elif event == "hint":
            self._score_when_assisted = self.counted_score
        elif event == "timeout":
            self.timeouts += 1
        else:
            self._conceded = True
            winner = 1 - seat if self.setup.terms else None
            self._finish(winner, _CONCESSIONS[event])
        self.log.append(entry)
        if not self._conceded:
            self._judge()

    def _move(self, seat: int, entry: Entry, step: Step) -> None:
        if entry.tick < self.opens_at:
            raise InputError("the countdown is still running")
        if self.place_to_move(seat) != (entry.board, entry.player):
            raise InputError("it is not this seat's turn on that board")
        self.boards[entry.board].play(step, entry.tick)
        if self.setup.terms and self.active != entry.board and self.in_legs:
            self.opens_at = entry.tick + self.setup.terms.countdown_ms

    def _undo(self, tick: int) -> None:
        if self.setup.kind != "solo":
            raise InputError("only a solo game has undo")
        if not self.boards[0].steps:
            raise InputError("there is no move to undo")
        self._score_when_assisted = self.counted_score
        self.boards[0].undo(tick)
        self.result = None

    def _judge(self) -> None:
        finished = [board for board in self.boards if not board.turn]
        if len(finished) == len(self.boards) or (finished and self._outlasted(finished[0])):
            self._finish(*self._verdict())
        elif len(self.log) >= MAX_ENTRIES:
            self._finish(None, "The match reached the length limit")

    def _outlasted(self, finished: Board) -> bool:
        """Where most moves wins, there is no need to play on once a finished board is passed."""
        return self._measures[0] == "moves" and any(board.moves > finished.moves for board in self.boards)

    def _verdict(self) -> tuple[int | None, str]:
        if len(self.boards) == 1:
            return None, "No moves left"
        first, second = self.standings()
        for rank, measure in enumerate(self._measures):
            if first[measure] != second[measure]:
                reason = "Lasted more moves" if measure == "moves" else f"Higher {measure.replace('_', ' ')}"
                return int(
                    second[measure] > first[measure]
                ), f"{reason}, on the tie-break" if rank else reason
        return None, "Level on every count"

    @property
    def _measures(self) -> tuple[str, ...]:
        return self.setup.terms.measures if self.setup.terms else ("score", "moves")

    def standings(self) -> list[dict[str, int]]:
        stats = [self.game.stats(board.state) for board in self.boards]
        return [{measure: known[measure] for measure in self._measures} for known in stats]

    def _finish(self, winner: int | None, reason: str) -> None:
        self.result = Result(winner, reason, self.standings())

    def _new_board(self, number: int) -> Board:
        # Each leg has its own start, or the second could be played from memory of the first.
        seed = (self.setup.seed + number * self.in_legs) % (MAX_SEED + 1)
        move_cap = self.setup.terms.move_cap if self.setup.terms else None
        return Board(self.game, self.game.new_state(seed, self.setup.position), move_cap)

    def _check_setup(self) -> None:
        kind, terms, seats = self.setup.kind, self.setup.terms, len(self.setup.seats)
        players = 2 if kind == "duel" else 1
        if self.game.players != players:
            raise InputError(f"a {kind} match needs a game for {players}, and {self.game.spec} is not one")
        if seats not in {"solo": (1,), "watch": (1, 2)}.get(kind, (2,)):
            raise InputError(f"a {kind} match cannot have {seats} seats")
        if (terms is None) != (kind in ("solo", "watch")):
            raise InputError("a race or a duel has terms, and no other match does")
        stats = self.game.stats(self.game.new_state(0))
        for measure in (*terms.measures, terms.lead) if terms else ():
            if measure not in stats:
                raise unknown("measure", measure, stats)
