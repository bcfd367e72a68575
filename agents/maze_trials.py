"""The comparison across mazes: train a learner on each, and play it there beside other agents."""

import functools
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..engine.errors import InputError, shorten
from ..engine.game import Game, Json
from ..engine.registry import make_game
from ..engine.specs import join_spec, split_spec
from .evaluation import Trial
from .learn.run import Run
from .results import summarise
from .roster import make_learner, roster

_USUAL_AGENTS = "manhattan", "reflex", "champion"

Report = Callable[[int, str], None]
"""Takes how many mazes are done, and what is under way."""


class MazeResult(NamedTuple):
    maze: str
    training_steps: int
    summaries: dict[str, Json]
    """By the name to show for each agent."""


class MazeTrials:
    """Whatever is wrong with a maze, an agent or the learner is refused here, before any training."""

    def __init__(
        self, game: str, mazes: Sequence[str], agents: Sequence[str], learner: str, max_moves: int | None
    ) -> None:
        self.home, self._learner, self._max_moves = make_game(game), learner, max_moves
        option = self.home.options_type.model_fields.get("maze")
        if option is None:
            raise InputError(f"{self.home.name} has no mazes to compare")
        self.games = {maze: _on_maze(game, maze) for maze in mazes or option.examples or ()}
        checked = make_learner(self.home, learner, 1)
        self.learner = checked.options.spec(checked.name, resolved=True)
        usual = [agent.name for agent in roster(self.home.name).agents if agent.name in _USUAL_AGENTS]
        self._trials = {
            maze: [Trial(game.spec, agent, max_moves=max_moves) for agent in agents or usual]
            for maze, game in self.games.items()
        }

    def run(self, seconds: float, seeds: range, jobs: int, report: Report) -> Iterator[MazeResult]:
        """Each maze also tries the weights learned on the game as given, to see how they carry over."""
        name, home_maze = split_spec(self._learner)[0], self.home.options.model_dump()["maze"]
        home_maze = next((maze for maze, game in self.games.items() if game is self.home), home_maze)

        @functools.cache
        def trained(game: Game) -> tuple[str, int]:
            folder = Path(tempfile.mkdtemp(dir=runs))
            with Run(make_learner(game, self._learner, jobs), folder, 0) as run:
                for _ in run.train(seconds):
                    pass
                run.save()
            return f"{name}:weights={folder}", run.latest.steps

        with tempfile.TemporaryDirectory() as runs:
            for done, (maze, game) in enumerate(self.games.items()):
                report(done, f"training on {maze_title(maze)}")
                local, steps = trained(game)
                trials = {f"{name} trained here": Trial(game.spec, local, max_moves=self._max_moves)}
                if game is not self.home and (visitor := self._visit(game, trained(self.home)[0])):
                    trials[f"{name} from {maze_title(home_maze)}"] = visitor
                trials |= {trial.agent.spec: trial for trial in self._trials[maze]}
                summaries = {}
                for title, trial in trials.items():
                    tell = functools.partial(_tell, report, done, f"{maze_title(maze)}: {title}")
                    summaries[title] = summarise(trial, trial.play(seeds, jobs, tell))
                yield MazeResult(maze, steps, summaries)

    def _visit(self, game: Game, agent: str) -> Trial | None:
        try:
            return Trial(game.spec, agent, max_moves=self._max_moves)
        except InputError:  # these weights fit only the maze that they were learned on
            return None


def maze_title(maze: str) -> str:
    return "open board" if maze == "none" else maze


def _on_maze(game: str, maze: str) -> Game:
    if "," in maze:
        raise InputError(f"a spec could not name the maze {shorten(maze, 200)}; give one to each --maze")
    name, settings = split_spec(game)
    return make_game(join_spec(name, settings | {"maze": maze}))


def _tell(report: Report, done: int, title: str, games: int, _moves: int) -> None:
    report(done, f"{title}, game {games:,}")
