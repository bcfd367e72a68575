"""Many games of one agent, on any number of jobs, with the same results.

The work is cut into short slices. Each returns the games that it finished and what is left, a half-played
game included, so thousands of tiny games share one task and a long game still reports and stops promptly.
"""

import contextlib
import functools
import statistics
import time
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..engine.errors import InputError, shorten
from ..engine.game import State
from ..engine.registry import make_game
from .agent import Agent
from .compiled import CompiledAgent
from .exam import Exam
from .learn.run import FIRST_TRAINING_SEED
from .past import Past
from .roster import make_agent, roster
from .workers import on_cluster, workers

DEFAULT_OPPONENT = "random"

_PLAYER = 0
_SLICE_SECONDS = 0.1
_SECONDS_PER_JOB = 0.004  # many jobs get longer slices, or handing them out would hold them up
_CHUNK_SECONDS = 0.02
_LARGEST_CHUNK = 2048
_BUSY_SLICE = 500  # turns of the Python loop; past this, threads would mostly queue for the GIL
_SLICES_WORTH_A_PROCESS = 20


class Episode(NamedTuple):
    seed: int
    score: float
    moves: int
    won: bool | None
    """None where the game does not say, as a Gymnasium env does not."""
    truncated: bool
    extras: dict[str, float]
    """The game's own stats, and the mean of each of `readings`."""
    seconds: float
    """Spent on the agent's own moves."""
    readings: dict[str, list[int]]
    """From the game's exam, if it has one."""


@dataclass
class _Playing:
    state: State
    moves: int = 0
    seconds: float = 0.0
    exam: Exam | None = None
    past: Past = field(default_factory=dict)


class _Share(NamedTuple):
    seeds: range
    playing: _Playing | None = None
    """The game of the first seed, if it has begun."""

    def split(self, ways: int) -> list["_Share"]:
        """The part with the begun game comes last, to be taken first."""
        parts = reversed(range(min(ways, len(self.seeds))))
        return [_Share(self.seeds[part::ways], None if part else self.playing) for part in parts]


class _Slice(NamedTuple):
    finished: list[Episode]
    left: _Share
    moves: int
    loops: int


def _placed(error: InputError, state: State, game: str) -> InputError:
    return InputError(f"{error}\nThis was at move {state['moves'] + 1} of {game}.")


class _Chunks:
    """Plays an agent in calls that are long enough to be cheap, and short enough to stop between."""

    def __init__(self, agent: Agent, players: range) -> None:
        self._agent, self._players = agent, players
        self._size = 1
        agent.play(agent.game.blank, players, 0, 0)  # no move, but it compiles and allocates off the clock

    def play(self, playing: _Playing, seed: int, limit: int = _LARGEST_CHUNK) -> tuple[int, float]:
        """How many moves were made, and in how many seconds."""
        agent, state = self._agent.recalling(playing.past), playing.state
        started = time.perf_counter()
        try:
            # An agent may share the game's seed: `rules.conceal` derives unrelated streams from it.
            moves = len(agent.play(state, self._players, seed, min(self._size, limit)))
        except InputError as error:
            raise _placed(error, state, f"seed {seed}") from error
        seconds = time.perf_counter() - started
        if seconds > _CHUNK_SECONDS:
            self._size = max(1, int(moves * _CHUNK_SECONDS / seconds))
        elif moves == self._size:
            self._size = min(2 * self._size, _LARGEST_CHUNK)
        return moves, seconds


