"""The results of `match3-tests`, and the training curves of its agents."""

import itertools
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from rich.table import Table

from ...agents.learn.run import RunRecord
from ...agents.match3.policy_tests import TESTS
from ...engine.game import Json
from ...engine.specs import split_spec
from .drawing import heading, table
from .output import abridged, console, counted
from .plots import COLOURS, save_figure
from .score_report import describe_setting, short_names

_TITLES = {"levels": "I. The levels", "rotations": "II. Their distinct rotations"}
_MOST_POINTS = 150
_NOTES = (
    "Return is a game's score, in which a useless swap pays 0. Rank is the place of the first valid swap in "
    "the agent's ordering, from 1, and reward is what that swap pays. Means and intervals are over games; "
    "the median and deviation of rank and reward are over moves.\n\n"
    "Published rows are from Kamaldinov and Makarov (2019). They were measured on other boards, so compare "
    "their ratios to random, not their means."
)


def print_tests(document: Json) -> None:
    out = console()
    for scenario in document["scenarios"]:
        setting = describe_setting(document | {"game": scenario["game"], "opponent": None})
        out.print(heading(f"{_TITLES[scenario['scenario']]} ({counted(scenario['levels'], 'board')})"))
        out.print(setting, soft_wrap=True, end="\n\n")
        out.print(_rows(scenario))
        out.print()
    out.print(_NOTES)


def _rows(scenario: Json) -> Table:
    rows = table("", "agent", ">mean", ">95% interval", ">median", ">deviation", ">× random")
    rows.collapse_padding, rows.padding = True, (0, 0, 0, 1)
    names = short_names(scenario["measured"])
    for test in TESTS:
        for place, row in enumerate(scenario["measured"]):
            rows.add_row("" if place else heading(test), names[row["agent"]], *_cells(row[test]))
        for row in scenario["published"]:
            if test in row:
                rows.add_row("", f"{row['agent']}, published", *_cells(row[test]), style="dim")
        rows.add_section()
    return rows


def _cells(spread: Json) -> list[str]:
    return [
        f"{spread['mean']:,.2f}",
        " to ".join(f"{end:,.2f}" for end in spread.get("ci95") or ()),
        f"{spread['median']:,g}",
        f"{spread['deviation']:,.2f}",
        "" if spread["ratio"] is None else f"{spread['ratio']:,.2f}",
    ]


def plot_training(records: Mapping[str, RunRecord], path: Path) -> None:
    """A colour for each learner, and dashes for its further weights."""
    figure = Figure(figsize=(11, 4.5), layout="constrained")
    figure.suptitle("Mean return of the training games, exploration included")
    by_time, by_moves = figure.subplots(1, 2, sharey=True)
    learners = [split_spec(spec)[0] for spec in records]
    colours = dict(zip(dict.fromkeys(learners), itertools.cycle(COLOURS)))
    for place, (spec, record) in enumerate(records.items()):
        seconds, steps, scores = _smoothed(record)
        dashes = ("-", "--", ":", "-.")[learners[:place].count(learners[place]) % 4]
        look: Json = {"color": colours[learners[place]], "linestyle": dashes}
        by_time.plot(seconds / 60, scores, label=abridged(spec).replace("$", r"\$"), **look)
        by_moves.plot(steps / 1e6, scores, **look)
    by_time.set(xlabel="minutes of training, by the wall clock", ylabel="tiles in a game")
    by_moves.set(xlabel="millions of moves")
    for axes in (by_time, by_moves):
        axes.set(xlim=(0, None), ylim=(0, None))
        axes.grid(axis="y", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False)
    save_figure(figure, path)


def _smoothed(record: RunRecord) -> np.ndarray:
    """Rows of seconds, moves and mean score, with neighbouring slices pooled by their numbers of games."""
    points = np.array([(p.seconds, p.steps, p.games, p.mean_score) for p in record.curve]).reshape(-1, 4)
    points[:, 2] = np.diff(points[:, 2], prepend=0)
    pools = np.array_split(points, _MOST_POINTS)
    scored = [
        (*pool[-1, :2], np.average(pool[:, 3], weights=pool[:, 2])) for pool in pools if pool[:, 2].any()
    ]
    return np.array(scored).reshape(-1, 3).T
