"""`qcade eval` and `qcade compare`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.errors import InputError
from .arguments import AgentSpec, GameSpec, Jobs, PlotFile, RayAddress, cores
from .output import JsonFlag, counted, print_json, stdout_kept_clean
from .progress import progress

if TYPE_CHECKING:
    from ...agents.evaluation import Episode, Trial
    from ...agents.gym.trial import GymTrial
    from ...engine.game import Json

_DEFAULT_GAMES = 100

Games = Annotated[int, typer.Option(metavar="N", min=1, max=10_000_000, help="How many games to play.")]
FirstSeed = Annotated[int, typer.Option(metavar="S", help="Game i, counted from 0, has the seed S+i.")]
MaxMoves = Annotated[
    int | None,
    typer.Option(
        metavar="M", min=1, help="Cut a game off after this many moves, not at the game's own limit."
    ),
]
Opponent = Annotated[
    str | None,
    typer.Option(metavar="AGENT", help="Who plays the other side of a two-player game, if not random."),
]


def evaluate(
    game: GameSpec,
    agent: AgentSpec,
    games: Games = _DEFAULT_GAMES,
    seed: FirstSeed = 0,
    jobs: Jobs = None,
    ray: RayAddress = None,
    max_moves: MaxMoves = None,
    opponent: Opponent = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure an agent over many games.

    The scores depend on the seeds alone, not on --jobs or --ray.

    \b
    Examples:
      qcade eval 2048 expectimax:depth=2 --games 50 --jobs 2
      qcade eval 2048 my_agent.py --json
      qcade eval ALE/Pong-v5 pixel-dqn:weights=runs/pong --games 10
    """
    from .score_report import print_evaluation

    (summary,) = _measure(game, [agent], games, seed, jobs, ray, max_moves, opponent)
    (print_json if as_json else print_evaluation)(summary)


def compare(
    game: GameSpec,
    agents: Annotated[list[str], typer.Argument(metavar="AGENT AGENT...", help="Two or more.")],
    games: Games = _DEFAULT_GAMES,
    seed: FirstSeed = 0,
    jobs: Jobs = None,
    ray: RayAddress = None,
    max_moves: MaxMoves = None,
    opponent: Opponent = None,
    plot: PlotFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Play agents on the same seeds, and see who is better.

    \b
    Example:
      qcade compare 2048 random greedy expectimax:depth=2 --plot scores.png
    """
    from ...agents.results import compare_summaries
    from .score_report import print_comparison

    if len(agents) < 2:
        raise InputError("compare needs at least two agents; `qcade eval` measures one")
    if plot:
        from . import plots

        plots.check_path(plot)
    comparison = compare_summaries(_measure(game, agents, games, seed, jobs, ray, max_moves, opponent))
    (print_json if as_json else print_comparison)(comparison)
    if plot:
        plots.plot_scores(comparison, plot)
        typer.echo(f"Wrote {plot}", err=True)


def _measure(
    game: str,
    agents: Sequence[str],
    games: int,
    seed: int,
    jobs: int | None,
    ray: str | None,
    max_moves: int | None,
    opponent: str | None,
) -> list["Json"]:
    from ...agents.evaluation import evaluation_seeds
    from ...agents.results import summarise

    trial_type = _trial_type(game)
    seeds = evaluation_seeds(seed, games)
    with stdout_kept_clean(), cores(jobs, ray) as count:
        with progress("Loading"):  # every agent first, so that a slip in the last costs no wait
            trials = [trial_type(game, agent, opponent, max_moves) for agent in agents]
        return [summarise(trial, play_with_progress(trial, seeds, count)) for trial in trials]


def _trial_type(game: str) -> type["Trial | GymTrial"]:
    from ...agents.evaluation import Trial
    from ...agents.gym.spec import names_an_env

    if not names_an_env(game):
        return Trial
    from ...agents.gym.trial import GymTrial

    return GymTrial


def play_with_progress(trial: "Trial | GymTrial", seeds: range, jobs: int) -> list["Episode"]:
    total = counted(len(seeds), "game")
    with progress(f"Playing {trial.agent.spec}", len(seeds)) as report:
        return trial.play(
            seeds, jobs, lambda games, moves: report(games, f"{games:,} of {total}, {counted(moves, 'move')}")
        )
