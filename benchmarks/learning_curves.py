"""The learning curves of several runs, side by side, against the moves that they played.

    python benchmarks/learning_curves.py curves.png runs/first agents/weights/snake/pixel-dqn/default

Each folder holds a `run.json`, as those that `qcade train` writes and the shipped ones do.
"""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from qcade.agents.learn.run import RECORD_FILE, RunRecord
from qcade.server.cli.plots import COLOURS, INK, save_figure

MOST_POINTS = 60


def draw(axes: Axes, record: RunRecord) -> None:
    """Each point is the mean of all the training games that ended in an equal share of the moves."""
    columns = ((point.seconds, point.steps, point.games, point.mean_score) for point in record.curve)
    seconds, steps, games, scores = np.array(list(columns)).T
    ended = np.diff(games, prepend=0)
    counts, edges = np.histogram(steps, MOST_POINTS, weights=ended)
    totals = np.histogram(steps, edges, weights=ended * scores)[0]
    axes.plot(edges[1:][counts > 0], totals[counts > 0] / counts[counts > 0], color=COLOURS[0])
    for resumed_at in np.cumsum([stint.seconds for stint in record.stints[:-1]]):
        axes.axvline(np.interp(resumed_at, seconds, steps), color=INK, linewidth=0.8, linestyle=":")
    axes.set_title(record.game, loc="left", fontsize=10, fontweight="bold", parse_math=False)
    axes.set(xlabel=f"moves, in {seconds[-1] / 60:.0f} minutes", xlim=(0, None))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("picture", type=Path)
    parser.add_argument("runs", type=Path, nargs="+")
    arguments = parser.parse_args()
    figure = Figure(figsize=(3.7 * len(arguments.runs), 3), layout="constrained")
    panels = figure.subplots(ncols=len(arguments.runs), squeeze=False)[0]
    for panel, folder in zip(panels, arguments.runs, strict=True):
        draw(panel, RunRecord.model_validate_json((folder / RECORD_FILE).read_bytes()))
    panels[0].set_ylabel("mean score of training games")
    save_figure(figure, arguments.picture)
