"""2048 as a Game."""

from typing import Literal

import numpy as np
from pydantic import Field

from ..contest import Contest
from ..game import Game, Json, Observation, State
from ..grid import DIRECTIONS
from ..jit import Array, new_record
from ..rules import CHANCE
from ..specs import CONTEST_ONLY, Options
from . import rules
from .board import row_tables
from .rules import PLACER, SLIDER
from .text import Position, read_position, write_position


class Options2048(Options):
    start: Literal["empty", "crowded"] = Field(
        "empty", description="Two small tiles, or a late game with little room left"
    )
    crowd: int = Field(5, ge=1, le=8, description="How many large tiles a crowded start has")
    tiles: Literal["random", "placed"] = Field(
        "random",
        description="Whether new tiles fall by chance or a second player places them",
        json_schema_extra=CONTEST_ONLY,
    )


_SURVIVAL = Contest(
    name="race",
    title="Survival",
    summary="Start from the same crowded board, move in step, and last longer. Higher up, it is tighter.",
    end="When one of you is stuck and the other moves on, or after 200 moves",
    winner="Most moves",
    tie_break="Higher score",
    game="2048:start=crowded",
    layout="parallel",
    move_cap=200,
    turn_seconds=10,
    measures=("moves", "score"),
    lead="free_cells",
)
_DUEL = Contest(
    name="duel",
    title="Duel",
    summary="One of you slides, and the other places each new tile to jam the board. Then you swap.",
    end="After two legs of up to 50 slides, or as soon as the second outlasts the first",
    winner="Most slides in your own leg",
    tie_break="Higher score in your own leg",
    game="2048:start=crowded,crowd=4,tiles=placed",
    layout="legs",
    move_cap=50,
    turn_seconds=10,
    measures=("moves", "score"),
    lead="moves",
)


class Game2048(Game):
    name = "2048"
    title = "2048"
    blurb = "Slide the tiles. Equal ones merge. Don't run out of room."
    roles = ("slides", "places tiles")
    options_type = Options2048
    contests = (_SURVIVAL, _DUEL)
    step_limit = 150_000  # above the longest possible game
    observation = Observation((4, 4), np.uint8, 0, rules.LARGEST_EXPONENT)
    options: Options2048

    def __init__(self, options: Options2048) -> None:
        super().__init__(options)
        self.players = 2 if options.tiles == "placed" else 1
        self.tables = row_tables()
        self.blank = new_record(rules.STATE)
        self.blank["tile_turn"] = 1 << PLACER if options.tiles == "placed" else CHANCE
        self.blank["crowd"] = options.crowd if options.start == "crowded" else 0

    def action_count(self, player: int) -> int:
        return len(DIRECTIONS) if player == SLIDER else rules.PLACEMENTS

    def label(self, player: int, action: int) -> str:
        if player == SLIDER:
            return DIRECTIONS[action]
        cell, is_four = divmod(action, 2)
        return f"{4 if is_four else 2} at {cell_name(cell)}"

    def exponents(self, state: State) -> list[int]:
        return list(self.observe(state, SLIDER).ravel().tolist())

    def to_text(self, state: State) -> str:
        awaits_tile = bool(state["turn"] == state["tile_turn"])
        score, moves = int(state["scores"][SLIDER]), int(state["moves"])
        return write_position(Position(self.exponents(state), score, moves, awaits_tile))

    def read_text(self, text: str, state: State) -> None:
        position = read_position(text)
        rules.lay_out(state, np.array(position.exponents))
        state["scores"] = position.score, -position.score
        state["moves"] = position.moves
        if position.awaits_tile:
            state["turn"] = state["tile_turn"]
        else:
            rules.hand_to_slider(state, self.tables)

    def view(self, state: State) -> Json:
        return {"cells": self.exponents(state)}

    def events(self, before: State, player: int, action: int, after: State) -> Json:
        slides = [[cell, cell] for cell, exponent in enumerate(self.exponents(before)) if exponent]
        if player == SLIDER:
            destinations = np.zeros(16, np.int64)
            rules.trace_slide(before, action, destinations)
            slides = [[cell, int(destinations[cell])] for cell, _ in slides]
        landed = [destination for _, destination in slides]
        new_cells = (
            cell for cell, exponent in enumerate(self.exponents(after)) if exponent and cell not in landed
        )
        return {
            "slides": slides,
            "merges": sorted({cell for cell in landed if landed.count(cell) == 2}),
            "spawn": next(new_cells, None),
            "points": int(after["scores"][SLIDER] - before["scores"][SLIDER]),
        }

    def picture(self, state: State) -> Array:
        from .picture import draw_board  # Pillow is slow to import, and few callers draw

        return draw_board(self.exponents(state))

    def stats(self, state: State) -> dict[str, int]:
        tiles = [1 << exponent for exponent in self.exponents(state) if exponent]
        own = {"max_tile": max(tiles), "tile_total": sum(tiles), "free_cells": 16 - len(tiles)}
        return super().stats(state) | own

    def won(self, state: State) -> bool:
        # A crowded start already has a 16384.
        return self.stats(state)["max_tile"] >= (32768 if self.options.start == "crowded" else 2048)


def cell_name(cell: int) -> str:
    """As on a chessboard: a1 is bottom left."""
    row, column = divmod(cell, 4)
    return f"{'abcd'[column]}{4 - row}"


GAME = Game2048
