"""The ratings of levels, as tables for people and as CSV."""

import csv
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich.table import Table
from rich.text import Text

from ...engine.errors import InputError
from ...engine.game import Json
from .drawing import heading, table
from .output import abridged, console, counted, number
from .score_report import percent

CAVEAT = "These are bots' rates. They are not calibrated to people."

_FEW_LEVELS = 3  # whose tables fit on a screen
_FORMULA_STARTS = "=", "+", "-", "@", "\t", "\r"


def print_ratings(document: Json) -> None:
    out, target = console(), percent(document["target"])
    names = Counter(level["name"] for level in document["levels"])
    for level in document["levels"]:
        goal = f"{level['goal']} in" if level["goal"] else "no goal,"
        title = f"{abridged(level['name'])}: {goal} {counted(level['moves'], 'move')}"
        source = f"  {abridged(level['source'])}" if names[level["name"]] > 1 else ""  # as of a copied file
        out.print(heading(title) + Text(source, "not bold"), soft_wrap=True)
        out.print(_passes(level, target) if level["goal"] else _scores(level, target))
        if level["change"]:
            out.print()
            out.print(_changes(level["change"], abridged(document["against"])))
        out.print()
    if len(with_goals := [level for level in document["levels"] if level["goal"]]) > _FEW_LEVELS:
        out.print(heading("Pass rates, level by level"), _overview(with_goals), "", sep="\n")
    out.print(f"{CAVEAT} Seeds run from {document['seed']}.", soft_wrap=True)


def _overview(levels: Sequence[Json]) -> Table:
    rows = table("level", ">moves", *(f">{bot}" for bot in levels[0]["skills"]))
    for level in levels:
        rates = (percent(skill["pass_rate"]["value"]) for skill in level["skills"].values())
        rows.add_row(abridged(level["name"]), f"{level['moves']:,}", *rates)
    return rows


def _passes(level: Json, target: str) -> Table:
    rows = table("bot", ">games", ">passes", ">95% interval", f">moves for {target}", ">score", ">shuffles")
    for bot, skill in level["skills"].items():
        rate = skill["pass_rate"]
        rows.add_row(
            bot,
            f"{skill['games']:,}",
            heading(percent(rate["value"])),
            " to ".join(map(percent, rate["ci95"])),
            _limit(skill["suggested_moves"], level["horizon"]),
            f"{skill['score']['value']:,.1f}",
            f"{skill['shuffles']:.2f}",
        )
    return rows


def _scores(level: Json, target: str) -> Table:
    rows = table("bot", ">games", ">score", ">95% interval", f">{target} reach", ">shuffles")
    for bot, skill in level["skills"].items():
        rows.add_row(
            bot,
            f"{skill['games']:,}",
            heading(number(skill["score"]["value"])),
            " to ".join(map(number, skill["score"]["ci95"] or ())) or "unknown",
            f"{skill['suggested_score']:,}",
            f"{skill['shuffles']:.2f}",
        )
    return rows


def _limit(suggested: Json, horizon: int) -> str:
    if suggested["value"] is None:
        return f"over {horizon:,}"
    least, most = suggested["ci95"]
    return f"{suggested['value']}" + ("" if least == most else f" ({least} to {most or '?'})")


def _changes(changes: Json, baseline: str) -> Table:
    rows = table(f"against {baseline}", ">games", ">pass rate, in points", ">score")
    for bot, change in changes.items():
        rows.add_row(bot, f"{change['games']:,}", _gap(change["pass_rate"], 100), _gap(change["score"], 1))
    return rows


def _gap(estimate: Json | None, scale: int) -> str:
    if estimate is None:
        return "no goal"
    ends = " to ".join(f"{scale * end:+z,.1f}" for end in estimate["ci95"] or ())
    return f"{scale * estimate['value']:+z,.1f} ({ends or 'unknown'})"


def write_csv(document: Json, path: Path) -> None:
    rows = [_row(document, level, bot) for level in document["levels"] for bot in level["skills"]]
    try:
        # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
        with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _row(document: Json, level: Json, bot: str) -> Json:
    skill = level["skills"][bot]
    row = {
        "source": _as_text(level["source"]),
        "name": _as_text(level["name"]),
        "goal": level["goal"],
        "moves": level["moves"],
        "bot": bot,
        "games": skill["games"],
        **_columns("pass_rate", skill["pass_rate"]),
        "target": document["target"],
        **_columns("suggested_moves", skill["suggested_moves"]),
        "suggested_score": skill["suggested_score"],
        **_columns("score", skill["score"]),
        "median_score": skill["median_score"],
        "shuffles": round(skill["shuffles"], 4),
    }
    for figure in ("pass_rate", "score") if level["change"] else ():
        row |= _columns(f"{figure}_change", level["change"][bot][figure])
    return row


def _columns(name: str, estimate: Json | None) -> Json:
    values: Sequence[float | None] = (None, None, None)
    if estimate:
        values = (estimate["value"], *(estimate["ci95"] or (None, None)))
    names = name, f"{name}_low", f"{name}_high"
    return {name: value and round(value, 4) for name, value in zip(names, values, strict=True)}


def _as_text(text: str) -> str:
    """A spreadsheet would run a level called `=1+1`."""
    return f"'{text}" if text.lstrip(" ").startswith(_FORMULA_STARTS) else text
