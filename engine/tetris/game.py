"""Tetris as a Game."""

from typing import Literal

import numpy as np
from pydantic import Field

from ..contest import Contest
from ..errors import InputError
from ..game import Game, Json, Observation, State
from ..jit import Array, new_record
from ..rules import CHANCE, OVER, RIVAL
from ..specs import Options
from . import movement, rules
from .board import CEILING, WIDTH
from .falling import TetrisTiming, browser_tables
from .picture import draw_board
from .pieces import NAMES, PIECES, VISIBLE_ROWS, box_cells, piece_tables
from .rules import NONE, TOP_LEVEL
from .text import board_rows, piece_names, read_position, write_position

_GOALS = {"marathon": 150, "sprint": 40}
_SCORE_ATTACK_MS = 120_000
_SPINS = (None, "mini", "full")
_TURNS = ("", " turned right", " turned twice", " turned left")


class TetrisOptions(Options):
    rules: Literal["modern", "simple"] = Field(
        "modern", description="As people play it, or as research does: straight drops, no preview, no clock"
    )
    mode: Literal["marathon", "sprint", "attack", "endless"] = Field(
        "marathon", description="Modern: 150 ever faster lines, 40 lines, points in two minutes, or no end"
    )
    level: int = Field(1, ge=1, le=TOP_LEVEL, description="Modern: how fast pieces fall at first")
    height: int = Field(VISIBLE_ROWS, ge=4, le=CEILING, description="Simple: the board's rows")
    overflow: Literal["clear-first", "lose-first"] = Field(
        "clear-first", description="Simple: whether full rows clear before a piece that sticks out loses"
    )


_SPRINT = Contest(
    name="race",
    title="Sprint",
    summary="Clear 40 lines before your opponent does. You each draw your own pieces.",
    end="When one of you clears 40 lines or tops out, or after five minutes",
    winner="First to 40 lines. Topping out loses",
    tie_break="More lines when time is up",
    game="tetris:mode=sprint",
    layout="timed",
    measures=("lines",),
    lead="lines",
    seconds=300,
)
_BATTLE = Contest(
    name="duel",
    title="Battle",
    summary="Clear two or more lines at once to send garbage. After two minutes it also rises by itself.",
    end="When one of you tops out",
    winner="The one left standing",
    tie_break="More garbage sent, after ten minutes",
    game="tetris:mode=endless",
    layout="timed",
    measures=("sent",),
    lead="headroom",
    seconds=600,
    garbage_rises_after=120,
)


