"""A piece falling in real time: gravity, lock delay and keys. The browser runs the same model."""

from collections.abc import Sequence

from ..errors import InputError, shorten, unknown
from ..game import Json, State
from ..jit import Record
from ..rules import CHANCE, OVER
from ..timing import Key, Timing
from . import movement, rules
from .movement import BLOCKED, DOWN, NO_SPIN
from .pieces import NAMES, box_cells

LOCK_MS = 500
LOCK_RESETS = 15
LONGEST_MS = 40_000
GRAVITY_MS = tuple(max(round(1000 * (0.8 - 0.007 * n) ** n), 1) for n in range(rules.TOP_LEVEL))
"""The time to fall one row, from level 1."""

_MOVES = {"left": movement.LEFT, "right": movement.RIGHT, "cw": movement.CLOCKWISE}
_MOVES |= {"ccw": movement.ANTICLOCKWISE, "down": DOWN}


class FallingPiece:
    """Times are whole milliseconds since the turn began."""

    _now: int
    _resets: int
    _lock_due: int | None

    def __init__(self, state: State, tables: Record) -> None:
        if state["turn"] in (CHANCE, OVER):
            raise InputError("no piece is falling")
        self._state, self._tables = state, tables
        self._gravity = GRAVITY_MS[rules.level(state) - 1]
        self._swapped = False
        self.locked_at: int | None = None
        self._appear(int(state["queue"][0]), 0)

    @property
    def placement(self) -> int:
        return movement.placement_of(self._tables, self._piece, self.pose, self._spin, self._swapped)

    def wait(self, until: int) -> None:
        """Let gravity and the lock delay act, up to and including this time."""
        while self.locked_at is None:
            resting = self._after(DOWN)[0] == BLOCKED
            lock_at = LONGEST_MS
            if self._lock_due is not None and (resting or self._resets == LOCK_RESETS):
                lock_at = min(max(self._lock_due, self._now), LONGEST_MS)
            fall_at = self._fell_at + self._gravity
            if not resting and fall_at < lock_at and fall_at <= until:
                self._now = fall_at
                self._try(DOWN)
            elif lock_at <= until:
                self._now = lock_at
                self._drop()
            else:
                self._now = until
                return

    def press(self, time: int, key: str) -> None:
        """A key that is blocked does nothing."""
        self.wait(time)
        if self.locked_at is not None:
            raise InputError(f"the piece locked at {self.locked_at} ms, before the key at {time} ms")
        if key == "drop":
            self._drop()
        elif key == "hold":
            piece = rules.swap_piece(self._state)
            if not self._swapped and movement.spawn(self._state["columns"], self._tables, piece) != BLOCKED:
                self._swapped = True
                self._appear(piece, time)
        elif key in _MOVES:
            self._try(_MOVES[key])
        else:
            raise unknown("key", key, [*_MOVES, "drop", "hold"])

    def _appear(self, piece: int, time: int) -> None:
        self._piece, self._spin = piece, NO_SPIN
        self.pose = movement.spawn(self._state["columns"], self._tables, piece)
        self._now = self._fell_at = time
        self._lowest, self._resets = self._y, 0
        self._lock_due = time + LOCK_MS if self._after(DOWN)[0] == BLOCKED else None

    @property
    def _y(self) -> int:
        return movement.pose_parts(self.pose)[2]

    def _after(self, move: int) -> tuple[int, int]:
        return movement.move(self._state["columns"], self._tables, self._piece, self.pose, move)

    def _try(self, move: int) -> bool:
        pose, spin = self._after(move)
        if pose == BLOCKED:
            return False
        y_before = self._y
        if move == DOWN or self._after(DOWN)[0] == BLOCKED:
            self._fell_at = self._now  # a piece that leaves a ledge gets a whole row's time
        self.pose, self._spin = pose, spin
        if self._y < self._lowest:
            self._lowest, self._resets, self._lock_due = self._y, 0, None
        if self._lock_due is None:
            # A kick upwards counts as touching down, or spinning could outlast gravity.
            if self._y > y_before or self._after(DOWN)[0] == BLOCKED:
                self._lock_due = self._now + LOCK_MS
        elif move != DOWN and self._resets < LOCK_RESETS:
            self._resets, self._lock_due = self._resets + 1, self._now + LOCK_MS
        return True

    def _drop(self) -> None:
        while self._try(DOWN):
            pass
        self.locked_at = self._now


class TetrisTiming(Timing):
    longest_move_ms = LONGEST_MS

    def __init__(self, tables: Record, time_limit_ms: int | None) -> None:
        self._tables = tables
        self.time_limit_ms = time_limit_ms

    def play_keys(self, state: State, keys: Sequence[Key]) -> tuple[int, int]:
        piece, latest = FallingPiece(state, self._tables), 0
        for time, key in keys:
            if time < latest:
                raise InputError(f"the key at {shorten(time)} ms is out of order")
            piece.press(latest := time, key)
        piece.wait(LONGEST_MS)
        return piece.placement, piece.locked_at or 0


def browser_tables(tables: Record) -> Json:
    pieces = {
        name: {
            "cells": [box_cells(piece, rotation) for rotation in range(4)],
            "kicks": tables["kicks"][piece].tolist(),
            "spawn": tables["spawns"][piece].tolist(),
        }
        for piece, name in enumerate(NAMES)
    }
    return {
        "pieces": pieces,
        "gravity_ms": GRAVITY_MS,
        "lock_ms": LOCK_MS,
        "lock_resets": LOCK_RESETS,
        "longest_ms": LONGEST_MS,
        "most_rising": rules.MOST_RISING,
    }
