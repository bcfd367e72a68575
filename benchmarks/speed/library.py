"""Qcade as Python: the game interface, an agent of one's own, and every shipped agent."""

import itertools
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from qcade.agents.agent import Agent
from qcade.agents.roster import make_agent, roster
from qcade.engine.errors import InputError
from qcade.engine.game import Game, State
from qcade.engine.registry import make_game

from .matches import ARCADE
from .sheet import SEED, Figure, Sheet, rounded

_REPEATS, _SECONDS = 3, 0.1
_OWN_AGENTS = {
    "your agent: a legal move": "def act(turn):\n    return turn.legal_actions[0]\n",
    "your agent: one move ahead": (
        "def act(turn):\n    return {action: turn.after(action).points for action in turn.legal_actions}\n"
    ),
}
_ROSTERS = "2048", "tetris:rules=simple", "tetris", "snake", "snake:width=8,height=8", "pacman", "match3"


def _microseconds(work: Callable[[], int]) -> Figure:
    """For each of the things that `work` does, and counts."""
    work()
    samples = []
    for _ in range(_REPEATS):
        started, done = time.perf_counter(), 0
        while (spent := time.perf_counter() - started) < _SECONDS or not done:
            done += work()
        samples.append(1e6 * spent / done)
    return Figure(samples)


def _a_move(agent: Agent) -> Figure:
    """Through `Agent.play`, as `qcade eval` does."""
    game, seeds, stride = agent.game, itertools.count(SEED), 1
    state = game.new_state(next(seeds))

    def play() -> int:
        nonlocal state, stride
        if game.is_over(state):
            state = game.new_state(next(seeds))
        started = time.perf_counter()
        made = len(agent.play(state, [0], SEED, stride))
        if made == stride and time.perf_counter() - started < _SECONDS / 20:
            stride *= 2
        return made

    return _microseconds(play)


def _calls(game: Game) -> dict[str, Callable[[], object]]:
    state: State = game.new_state(SEED)
    make_agent(game, "champion").play(state, [0], SEED, 50)
    action, text = game.legal_actions(state, 0)[0], game.to_text(state)
    return {
        "`new_state`": lambda: game.new_state(SEED),
        "`legal_actions`": lambda: game.legal_actions(state, 0),
        "`after`": lambda: game.after(state, 0, action),
        "`observe`": lambda: game.observe(state, 0),
        "`view`": lambda: game.view(state),
        "`to_text`": lambda: game.to_text(state),
        "`from_text`": lambda: game.from_text(text),
        "`picture`": lambda: game.picture(state),
    }


def _once(call: Callable[[], object]) -> Callable[[], int]:
    def work() -> int:
        call()
        return 1

    return work


def _roster_of(spec: str) -> str:
    game, figures = make_game(spec), []
    for name in (agent.name for agent in roster(game.name).agents):
        try:
            agent = make_agent(game, name)
        except InputError:  # it does not play under these options
            continue
        figures.append(f"`{name}` {rounded(_a_move(agent).median, 2)}")
    return ", ".join(figures)


def measure(sheet: Sheet) -> None:
    sheet.section("Python", f"Microseconds a call or a move, from {_REPEATS} repeats of {_SECONDS} s.")
    games = list(map(make_game, ARCADE))
    calls = list(map(_calls, games))
    sheet.table("Call", *(game.title for game in games))
    for name in calls[0]:
        sheet.row(name, *(_microseconds(_once(each[name])) for each in calls))
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, source) in enumerate(_OWN_AGENTS.items()):
            (file := Path(folder, f"agent_{number}.py")).write_text(source)
            sheet.row(name, *(_a_move(make_agent(game, str(file))) for game in games))

    sheet.table("Game", "Each agent's median µs a move, early in a game")
    for spec in _ROSTERS:
        sheet.row(f"`{spec}`", _roster_of(spec))
