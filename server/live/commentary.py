"""The machines' thinking in watched matches, worked out once and carried by spectators' frames."""

import itertools
import logging
from collections.abc import Callable

import gevent

from ...engine.game import Json
from ..matches import analysis, secrecy, timeline
from ..matches.match import Match
from .hall import Hall, repeat
from .table import Table
from .threads import Threads

MOST_CANDIDATES = 6
_LOOK_SECONDS = 0.025
_ROUNDS_TO_A_SEARCH = 10  # of every table, for new audiences

_log = logging.getLogger(__name__)

BotsDecision = Callable[[Table, int, int], Json | None]
"""What a bot sent with its move from this board and step, if anything."""


def due_place(match: Match, seat: int) -> tuple[int, int] | None:
    """The board and step of this seat's latest move whose reasons anybody may know."""
    board, player = match.places(seat)[match.active]
    closed_from, steps = secrecy.embargo(match, board, "decision"), match.boards[board].steps
    end = secrecy.visible_steps(match, None)[board]
    for step in reversed(range(end if closed_from is None else min(end, closed_from))):
        if steps[step].player == player:
            return board, step
    return None


def remark(match: Match, seat: int, board: int, step: int, decision: Json) -> Json:
    """The protocol's Remark: no more of a decision than a big screen shows."""
    decision = secrecy.abridged(decision, secrecy.reach(match, board, step, "decision"))
    candidates = [
        candidate
        | {"view": None, "terms": [], "line": [], "spread": None}
        | {"survey": candidate["survey"] and candidate["survey"] | {"cells": []}}
        | ({} if candidate["action"] == decision["action"] else {"overlays": []})
        for candidate in decision["candidates"][:MOST_CANDIDATES]
    ]
    before = step - step % timeline.steps_to_a_move(match.boards[board])
    return {
        "seat": seat,
        "board": board,
        "step": before,
        "position": secrecy.visible_board(match, board, before) if secrecy.delay(match, "decision") else None,
        "decision": decision | {"candidates": candidates, "inputs": []},
        "weighed": len(decision["candidates"]),
    }


def _has_audience(table: Table) -> bool:
    if not table.viewers or table.is_over:
        return False
    if table.match.setup.kind != "watch":
        return table.viewers.audience > 0
    is_shared = any(viewer.visitor != table.owner for viewer in table.viewers.values())
    return is_shared and table.pacer.can_be_followed  # its owner has the inspector


class Commentator:
    """It has one thread for all tables, and skips moves when it falls behind, so it never holds up play."""

    def __init__(self, hall: Hall, bots_decision: BotsDecision) -> None:
        self._bots_decision = bots_decision
        self._hall, self._thread = hall, Threads(1)
        self._busy: set[tuple[str, int]] = set()
        self._watched: list[Table] = []
        self._rounds = itertools.cycle(range(_ROUNDS_TO_A_SEARCH))
        self._loop = gevent.spawn(repeat, self._look_round, _LOOK_SECONDS)

    def close(self) -> None:
        self._loop.kill()

    def _look_round(self) -> None:
        tables = self._watched if next(self._rounds) else self._hall.tables
        self._watched = list(filter(_has_audience, tables))
        for table in self._watched:
            for seat, sitter in enumerate(table.match.setup.seats):
                place = due_place(table.match, seat) if sitter.is_machine else None
                if place and place != table.remarked_on.get(seat) and (table.id, seat) not in self._busy:
                    table.remarked_on[seat] = place
                    self._busy.add((table.id, seat))
                    gevent.spawn(self._comment, table, seat, *place)

    def _comment(self, table: Table, seat: int, board: int, step: int) -> None:
        match, skipped = table.match, table.match.skipped
        try:
            if match.setup.seats[seat].bot:
                decision = self._bots_decision(table, board, step)
            else:
                question = analysis.ask_of_match(match, board, step, None)
                decision = self._thread.run(analysis.describe_decision, question, with_lines=False)
            if decision and match.skipped == skipped:
                table.remarks[seat] = remark(match, seat, board, step, decision)
                self._hall.rouse(table)
        except Exception:  # noqa: BLE001 - the match goes on without it
            _log.exception("The move of seat %d in match %s could not be explained", seat, table.id)
        finally:
            self._busy.discard((table.id, seat))
