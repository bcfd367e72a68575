"""`qcade rate`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.errors import InputError
from .arguments import Jobs, PlotFile, RayAddress, check_writable, cores
from .evaluate import FirstSeed
from .output import JsonFlag, abridged, counted, print_json
from .progress import progress

if TYPE_CHECKING:
    from ...agents.match3.rating.rating import Plan
    from ...agents.match3.rating.sources import Found
    from ...engine.game import Json

_FINEST, _ROUGHEST = 0.5, 25


def rate(
    levels: Annotated[
        list[str], typer.Argument(metavar="LEVEL...", help="Files, folders, or built-in levels and sets.")
    ],
    target: Annotated[
        str, typer.Option(metavar="RATE", help="Suggest a move limit for this pass rate: 60% or 0.6.")
    ] = "60%",
    precision: Annotated[
        float, typer.Option(metavar="POINTS", help="Play until every pass rate is known to within this.")
    ] = 3,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=1_000_000, help="Play this many, whatever the precision."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="Compare each level with this one, seed for seed.")
    ] = None,
    seed: FirstSeed = 0,
    jobs: Jobs = None,
    ray: RayAddress = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each level and bot.")
    ] = None,
    plot: PlotFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Rate the difficulty of Match-3 levels.

    A beginner, a regular and an expert bot play each level. Their pass rates are not calibrated to people.
    A file that is refused is named, and the others are still rated.

    \b
    Examples:
      qcade rate my_levels --csv rates.csv --plot rates.png --jobs 2
      qcade rate new.txt --against old.txt --target 80%
    """
    from ...agents.evaluation import evaluation_seeds
    from ...agents.match3.rating.rating import Plan
    from .rate_report import print_ratings, write_csv

    if not _FINEST <= precision <= _ROUGHEST:
        raise InputError(f"--precision is from {_FINEST} to {_ROUGHEST} percentage points, not {precision:g}")
    plan, wanted = Plan(precision / 100, games, seed), _share(target)
    evaluation_seeds(seed, plan.most_games)
    if csv:
        check_writable(csv)
    if plot:
        from .plots import check_path

        check_path(plot)
    with progress("Loading"):
        baseline = None if against is None else _only_level(against)
        found, refused = _gather(levels)
    if not found:
        raise InputError("\n".join(refused))
    with cores(jobs, ray) as count:
        document = _rate_all(found, baseline, plan, wanted, count) | {"refused": refused}
    (print_json if as_json else print_ratings)(document)
    if csv:
        write_csv(document, csv)
        typer.echo(f"Wrote {csv}", err=True)
    if plot:
        from .rate_plot import plot_ratings

        plot_ratings(document, plot)
        typer.echo(f"Wrote {plot}", err=True)
    if refused:
        raise InputError("\n  ".join([f"{counted(len(refused), 'level')} could not be rated:", *refused]))


def _share(target: str) -> float:
    try:
        amount = float(target.removesuffix("%"))
    except ValueError:
        amount = 0
    share = amount / 100 if target.endswith("%") or amount > 1 else amount
    if not 0 < share < 1:
        raise InputError(f"--target is a pass rate above 0% and below 100%, such as 60% or 0.6, not {target}")
    return share


def _gather(names: Sequence[str]) -> tuple[list["Found"], list[str]]:
    from ...agents.match3.rating.sources import Found, find_levels

    found, refused = [], []
    for name in names:
        entries = list(find_levels(name))
        found += sorted((entry for entry in entries if isinstance(entry, Found)), key=_as_explorer_sorts)
        refused += [str(entry) for entry in entries if isinstance(entry, InputError)]
    return found, refused


def _as_explorer_sorts(entry: "Found") -> str:
    """Level 2 comes before level 10, in either case."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), entry.source.casefold())


def _only_level(name: str) -> "Found":
    found, refused = _gather([name])
    if refused or len(found) > 1:
        raise InputError(f"--against: {refused[0] if refused else f'give one level, not {len(found)}'}")
    return found[0]


def _rate_all(
    found: Sequence["Found"], baseline: "Found | None", plan: "Plan", target: float, jobs: int
) -> "Json":
    from ...agents.match3.rating.figures import compare_ratings, describe_rating
    from ...agents.match3.rating.rating import Rating
    from ...agents.workers import workers

    total = len(found) + bool(baseline)
    with workers(jobs, processes=False) as executor, progress("Rating", total) as report:

        def finished(entry: "Found", done: int) -> Rating:
            rating = Rating(entry.level, plan)
            title = f"{abridged(entry.level.name)} ({done + 1} of {total})"
            rating.finish(executor, jobs, lambda bot, games: report(done, f"{title}, {bot}, game {games:,}"))
            return rating

        before = baseline and finished(baseline, 0)
        levels = []
        for done, entry in enumerate(found, start=bool(baseline)):
            rating = finished(entry, done)
            change = before and compare_ratings(rating, before)
            levels.append({"source": entry.source, **describe_rating(rating, target), "change": change})
    return {
        "seed": plan.first_seed,
        "target": target,
        "against": baseline and baseline.source,
        "levels": levels,
    }
