"""Pictures of results. They are drawn without pyplot, so no display is needed."""

import itertools
import warnings
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ...agents.learn.run import Point, RunRecord
from ...agents.results import scores_of
from ...engine.errors import InputError
from ...engine.game import Json
from .arguments import check_writable
from .histogram import Bins, shared_bins
from .output import abridged, number, spec_title
from .score_report import describe_setting, interval, short_names

_FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".webp")
COLOURS = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#e69f00",
    "#56b4e9",
)  # told apart by the colour-blind
INK = "#222222"
_NUMBERS = FuncFormatter(lambda value, _: number(value))


def check_path(path: Path) -> None:
    """Refuse now what could not be written after a long wait."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"cannot tell what kind of picture {path} is; end it in {', '.join(_FORMATS)}")
    check_writable(path)


def margin(estimate: Json) -> float:
    """Half the width of a mean's interval."""
    return float(estimate["ci95"][1] - estimate["mean"]) if estimate["ci95"] else 0.0


def plot_scores(comparison: Json, path: Path) -> None:
    """One histogram for each agent, stacked over a shared axis."""
    summaries = comparison["agents"]
    names = short_names(summaries)
    bins = shared_bins(
        [scores_of(summary) for summary in summaries], most=50 if comparison["games"] > 50 else 30
    )
    figure = Figure(figsize=(8, 1 + 1.5 * len(summaries)), layout="constrained")
    figure.suptitle(describe_setting(comparison), parse_math=False, wrap=True)
    rows = figure.subplots(len(summaries), sharex=True, sharey=True, squeeze=False)[:, 0]
    for axes, summary, colour in zip(rows, summaries, itertools.cycle(COLOURS)):
        axes.stairs(bins.counts(scores_of(summary)), bins.edges, fill=True, color=colour)
        axes.axvline(summary["mean"], color=INK, linewidth=1, linestyle="--")
        cut_off = f", {summary['truncated']:,} cut off" if summary["truncated"] else ""
        figures = f"mean {number(summary['mean'])} (95%: {interval(summary['ci95'])}){cut_off}"
        name = abridged(names[summary["agent"]])
        axes.set_title(name, loc="left", fontsize=10, fontweight="bold", parse_math=False)
        axes.set_title(figures, loc="right", fontsize=9)
        axes.set_ylabel("games")
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        _tidy(axes)
    _score_axis(rows[-1], bins)
    save_figure(figure, path)


def plot_curve(record: RunRecord, path: Path) -> None:
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    slices = itertools.pairwise([Point(), *record.curve])
    curve = [point for before, point in slices if point.games > before.games]  # the others have no score
    seconds, scores = [point.seconds for point in curve], [point.mean_score for point in curve]
    axes.plot(seconds, scores, color=COLOURS[0], marker="o" if len(curve) < 40 else "", markersize=4)
    for resumed_at in itertools.accumulate(stint.seconds for stint in record.stints[:-1]):
        axes.axvline(resumed_at, color=INK, linewidth=0.8, linestyle=":")
    resumes = " (dotted where it resumed)" if len(record.stints) > 1 else ""
    name = record.stints[-1].learner.partition(":")[0]
    title = f"{name} learning {spec_title(record.game)}"
    axes.set_title(title, loc="left", fontweight="bold", parse_math=False)
    axes.set(xlabel=f"seconds of training{resumes}", ylabel="mean score of training games")
    axes.set(xlim=(0, None), ylim=(min([0, *scores]), None))
    axes.grid(axis="y", alpha=0.3)
    _tidy(axes)
    save_figure(figure, path)


def _score_axis(axes: Axes, bins: Bins) -> None:
    if bins.logarithmic:
        least = bins.edges[0] or bins.edges[1]
        axes.set_xscale("symlog", linthresh=least, linscale=0.2)  # unlike "log", it has room for a score of 0
        multiples = (1, 2, 5) if bins.edges[-1] < 2000 * least else (1,)
        powers = range(len(str(bins.edges[-1])))
        ticks = [multiple * 10**power for power in powers for multiple in multiples]
        axes.set_xticks([0, *(tick for tick in ticks if tick >= least)])
    axes.xaxis.set_major_formatter(_NUMBERS)
    axes.set_xlim(bins.edges[0], bins.edges[-1])
    axes.set_xlabel(f"score{', log scale' if bins.logarithmic else ''} (dashed at the mean)")


def _tidy(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.yaxis.set_major_formatter(_NUMBERS)


def save_figure(figure: Figure, path: Path) -> None:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # a file's name may be in any script
            figure.savefig(path, dpi=150)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
