"""The results of `eval` and `compare`, for people."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console

from ...agents.own import names_a_file
from ...agents.results import scores_of
from ...engine.game import Json
from .drawing import heading, table
from .histogram import histogram
from .output import console, counted, number, spec_title

_FEW_VALUES = 10


def describe_setting(result: Json) -> str:
    first, games = result["seed"], result["games"]
    against = f" against {result['opponent']}" if result["opponent"] else ""
    seeds = f"seeds {first} to {first + games - 1}" if games > 1 else f"seed {first}"
    return f"{spec_title(result['game'])}{against}: {counted(games, 'game')}, {seeds}"


def interval(ci95: Sequence[float] | None, *, signed: bool = False) -> str:
    return " to ".join(number(end, signed=signed) for end in ci95) if ci95 else "unknown"


def circled_games(summary: Json) -> int:
    """How many the game itself cut off, short of the limit on moves, because they were getting nowhere."""
    return sum(game["truncated"] and game["moves"] < summary["max_moves"] for game in summary["episodes"])


def short_names(summaries: Sequence[Json]) -> dict[str, str]:
    """A file goes by its own name, unless two share one."""
    specs = {summary["agent"] for summary in summaries}
    names = {spec: Path(spec).name if names_a_file(spec) else spec for spec in specs}
    return names if len(set(names.values())) == len(specs) else {spec: spec for spec in specs}


def print_evaluation(summary: Json) -> None:
    out = console()
    out.print(heading(f"{summary['agent']} on {describe_setting(summary)}"), soft_wrap=True, end="\n\n")
    figures = table("", ">", "", ruled=False)
    figures.add_row(
        "mean score", heading(number(summary["mean"])), f"95% interval {interval(summary['ci95'])}"
    )
    figures.add_row(
        "median score",
        number(summary["median"]),
        f"from {number(summary['min'])} to {number(summary['max'])}",
    )
    if summary["wins"] is not None:
        low, high = map(percent, summary["win_rate_ci95"])
        figures.add_row("won", percent(summary["win_rate"]), f"95% interval {low} to {high}")
    for name, mean in summary["means"].items():
        figures.add_row(f"mean {name.replace('_', ' ')}", number(mean), _shares(name, summary["episodes"]))
    figures.add_row("ms a move", _speed(summary))
    out.print(figures)
    _print_scores(out, ["games"], [summary])


def print_comparison(comparison: Json) -> None:
    out, summaries = console(), comparison["agents"]
    names = short_names(summaries)
    out.print(heading(describe_setting(comparison)), soft_wrap=True, end="\n\n")
    agents = table("agent", ">mean", ">95% interval", ">median", ">won", ">ms a move")
    for summary in summaries:
        mean, median = number(summary["mean"]), number(summary["median"])
        won = "unknown" if summary["wins"] is None else percent(summary["win_rate"])
        agents.add_row(
            names[summary["agent"]], heading(mean), interval(summary["ci95"]), median, won, _speed(summary)
        )
    out.print(agents)
    out.print()
    pairs = table("seed for seed", ">mean", ">95% interval", ">ahead-level-behind")
    for pair in comparison["differences"]:
        mean = number(pair["mean"], signed=True)
        pairs.add_row(
            f"{names[pair['agent']]} − {names[pair['baseline']]}",
            heading(mean) if _is_clear(pair) else mean,
            interval(pair["ci95"], signed=True) + ("  " if _is_clear(pair) else " ?"),
            f"{pair['ahead']}-{pair['level']}-{pair['behind']}",
        )
    out.print(pairs)
    if not all(map(_is_clear, comparison["differences"])):
        out.print("? These games do not show which of the two is better.")
    _print_scores(out, [names[summary["agent"]] for summary in summaries], summaries)


def _print_scores(out: Console, names: Sequence[str], summaries: Sequence[Json]) -> None:
    if summaries[0]["games"] > 1:
        out.print()
        out.print(histogram(names, [scores_of(summary) for summary in summaries], out.width))
    for summary in summaries:
        circled = circled_games(summary)
        at_limit = f"at {counted(summary['max_moves'], 'move')}"
        for count, cause in ((circled, "for circling"), (summary["truncated"] - circled, at_limit)):
            if count:
                warning = f"{count:,} of {counted(summary['games'], 'game')} cut off {cause}"
                out.print(
                    f"\n{summary['agent']}: {warning}, and scored there (truncated).",
                    style="yellow",
                    soft_wrap=True,
                )


def _is_clear(difference: Json) -> bool:
    return bool(difference["ci95"]) and not difference["ci95"][0] <= 0 <= difference["ci95"][1]


def percent(share: float) -> str:
    """A rare event is never rounded to 0% or 100%."""
    if 0 < share < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < share < 1 else f"{100 * share:.1f}".removesuffix(".0") + "%"


def _speed(summary: Json) -> str:
    milliseconds = summary["ms_per_move"]
    return "no moves" if milliseconds is None else number(float(f"{milliseconds:.2g}"))


def _shares(stat: str, episodes: Sequence[Json]) -> str:
    """How often each value came up, for a stat that takes only a few, such as the largest tile."""
    tally = Counter(episode[stat] for episode in episodes)
    if not 1 < len(tally) <= min(_FEW_VALUES, len(episodes) // 2):
        return ""
    return ", ".join(f"{value}: {percent(count / len(episodes))}" for value, count in sorted(tally.items()))
