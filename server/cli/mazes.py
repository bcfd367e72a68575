"""`qcade mazes`."""

from typing import Annotated

import typer

from .arguments import EachTraining, Jobs, PlotFile, check_seconds
from .evaluate import FirstSeed, Games, MaxMoves
from .output import JsonFlag, print_json, stdout_kept_clean
from .progress import progress


def mazes(
    game: Annotated[str, typer.Argument(metavar="GAME", help="Such as snake or snake:tail=solid.")],
    agents: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[AGENT]...", help="Who plays beside the learner, if not the reflex agent and champion."
        ),
    ] = None,
    maze: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A built-in maze or a file; repeat it for more. By default, all."),
    ] = None,
    learner: Annotated[str, typer.Option(metavar="SPEC", help="What to train on each maze.")] = "qlearning",
    seconds: EachTraining = 1,
    games: Games = 100,
    seed: FirstSeed = 0,
    jobs: Jobs = 1,
    max_moves: MaxMoves = None,
    plot: PlotFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Compare agents across a game's mazes.

    It trains a learner on each maze, and plays it there beside the same learner trained on GAME as given,
    and beside other agents.

    \b
    Examples:
      qcade mazes snake:tail=solid --plot mazes.png
      qcade mazes snake manhattan my_agent.py --maze wall --maze my_maze.txt
    """
    from ...agents.evaluation import evaluation_seeds
    from ...agents.maze_trials import MazeTrials
    from .maze_report import describe_mazes, plot_mazes, print_mazes
    from .plots import check_path

    check_seconds(seconds)
    seeds = evaluation_seeds(seed, games)
    if plot:
        check_path(plot)
    with stdout_kept_clean():
        with progress("Loading"):
            planned = MazeTrials(game, maze or (), agents or (), learner, max_moves)
        with progress("Comparing mazes", len(planned.games)) as report:
            comparison = describe_mazes(
                planned, seconds, seeds, planned.run(seconds, seeds, jobs or 1, report)
            )
    (print_json if as_json else print_mazes)(comparison)
    if plot:
        plot_mazes(comparison, plot)
        typer.echo(f"Wrote {plot}", err=True)