class Trial:
    """An agent as player 0 of a game, with one opponent in every other seat."""

    def __init__(
        self, game: str, agent: str, opponent: str | None = None, max_moves: int | None = None
    ) -> None:
        self._specs = game, agent, opponent, max_moves
        self.game = make_game(game)
        if opponent is not None and self.game.players == 1:
            raise InputError(f"{self.game.spec} has one player, so it takes no opponent")
        self.max_moves = self.game.move_limit if max_moves is None else max_moves
        self.agent = make_agent(self.game, agent)
        opponent = DEFAULT_OPPONENT if opponent is None else opponent
        self.opponent = make_agent(self.game, opponent) if self.game.players > 1 else None
        exam = roster(self.game.name).exam
        self._exam = exam if exam and exam.suits(self.game) else None
        self.game.won(self.game.new_state(0))  # loads the game's kernels before the first slice is timed

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickled kernel misses the cache, so another process gets the specs.
        if on_cluster():  # which sends those of any game or agent, and their files too
            return object.__new__, (Trial,), vars(self)
        return _rebuilt_trial, self._specs

    def play(
        self, seeds: range, jobs: int = 1, report: Callable[[int, int], None] = lambda games, moves: None
    ) -> list[Episode]:
        """One episode for each seed, in order. `report` is told how many games and moves are done so far."""
        episodes: list[Episode] = []
        moves = 0
        with contextlib.closing(self._slices(seeds, jobs)) as slices:
            for played in slices:
                episodes += played.finished
                moves += played.moves
                report(len(episodes), moves)
        return sorted(episodes, key=lambda episode: episode.seed)

    def _slices(self, seeds: range, jobs: int) -> Generator[_Slice]:
        first = self._play_slice(_Share(seeds), _SLICE_SECONDS)  # here, to compile once and size up the work
        yield first
        left = len(first.left.seeds)
        compiled = all(isinstance(seat, CompiledAgent | None) for seat in (self.agent, self.opponent))
        tiny_calls = first.loops > _BUSY_SLICE
        soon_done = compiled and tiny_calls and left < _SLICES_WORTH_A_PROCESS * len(first.finished)
        if soon_done and not on_cluster():
            jobs = 1
        seconds = max(_SLICE_SECONDS, jobs * _SECONDS_PER_JOB)
        waiting = first.left.split(jobs)
        running: set[Future[_Slice]] = set()
        with workers(min(jobs, left), processes=tiny_calls or not compiled) as executor:
            while waiting or running:
                while waiting and len(running) < jobs:
                    running.add(executor.submit(self._play_slice, waiting.pop(), seconds))
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for played in map(Future.result, done):
                    waiting += played.left.split(min(2, jobs))  # a job that runs dry can take half
                    yield played

    def _play_slice(self, share: _Share, seconds: float) -> _Slice:
        game, (seeds, playing) = self.game, share
        own = _Chunks(self.agent, range(_PLAYER, _PLAYER + 1))
        others = self.opponent and _Chunks(self.opponent, range(_PLAYER + 1, game.players))
        finished: list[Episode] = []
        made = loops = 0
        deadline = time.monotonic() + seconds
        while len(finished) < len(seeds) and (not loops or time.monotonic() < deadline):
            loops += 1
            seed = seeds[len(finished)]
            playing = playing or self._begin(seed)
            over = game.is_over(playing.state)
            if others and not over and _PLAYER not in game.to_move(playing.state):
                others.play(playing, seed)
            elif not over and playing.moves < self.max_moves:
                moves, took = own.play(playing, seed, self.max_moves - playing.moves)
                playing.moves += moves
                playing.seconds += took
                made += moves
            elif not (playing.exam and self._go_on_with(playing.exam)):
                finished.append(self._episode(seed, playing))
                playing = None
        return _Slice(finished, _Share(seeds[len(finished) :], playing), made, loops)

    def _begin(self, seed: int) -> _Playing:
        return _Playing(self.game.new_state(seed), exam=self._exam(self.game, seed) if self._exam else None)

    def _go_on_with(self, exam: Exam) -> bool:
        """One more move, unless it is finished."""
        if self.game.is_over(exam.state) or exam.state["moves"] >= self.max_moves:
            return False
        try:
            exam.ask(self.agent)
        except InputError as error:
            raise _placed(error, exam.state, f"the second pass on seed {exam.seed}") from error
        return True

    def _episode(self, seed: int, playing: _Playing) -> Episode:
        stats = self.game.stats(playing.state)
        score = stats.pop("score")
        del stats["moves"]
        readings = playing.exam.readings if playing.exam else {}
        extras = {**stats, **{name: statistics.fmean(taken) for name, taken in readings.items()}}
        won = self.game.won(playing.state)
        truncated = bool(playing.state["cut_off"]) or not self.game.is_over(playing.state)
        return Episode(seed, score, playing.moves, won, truncated, extras, playing.seconds, readings)


@functools.cache
def _rebuilt_trial(game: str, agent: str, opponent: str | None, max_moves: int | None) -> Trial:
    return Trial(game, agent, opponent, max_moves)


def evaluation_seeds(first: int, games: int) -> range:
    """Refuses the seeds that learners train on, where a score would flatter."""
    if first < 0 or first + games > FIRST_TRAINING_SEED:
        raise InputError(
            f"seeds {shorten(first)} to {shorten(first + games - 1)} are not all within 0 to "
            f"{FIRST_TRAINING_SEED - 1}; the higher ones are kept for training"
        )
    return range(first, first + games)
