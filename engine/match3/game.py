"""Match-3 as a Game."""

import numpy as np

from ..contest import Contest
from ..game import RIVALS, Game, Json, Merit, Observation, State
from ..jit import Array, new_record
from ..rules import CHANCE
from .board import MOST_COLOURS, STATE, SWAPS
from .events import events_of
from .level import COLOURS, MOST_MOVES
from .levels import BUILT_IN, SETS, levels_named, resolve_level
from .options import Match3Options
from .rules import CHANCES, HIGHEST_CODE
from .runs import mark_valid
from .tables import DEFAULT_MOVES, tables_of
from .text import cell_name, read_position, write_position
from .view import cells_of, goal_of, moves_left, view_of

SWAP_MS, WAVE_MS, SHUFFLE_MS = 160, 420, 1300
"""How long the browser takes to show a swap, each wave after it, and a shuffle."""

_RACE = Contest(
    name="race",
    title="Race",
    summary="Start from the same board, make the same number of moves, and clear more tiles.",
    end="After 35 moves each",
    winner="Most tiles cleared",
    tie_break="More cascades",
    game="match3:level=arena,moves=35",
    layout="parallel",
    turn_seconds=15,
    measures=("score", "cascades"),
    lead="score",
)
_DUEL = Contest(
    name="duel",
    title="Duel",
    summary="Take turns on one board, and leave nothing good behind. Each of you starts one leg.",
    end="After two legs of 14 moves each",
    winner="Most tiles cleared in both legs together",
    tie_break="More cascades",
    game="match3:level=arena,moves=14,players=2",
    layout="legs",
    turn_seconds=15,
    measures=("score", "cascades"),
    lead="score",
)


class Match3(Game):
    name = "match3"
    title = "Match-3"
    blurb = "Swap two neighbours. Line up three. Set off a cascade."
    roles = ("starts", "moves second")
    options_type = Match3Options
    contests = (_RACE, _DUEL)
    step_limit = MOST_MOVES
    observation = Observation((9, 9), np.uint8, 0, HIGHEST_CODE)
    options: Match3Options

    def __init__(self, options: Match3Options) -> None:
        super().__init__(options)
        self.players = options.players
        self.levels = options.levels()
        self.tables = tables_of(self.levels)
        self.blank = new_record(STATE)
        self.blank["players_count"] = options.players
        self.blank["any_swap"] = options.swaps == "any"

    @classmethod
    def browser_tables(cls) -> Json:
        names = {path: name for name, path in BUILT_IN.items()}
        return {
            "swap_ms": SWAP_MS,
            "wave_ms": WAVE_MS,
            "shuffle_ms": SHUFFLE_MS,
            "sets": {title: [names[path] for path in paths] for title, paths in SETS.items()},
            "levels": {name: levels_named(name)[0].text() for name in BUILT_IN},
        }

    @classmethod
    def maze_option(cls, text: str) -> str:
        return resolve_level(text + "\n\n", files=False)

    def action_count(self, player: int) -> int:
        return CHANCES if player == CHANCE else SWAPS

    def label(self, player: int, action: int) -> str:
        if player != CHANCE:
            return "-".join(map(cell_name, cells_of(action)))
        return f"new {COLOURS[action]}" if action < MOST_COLOURS else f"shuffle {action - MOST_COLOURS + 1}"

    def valid_swaps(self, state: State) -> Array:
        """A mask of the swaps that would clear something, whatever `swaps` allows."""
        mask = np.empty(SWAPS, np.bool_)
        mark_valid(state, mask)
        return mask

    def to_text(self, state: State) -> str:
        return write_position(state)

    def read_text(self, text: str, state: State) -> None:
        read_position(text, state, self.options.moves or DEFAULT_MOVES)

    def view(self, state: State) -> Json:
        return view_of(state)

    def events(self, before: State, player: int, action: int, after: State) -> Json:
        return events_of(before, player, action, after)

    def picture(self, state: State) -> Array:
        from .picture import draw_board  # Pillow is slow to import, and few callers draw

        view = view_of(state)
        return draw_board(view["cells"], view["fixed"], view["size"])

    def stats(self, state: State) -> dict[str, int]:
        stats = {"moves": int(state["moves"]), "shuffles": int(state["shuffles"])}
        for player, prefix in enumerate(("", RIVALS)[: self.players]):
            own = {"score": state["removed"][player], "cascades": state["cascades"][player]}
            own["moves_left"] = moves_left(state, player)
            stats |= {prefix + key: int(value) for key, value in own.items()}
        return stats

    def won(self, state: State) -> bool:
        if self.players == 2:
            return self.is_over(state) and bool(state["scores"][0] > 0)
        goal = goal_of(state).values()
        return bool(goal) and all(got >= asked for got, asked in goal)

    def ending(self, state: State) -> str:
        return "Goal reached" if self.players == 1 and self.won(state) else "Out of moves"

    def merits(self, state: State) -> list[Merit]:
        """A goal comes before the score, since reaching it ends the game."""
        missing = sum(max(asked - got, 0) for got, asked in goal_of(state).values())
        return [
            Merit(self.won(state), "Reached the goal"),
            Merit(-missing, "Closer to the goal"),
            Merit(-int(state["moves"]), "Reached the goal in fewer moves"),
            *super().merits(state),
        ]

    def settling_ms(self, state: State) -> int:
        waves = int(state["waves"])
        return SWAP_MS + WAVE_MS * waves + SHUFFLE_MS * int(state["shuffled"]) if waves else 0


GAME = Match3
