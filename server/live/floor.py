"""The play at every open table: running its clocks when something is due, its agents, and its frames."""

import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

import gevent

from ...engine.game import Json
from . import frames
from .minds import Minds
from .table import Table
from .thinking import Thought

_log = logging.getLogger(__name__)

Send = Callable[[Json, Iterable[str]], set[str]]
"""Sends a frame to these connections, and returns those too far behind to be given it."""
AskBot = Callable[[Table, int, Thought], list[int]]
"""Waits for the moves of the outside bot in this seat."""


def now() -> int:
    return int(time.monotonic() * 1000)


class Keeper(Protocol):
    ask_bot: AskBot

    def may_play(self, table: Table) -> bool: ...

    def may_show(self, table: Table) -> bool: ...

    def break_off(self, table: Table, seat: int = 0) -> None: ...


@dataclass(slots=True)
class Spot:
    """A table's place on the floor."""

    table: Table
    opened_at: int = field(default_factory=now)
    used_at: int = field(default_factory=now)
    changed_at: int = field(default_factory=now)
    wakes_at: int = 0
    """Until then, the scheduler passes it by."""
    seq: int = 0
    sent: tuple[object, ...] = ()
    behind: set[str] = field(default_factory=set)


class Floor:
    def __init__(self, keeper: Keeper, send: Send, minds: Minds) -> None:
        self._keeper, self._send, self._minds = keeper, send, minds

    def attend(self, spot: Spot) -> None:
        """Call it after anything has happened at a table whose clocks are up to date."""
        self._wake_agents(spot)
        spot.wakes_at = spot.table.nap() if self._publish(spot) else 0

    def _publish(self, spot: Spot) -> bool:
        """Send a frame if anything has changed. Returns False if it has to wait until it may be shown."""
        table = spot.table
        if not self._keeper.may_show(table):
            return False
        signature = frames.signature(table)
        recipients = table.viewers.keys() if signature != spot.sent else spot.behind & table.viewers.keys()
        if signature != spot.sent:
            spot.changed_at = now()
        spot.sent, spot.behind = signature, set()
        if recipients:
            spot.seq += 1
            for frame, audience in frames.addressed(table, spot.seq, recipients):
                spot.behind |= self._send(frame, audience)
        return True

    def _wake_agents(self, spot: Spot) -> None:
        table = spot.table
        for seat in table.machines.seats:
            while thought := table.start_thought(seat):
                if not self._minds.is_quick(table, thought):
                    gevent.spawn(self._think_aside, spot, seat, thought)
                    break
                self._play(table, seat, thought, self._think(table, seat, thought))

    def _think_aside(self, spot: Spot, seat: int, thought: Thought) -> None:
        table, was_hurried = spot.table, spot.table.is_hurried
        with self._minds.turn_of(table) as on_the_loop:
            is_called_off = was_hurried and not table.is_hurried  # while it waited for its turn
            actions = [] if is_called_off else self._think(table, seat, thought)
            if not self._keeper.may_play(table):
                table.finish_thought(seat, thought, [])  # it thinks again if play goes on
                return
            try:
                with on_the_loop():
                    table.pass_time(now())
                    self._play(table, seat, thought, actions)
                    if table.is_hurried:  # the scheduler shows these, as no screen could keep up
                        self._wake_agents(spot)
                    else:
                        self.attend(spot)
            except Exception:  # noqa: BLE001 - it ends this match and no other
                self._keeper.break_off(table, seat)

    def _think(self, table: Table, seat: int, thought: Thought) -> list[int] | None:
        try:
            if thought.seat.bot is not None:
                return self._keeper.ask_bot(table, seat, thought)
            return self._minds.think(table, thought)
        except Exception:  # noqa: BLE001 - likewise
            _log.exception("The agent in seat %d of match %s failed", seat, table.id)
            return None

    def _play(self, table: Table, seat: int, thought: Thought, actions: list[int] | None) -> None:
        try:
            table.finish_thought(seat, thought, actions)
        except Exception:  # noqa: BLE001 - such as an illegal move
            self._keeper.break_off(table, seat)
