"""`qcade study`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .arguments import EachTraining, Jobs, PlotFile, RayAddress, check_seconds, cores
from .evaluate import FirstSeed, Games, MaxMoves
from .output import JsonFlag, console, counted, number, print_json
from .progress import progress

if TYPE_CHECKING:
    from ...engine.game import Json


def study(
    game: Annotated[str, typer.Argument(metavar="GAME", help="Such as tetris:rules=simple,height=8.")],
    learner: Annotated[str, typer.Argument(metavar="LEARNER", help="Such as lspi or cem:features=bcts.")],
    seconds: EachTraining = 10,
    games: Games = 500,
    seed: FirstSeed = 0,
    jobs: Jobs = None,
    ray: RayAddress = None,
    max_moves: MaxMoves = None,
    plot: PlotFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Find which of a Tetris learner's features matter.

    It trains with them all, then without each in turn, and plays every result on the same seeds.

    \b
    Example:
      qcade study tetris:rules=simple,height=7 cem:features=dellacherie --seconds 5 --plot study.png
    """
    from ...agents.evaluation import evaluation_seeds
    from ...agents.tetris.study import Study
    from ...engine.registry import make_game

    check_seconds(seconds)
    seeds = evaluation_seeds(seed, games)
    if plot:
        from .plots import check_path

        check_path(plot)
    with cores(jobs, ray) as count:
        with progress("Loading"):
            planned = Study(make_game(game), learner, count)
        with progress(f"Training {planned.trainings} times for {seconds:g} s", planned.trainings) as report:
            result = planned.run(seconds, seeds, max_moves, report)
    (print_json if as_json else _print_study)(result)
    if plot:
        _plot_study(result, plot)
        typer.echo(f"Wrote {plot}", err=True)


def _compared(result: "Json") -> dict[str, "Json"]:
    without = {f"without {row['feature']}": row for row in result["without"]}
    return {"all, trained again": result["retrained"], **without}


def _print_study(result: "Json") -> None:
    from .drawing import heading, table
    from .score_report import describe_setting, interval

    out, compared = console(), _compared(result)
    title = f"{result['learner'].partition(':')[0]}, trained for {result['seconds']:g} s, on"
    out.print(heading(f"{title} {describe_setting(result)}"), soft_wrap=True, end="\n\n")
    rows = table("features", ">mean lines", ">against all", ">95% interval")
    rows.add_row("all", heading(number(result["all"]["mean"])))
    for name, row in compared.items():
        gap = row["difference"]
        rows.add_row(
            name, number(row["mean"]), number(gap["mean"], signed=True), interval(gap["ci95"], signed=True)
        )
    out.print(rows)
    out.print("The intervals cover the luck of the games. Training again shows the luck of training.")
    if cut_off := sum(row["truncated"] for row in (result["all"], *compared.values())):
        warning = f"{counted(cut_off, 'game')} cut off at {counted(result['max_moves'], 'move')}"
        out.print(f"{warning}, so those means are lower bounds.", style="yellow", soft_wrap=True)


def _plot_study(result: "Json", path: Path) -> None:
    from matplotlib.figure import Figure

    from .plots import COLOURS, INK, margin, save_figure
    from .score_report import describe_setting

    compared = _compared(result)
    figure = Figure(figsize=(8, 1.4 + 0.32 * len(compared)), layout="constrained")
    figure.suptitle(describe_setting(result), parse_math=False)
    axes = figure.subplots()
    gaps = [row["difference"] for row in compared.values()]
    margins = [margin(gap) for gap in gaps]
    colours = ["0.6", *[COLOURS[0]] * len(result["without"])]
    axes.barh(list(compared), [gap["mean"] for gap in gaps], xerr=margins, color=colours, ecolor=INK)
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.invert_yaxis()
    axes.set_xlabel(f"mean lines against all features' {number(result['all']['mean'])}, with 95% intervals")
    axes.spines[["top", "right"]].set_visible(False)
    save_figure(figure, path)