class Tetris(Game):
    name = "tetris"
    title = "Tetris"
    blurb = "Turn the falling pieces. Full rows vanish. Keep the stack down."
    roles = ("places pieces",)
    options_type = TetrisOptions
    contests = (_SPRINT, _BATTLE)
    step_limit = 100_000
    players = 1
    options: TetrisOptions

    def __init__(self, options: TetrisOptions) -> None:
        super().__init__(options)
        self.modern = modern = options.rules == "modern"
        for key in ("height", "overflow") if modern else ("mode", "level"):
            if options.is_set(key):
                raise InputError(f"tetris option {key} needs rules={'simple' if modern else 'modern'}")
        self.tables = piece_tables()
        self.blank = blank = new_record(rules.STATE)
        blank["queue"] = blank["held"] = NONE
        blank["hole"], blank["bag"] = NONE if modern else 0, rules.FULL_BAG
        blank["modern"], blank["lose_first"] = modern, options.overflow == "lose-first"
        blank["height"] = CEILING if modern else options.height
        blank["first_level"], blank["levels_rise"] = options.level, options.mode in ("marathon", "attack")
        blank["goal"] = _GOALS.get(options.mode, 2**62) if modern else 2**62
        rows_above_board = rules.GARBAGE_ROW + 1 if modern else 1
        self.observation = Observation((rows_above_board + int(blank["height"]), WIDTH), np.uint8, 0, 1)
        if modern:
            self.timing = TetrisTiming(self.tables, _SCORE_ATTACK_MS if options.mode == "attack" else None)

    @classmethod
    def browser_tables(cls) -> Json:
        return browser_tables(piece_tables())

    @property
    def move_limit(self) -> int:
        return self.step_limit if self.modern else 10**10

    def action_count(self, player: int) -> int:
        return rules.CHANCES if player == CHANCE else movement.PLACEMENTS if self.modern else rules.DROPS

    def label(self, player: int, action: int) -> str:
        if player == RIVAL:
            return f"{action} garbage"
        if player == CHANCE:
            return f"{NAMES[action]} piece" if action < PIECES else f"hole in column {action - PIECES + 1}"
        if not self.modern:
            return f"column {action % WIDTH + 1}{_TURNS[action // WIDTH]}"
        swapped, spin, rotation, row, column = movement.placement_parts(action)
        spun = ("", ", mini spin", ", spin")[spin]
        return f"{'hold, ' * swapped}column {column + 1} row {row + 1}{_TURNS[rotation]}{spun}"

    def to_text(self, state: State) -> str:
        return write_position(state)

    def read_text(self, text: str, state: State) -> None:
        read_position(text, state)
        if self.won(state) or state["pending"] > rules.MOST_PENDING:
            state["turn"] = OVER
        if not self.is_over(state):
            rules.pass_turn(state, self.tables)

    def view(self, state: State) -> Json:
        view = {"rows": board_rows(state), "queue": piece_names(state["queue"].tolist())}
        if not self.modern:
            return view | {"modern": False, "height": self.options.height}
        return view | {
            "modern": True,
            "height": VISIBLE_ROWS,
            "hold": piece_names([state["held"]]),
            "level": rules.level(state),
            "lines": int(state["lines"]),
            "lines_per_level": rules.LINES_PER_LEVEL * int(state["levels_rise"]),
            "goal": _GOALS.get(self.options.mode),
            "pending": int(state["pending"]),
            "hole": int(state["hole"]),
        }

    def events(self, before: State, player: int, action: int, after: State) -> Json:
        if player < 0:
            return {"piece": None, "garbage": action if player == RIVAL else 0}
        piece, rotation, column, row, spin = rules.placement(before, self.tables, action)
        shape = self.tables["shapes"][4 * piece + rotation]
        x, y = column - int(shape["left"]), row - int(shape["bottom"])
        cells = [[x + across, y + up] for across, up in box_cells(piece, rotation)]
        rows, lines = board_rows(before), int(after["lines"] - before["lines"])
        gaps_filled = [sum(up == level for _, up in cells) for level in range(len(rows))]
        full = [level for level, marks in enumerate(rows) if marks.count(".") == gaps_filled[level]]
        events = {"piece": NAMES[piece], "cells": cells, "cleared": full if lines else []}
        if not self.modern:
            return events | {"rotation": rotation}
        return events | {
            "path": [list(pose) for pose in movement.path_to(before["columns"], self.tables, piece, action)],
            "swapped": movement.placement_parts(action)[0],
            "spin": _SPINS[spin],
            "combo": int(before["combo"]) if lines else 0,
            "back_to_back": bool(lines and before["back_to_back"] and after["back_to_back"]),
            "perfect": not after["columns"].any(),
            "points": int(after["scores"][0] - before["scores"][0]),
            "sent": int(after["sent"] - before["sent"]),
            "risen": 0 if lines else int(before["pending"] - after["pending"]),
        }

    def picture(self, state: State) -> Array:
        return draw_board(self.view(state))

    def stats(self, state: State) -> dict[str, int]:
        stats = super().stats(state) | {"lines": int(state["lines"])}
        if not self.modern:
            return stats
        headroom = max(VISIBLE_ROWS - int(state["columns"].max()).bit_length() - int(state["pending"]), 0)
        garbage = {"sent": int(state["sent"]), "received": int(state["received"])}
        return stats | {"level": rules.level(state), "headroom": headroom} | garbage

    def won(self, state: State) -> bool:
        return bool(state["lines"] >= state["goal"])


GAME = Tetris
