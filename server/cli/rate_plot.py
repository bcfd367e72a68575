"""The ratings of levels as a picture: each level's rates, and for a few levels their curves too."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...agents.match3.rating.rating import BOTS
from ...engine.game import Json
from .output import abridged
from .plots import COLOURS, INK, save_figure
from .rate_report import CAVEAT

_MOST_CURVES = 4
_TALLEST = 200  # inches
_LOOKS: dict[str, Json] = {
    bot: {"color": colour, "marker": marker}
    for bot, colour, marker in zip(BOTS, COLOURS, "os^", strict=False)
}


def plot_ratings(document: Json, path: Path) -> None:
    with_goal = [level for level in document["levels"] if level["goal"]]
    without = [level for level in document["levels"] if not level["goal"]]
    curves = with_goal if len(with_goal) <= _MOST_CURVES else []
    groups = [(levels, key) for levels, key in ((with_goal, "pass_rate"), (without, "score")) if levels]
    heights = [0.5 + 0.34 * len(levels) for levels, _ in groups] + [2.4] * len(curves)
    figure = Figure(figsize=(8, min(1.6 + sum(heights), _TALLEST)), layout="constrained")
    figure.suptitle(CAVEAT, fontsize=10)
    panels = figure.subplots(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    for axes, (levels, key) in zip(panels, groups, strict=False):
        _draw_estimates(axes, levels, key)
    for axes, level in zip(panels[len(groups) :], curves, strict=True):
        _draw_curves(axes, level, document["target"])
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    keys = [Line2D([], [], **look) for look in _LOOKS.values()]
    figure.legend(keys, BOTS, loc="outside lower center", ncols=len(BOTS), frameon=False)
    save_figure(figure, path)


def _draw_estimates(axes: Axes, levels: Sequence[Json], key: str) -> None:
    for place, bot in enumerate(BOTS):
        for row, level in enumerate(levels):
            estimate, height = level["skills"][bot][key], row + 0.22 * (place - 1)
            axes.plot(estimate["value"], height, markersize=5, clip_on=False, **_LOOKS[bot])
            if estimate["ci95"]:
                axes.hlines(height, *estimate["ci95"], color=_LOOKS[bot]["color"])
    for row in range(0, len(levels), 2):
        axes.axhspan(row - 0.5, row + 0.5, color=INK, alpha=0.04, linewidth=0)
    axes.set_yticks(range(len(levels)), [abridged(level["name"]) for level in levels], parse_math=False)
    axes.set_ylim(len(levels) - 0.5, -0.5)
    axes.grid(axis="x", alpha=0.3)
    if key == "score":
        axes.set(xlabel="mean score on levels with no goal, with 95% intervals", xlim=(0, None))
    else:
        axes.set(xlabel="pass rate, with 95% intervals", xlim=(0, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def _draw_curves(axes: Axes, level: Json, target: float) -> None:
    longest = max(len(skill["pass_curve"]) for skill in level["skills"].values())
    for bot, skill in level["skills"].items():
        curve = skill["pass_curve"] + skill["pass_curve"][-1:] * (longest - len(skill["pass_curve"]))
        axes.plot(curve, markevery=[level["moves"]], clip_on=False, **_LOOKS[bot])
    axes.axvline(level["moves"], color=INK, linewidth=1, linestyle="--")
    axes.axhline(target, color=INK, linewidth=0.8, linestyle=":")
    axes.set_title(f"{abridged(level['name'])}: {level['goal']}", loc="left", fontsize=10, parse_math=False)
    axes.set(xlabel="move limit (dashed at the level's own; dotted at the target)", ylabel="pass rate")
    axes.set(xlim=(0, longest - 1), ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
