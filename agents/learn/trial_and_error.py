"""What the compiled Q-learners share: a run of games, ε-greedy moves, and the clock between batches."""

import time
from abc import abstractmethod
from typing import Any, NamedTuple

import numpy as np

from ...engine import rules
from ...engine.errors import InputError
from ...engine.game import Game, State
from ...engine.jit import Array, Record, inline, kernel, layout, new_record
from ...engine.rng import random_below
from .exploration import exploration_after
from .learner import Learner, Slice

TALLY = layout(
    rng=(np.uint64, (1,)),  # the learner's own dice
    seed=np.int64,  # of the game under way
    moves=np.int64,  # in that game
    steps=np.int64,
    games=np.int64,
    score=np.float64,  # of those games together
)

PLAYER = 0
_GRAIN = 2**24
_FIRST_BATCH, _BATCH = 16, 5000  # moves between looks at the clock and at the schedule


class Bench(NamedTuple):
    """The game under way, and scratch space. Each of the first three is one state."""

    blank: Array
    playing: Array
    seen: Array
    legal: Array
    """By action."""


def reward(senses: Any, before: Record, after: Record, tables: Record) -> float:
    """For the move, and the luck after it, that led from one state to the other. Each game fills this in."""
    raise NotImplementedError


@inline
def random_share(tally: Record) -> float:
    return random_below(tally.rng, 0, _GRAIN) / _GRAIN


@inline
def take_in(bench: Bench, tables: Record) -> Record:
    """The position as the learner may see it. Its legal actions are marked."""
    bench.seen[0] = bench.playing[0]
    seen = bench.seen[0]
    rules.hide(seen, tables, PLAYER)
    seen.turn = 1 << PLAYER  # a game that was cut off is valued as if it went on
    rules.mark_legal(seen, tables, PLAYER, bench.legal)
    return seen


@inline
def best_value(values: Array, playable: Array) -> float:
    best = -np.inf
    for column in range(len(values)):
        if playable[column]:
            best = max(best, values[column])
    return best


@inline
def choose(values: Array, playable: Array, exploration: float, tally: Record) -> int:
    """ε-greedy: draw lots among the best columns or, now and then, among them all."""
    good_enough = -np.inf if random_share(tally) < exploration else best_value(values, playable)
    chosen, found = 0, 0
    for column in range(len(values)):
        if playable[column] and values[column] >= good_enough:
            found += 1
            if found == 1 or random_below(tally.rng, 0, found) == 0:
                chosen = column
    return chosen


@inline
def play(bench: Bench, tally: Record, tables: Record, action: int) -> bool:
    """Make a move. Returns whether a future follows it, as one does unless the game has truly ended."""
    state = bench.playing[0]
    rules.step(state, tables, PLAYER, action)
    tally.moves += 1
    tally.steps += 1
    return bool(state.turn != rules.OVER or state.cut_off)


@kernel
def start_next_game(bench: Bench, tally: Record, tables: Record, move_limit: int) -> bool:
    """If this one is over or has run too long. Returns whether it did."""
    state = bench.playing[0]
    if state.turn != rules.OVER and tally.moves < move_limit:
        return False
    tally.games += 1
    tally.score += state.scores[PLAYER]
    tally.seed, tally.moves = tally.seed + 1, 0
    bench.playing[0] = bench.blank[0]
    rules.begin(state, tables, tally.seed)
    return True


class QLearner(Learner):
    """It uses one core, whatever `jobs` is. `options` is read afresh for every batch of moves."""

    def __init__(self, game: Game, options: Any, jobs: int) -> None:
        super().__init__(game, options, 1)
        if game.players != 1:
            raise InputError(f"{self.name} learns alone; train it on {game.solo_spec}")
        self._tally = new_record(TALLY)
        self._must_stop = False

    @abstractmethod
    def practise(self, steps: int) -> None:
        """Learn from this many moves, at the present exploration."""

    @property
    def tally(self) -> Record:
        """A copy of its counts so far."""
        return self._tally.copy()

    @property
    def state(self) -> State:
        """A copy of the game under way."""
        return self._bench.playing[0].copy()

    @property
    def exploration(self) -> float:
        steps, options = int(self._tally["steps"]), self.options
        return exploration_after(steps, options.exploration, options.half_life, options.least_exploration)

    @property
    def _batch(self) -> int:
        """Small at first, when a few moves teach a lot."""
        return min(max(int(self._tally["steps"]) // 8, _FIRST_BATCH), _BATCH)

    def start(self, first_seed: int) -> None:
        game = self.game
        self._tally["rng"], self._tally["seed"] = first_seed, first_seed
        states = (np.array([state]) for state in (game.blank, game.new_state(first_seed), game.blank))
        blank, playing, seen = states
        self._bench = Bench(blank, playing, seen, np.zeros(game.action_count(PLAYER), np.bool_))
        self.practise(0)  # keeps compiling off the training clock

    def learn(self, seconds: float) -> Slice:
        before, deadline = self._tally.copy(), time.monotonic() + seconds
        self.practise(self._batch)
        while time.monotonic() < deadline and not self._must_stop:
            self.practise(self._batch)
        return Slice(*((self._tally[total] - before[total]).item() for total in ("steps", "games", "score")))
