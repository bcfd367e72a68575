"""The comparison across mazes as a JSON document, and that document as a table and a plot."""

import itertools
from collections.abc import Iterable
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from ...agents.maze_trials import MazeResult, MazeTrials, maze_title
from ...engine.game import Json
from .drawing import heading, table
from .output import abridged, console, counted
from .plots import COLOURS, INK, margin, save_figure
from .score_report import circled_games, describe_setting, percent


def describe_mazes(trials: MazeTrials, seconds: float, seeds: range, results: Iterable[MazeResult]) -> Json:
    mazes = [
        {
            "maze": maze,
            "game": trials.games[maze].spec,
            "training_steps": steps,
            "agents": [_row(name, summary) for name, summary in summaries.items()],
        }
        for maze, steps, summaries in results
    ]
    setting = {"game": trials.home.spec, "opponent": None, "games": len(seeds), "seed": seeds[0]}
    return setting | {"learner": trials.learner, "seconds": seconds, "mazes": mazes}


def _row(name: str, summary: Json) -> Json:
    kept = {key: summary[key] for key in ("mean", "ci95", "median", "wins", "truncated", "max_moves")}
    deaths = sum(not (episode["won"] or episode["truncated"]) for episode in summary["episodes"])
    return {"agent": name, **kept, "deaths": deaths, "circled": circled_games(summary)}


def _title(comparison: Json) -> str:
    return f"{describe_setting(comparison)}; {comparison['seconds']:g} s for each training"


def _score(score: float) -> str:
    return f"{score:z,.1f}"


def print_mazes(comparison: Json) -> None:
    out, at_limit = console(), 0
    out.print(heading(_title(comparison)), soft_wrap=True, end="\n\n")
    rows = table("maze", "agent", ">mean", ">95% interval", ">died", ">circled")
    rows.collapse_padding, rows.padding = True, (0, 0, 0, 1)
    for maze in comparison["mazes"]:
        for place, row in enumerate(maze["agents"]):
            shares = (percent(row[key] / comparison["games"]) for key in ("deaths", "circled"))
            interval = " to ".join(map(_score, row["ci95"] or ())) or "unknown"
            title = "" if place else maze_title(maze["maze"])
            rows.add_row(title, row["agent"], heading(_score(row["mean"])), interval, *shares)
            at_limit += row["truncated"] - row["circled"]
        rows.add_section()
    out.print(rows)
    out.print("\nA game that circles is cut off, and scored there.")
    out.print("The intervals cover the luck of the games, not of training.")
    if at_limit:
        warning = f"{counted(at_limit, 'game')} cut off at the limit on moves, and scored there."
        out.print(warning, style="yellow", soft_wrap=True)


def plot_mazes(comparison: Json, path: Path) -> None:
    """Each maze's mean scores, and beside them how often each agent circled."""
    mazes = comparison["mazes"]
    names = [row["agent"] for row in max((maze["agents"] for maze in mazes), key=len)]
    colours = dict(zip(names, itertools.cycle(COLOURS)))
    figure = Figure(figsize=(9, 2 + 0.17 * (len(names) + 1) * len(mazes)), layout="constrained")
    figure.suptitle(_title(comparison), parse_math=False, wrap=True)
    scores, circling = figure.subplots(1, 2, sharey=True, width_ratios=(5, 2))
    thickness = 1 / (len(names) + 1)
    for middle, rows in enumerate(maze["agents"] for maze in mazes):
        places = [middle + (rank - (len(rows) - 1) / 2) * thickness for rank in range(len(rows))]
        fills, means = [colours[row["agent"]] for row in rows], [row["mean"] for row in rows]
        bars = scores.barh(places, means, thickness, xerr=list(map(margin, rows)), color=fills, ecolor=INK)
        scores.bar_label(bars, list(map(_score, means)), padding=3, fontsize=8)
        shares = [row["circled"] / comparison["games"] for row in rows]
        bars = circling.barh(places, shares, thickness, color=fills)
        circling.bar_label(bars, list(map(percent, shares)), padding=3, fontsize=8)
    titles = [abridged(maze_title(maze["maze"])) for maze in mazes]
    scores.set_yticks(range(len(mazes)), titles, parse_math=False)
    scores.set(xlabel="mean score, with 95% intervals", ylim=(len(mazes) - 0.5, -0.5), xmargin=0.08)
    if all(row["mean"] >= 0 for maze in mazes for row in maze["agents"]):
        scores.set_xlim(left=0)
    circling.set(xlabel="games cut off for circling", xlim=(0, 1.2), xticks=(0, 0.5, 1))
    circling.xaxis.set_major_formatter(PercentFormatter(1))
    for axes in (scores, circling):
        axes.spines[["top", "right"]].set_visible(False)
    keys = [Patch(color=colour) for colour in colours.values()]
    legend = figure.legend(keys, map(abridged, names), loc="outside lower center", ncols=2, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    save_figure(figure, path)
