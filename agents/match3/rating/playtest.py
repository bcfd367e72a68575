"""One bot's games on one level.

The bots never look at the moves left. So a game that is played on past the level's limit is, up to there,
the very game that the limit would have ended, and it answers for every other limit too.
"""

import functools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....engine.jit import Array, Record, kernel, widen
from ....engine.match3.board import SIDE, cell_mask
from ....engine.match3.game import Match3
from ....engine.match3.level import MOST_MOVES, Level
from ....engine.match3.levels import code_of
from ....engine.match3.options import Match3Options
from ....engine.match3.rules import lead_up, next_chance
from ....engine.match3.tables import DEFAULT_MOVES
from ....engine.match3.waves import clear_wave
from ....engine.rules import CHANCE, OVER
from ...agent import Agent
from ...roster import make_agent

_LEAST_HORIZON = 100
_LIMITS_IN_HORIZON = 3
_MOVES_BETWEEN_PAUSES = 16


class Played(NamedTuple):
    """One game. Its score, moves and shuffles are as it ends under the level's own limit."""

    needed: int | None
    """The move at which the goal fell, if it did by the horizon."""
    score: int
    moves: int
    shuffles: int


@kernel
def _retrace(state: Record, actions: Array, cleared: Array) -> None:
    """Play the actions until the game ends, and count the tiles cleared from each cell."""
    while state.turn != OVER:
        player = CHANCE if state.turn == CHANCE else 0
        action = next_chance(state) if player == CHANCE else actions[state.moves]
        if lead_up(state, widen(player), widen(action)):
            for column in range(SIDE):
                for row in range(SIDE if state.doomed[column] else 0):
                    cleared[row, column] += state.doomed[column] & cell_mask(row) != 0
            clear_wave(state)


def _play(agent: Agent, limit: int, seed: int) -> Iterator[tuple[Played, Array] | None]:
    game = agent.game
    state = game.new_state(seed)
    limited, stretches = state.copy(), []
    while True:
        stretches.append(agent.play(state, [0], seed, _MOVES_BETWEEN_PAUSES)["action"])
        if game.is_over(state):
            break
        yield None
    limited["move_limit"], cleared = limit, np.zeros((SIDE, SIDE), np.int64)
    _retrace(limited, np.concatenate(stretches), cleared)
    needed = int(state["moves"]) if game.won(state) else None
    yield Played(needed, int(limited["scores"][0]), int(limited["moves"]), int(limited["shuffles"])), cleared


def _play_through(agent: Agent, limit: int, seeds: range) -> list[tuple[Played, Array]]:
    return [next(filter(None, _play(agent, limit, seed))) for seed in seeds]


class Playtest:
    def __init__(self, level: Level, bot: str) -> None:
        self.level = level
        self.limit = level.moves or DEFAULT_MOVES
        further = min(max(_LIMITS_IN_HORIZON * self.limit, _LEAST_HORIZON), MOST_MOVES)
        self.horizon = further if level.goal else self.limit
        """The move at which a game is given up."""
        code = code_of(replace(level, name="", moves=self.horizon))
        # Not the registry's shared game, or a run of edits would push those of live matches out of its cache.
        self.agent = make_agent(Match3(Match3Options.parse(Match3.name, {"level": code}, files=False)), bot)
        self.games: list[Played] = []
        self.moves = 0
        """Made in all of them, those past the limit included."""
        self.cleared = np.zeros((SIDE, SIDE), np.int64)
        self.fell_at = np.zeros(self.horizon + 1, np.int64)
        """For each move, the number of games whose goal fell there."""

    def play(self, seed: int) -> Iterator[tuple[Played, Array] | None]:
        """Yields None now and then, as a chance to pause, and last of all what `keep` takes."""
        return _play(self.agent, self.limit, seed)

    def task(self) -> Callable[[range], list[tuple[Played, Array]]]:
        """It plays some seeds to the end, and holds nothing of the games so far, so it can be sent away."""
        return functools.partial(_play_through, self.agent, self.limit)

    def keep(self, played: Played, cleared: Array) -> None:
        self.moves += played.needed or self.horizon
        self.cleared += cleared
        if played.needed:
            self.fell_at[played.needed] += 1
        self.games.append(played)

    def passed(self, played: Played) -> bool:
        return played.needed is not None and played.needed <= self.limit
