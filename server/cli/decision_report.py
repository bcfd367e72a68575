"""One decision as a JSON document, and that document for people."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from rich.table import Table

from ...agents.agent import Agent
from ...engine.game import Json, State
from ...engine.rules import CHANCE
from .drawing import bar, heading, table
from .output import console, number

_DETAILED = 4  # candidates whose terms and lines fit on a screen
_TERM_ROWS = 10
_BAR_WIDTH = 20
_WORST_BAR = 0.05
_QUANTILES = {"worst": 0, "25%": 0.25, "median": 0.5, "75%": 0.75, "best": 1}


def describe_decision(agent: Agent, state: State, player: int, seed: int) -> Json:
    game, decision = agent.game, agent.decide(state, player, seed)
    candidates = [
        {
            "label": game.label(player, candidate.action),
            **asdict(candidate),
            "line": [
                {"label": game.label(step.player, step.action), **asdict(step)}
                for step in decision.line(candidate.action)
            ],
        }
        for candidate in decision.candidates
    ]
    return {
        "game": game.spec,
        "agent": agent.spec,
        "seed": seed,
        "position": game.to_text(state),
        "player": player,
        "chosen": game.label(player, decision.action),
        "action": decision.action,
        "unit": decision.unit,
        "note": decision.note,
        "nodes": decision.nodes,
        "unpruned_nodes": decision.unpruned_nodes,
        "candidates": candidates,
    }


def print_decision(report: Json) -> None:
    out, candidates = console(), report["candidates"]
    out.print(report["position"], soft_wrap=True)
    out.print(heading(f"{report['agent']} plays {report['chosen']}"), soft_wrap=True)
    searched = (
        f" It searched {report['nodes']:,} positions." if (report["nodes"] or 0) > len(candidates) else ""
    )
    if report["unpruned_nodes"] is not None:
        searched += f" Plain minimax would search {report['unpruned_nodes']:,}."
    out.print(report["note"] + searched, end="\n\n")
    out.print(_candidates(candidates, report["unit"]))
    for caveat in dict.fromkeys(filter(None, (candidate["caveat"] for candidate in candidates))):
        out.print(f"* {caveat}")
    detailed = candidates[:_DETAILED]
    if any(candidate["terms"] for candidate in detailed):
        out.print("", _terms(detailed), sep="\n")
    if sampled := [candidate for candidate in detailed if candidate["spread"]]:
        out.print("", _spreads(sampled), sep="\n")
    if any(len(candidate["line"]) > 1 for candidate in detailed):
        out.print("", _lines(detailed, report["player"]), sep="\n")


def _candidates(candidates: Sequence[Json], unit: str) -> Table:
    finite = [candidate["value"] for candidate in candidates if math.isfinite(candidate["value"])]
    worst, best = min(finite, default=0), max(finite, default=0)
    known = [key for key in ("prior", "visits", "probability") if any(c[key] is not None for c in candidates)]
    known = [key for key in known if key != unit or any(c[key] != c["value"] for c in candidates)]
    drawn = table("", "move", f">{unit}", ">to chosen", "worst to best", *(f">{key}" for key in known))
    drawn.columns[2].no_wrap, drawn.columns[4].no_wrap = False, True  # a long unit folds, and never a bar
    for rank, candidate in enumerate(candidates):
        value, chosen = candidate["value"], candidates[0]["value"]
        # Sums in another order differ in their last digits, which is no preference.
        share = float(math.isfinite(value)) if math.isclose(best, worst) else (value - worst) / (best - worst)
        gap = 0 if math.isclose(value, chosen) else value - chosen
        drawn.add_row(
            "" if rank else "▶",
            candidate["label"] + " *" * bool(candidate["caveat"]),
            number(value),
            number(gap, signed=True) if rank and math.isfinite(gap) else "",
            bar(min(1, max(_WORST_BAR, share)), _BAR_WIDTH, "dim" if rank else "cyan"),
            *("" if candidate[key] is None else number(candidate[key]) for key in known),
        )
    return drawn


def _terms(candidates: Sequence[Json]) -> Table:
    """A column for each candidate, and a row for each term. Of many, those that differ most get the rows."""
    values: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(candidates))
    weights: dict[str, str] = {}
    for column, candidate in enumerate(candidates):
        for term in candidate["terms"]:
            values[term["name"]][column] += term["value"]
            weights[term["name"]] = "" if term["weight"] is None else number(term["weight"])
    rows = list(values.items())
    if len(rows) > _TERM_ROWS:
        rows.sort(key=lambda row: (max(row[1]) - min(row[1]), abs(row[1][0])), reverse=True)
        rest = [row for _, row in rows[_TERM_ROWS - 1 :]]
        rows[_TERM_ROWS - 1 :] = [(f"{len(rest)} others", list(map(sum, zip(*rest, strict=True))))]
    rows.append(("total", [candidate["value"] for candidate in candidates]))
    decimals = 0 if any(abs(value) >= 1000 for _, row in rows for value in row) else 2
    weighted = any(weights.get(name) for name, _ in rows)
    drawn = table("made of", *[">weight"] * weighted, *(f">{candidate['label']}" for candidate in candidates))
    for name, row in rows:
        drawn.add_row(
            name, *[weights.get(name, "")] * weighted, *(f"{value:z,.{decimals}f}" for value in row)
        )
    drawn.rows[-1].style = "bold"
    return drawn


def _spreads(candidates: Sequence[Json]) -> Table:
    drawn = table("sampled outcomes", *(f">{name}" for name in _QUANTILES))
    for candidate in candidates:
        outcomes = [outcome for outcome, count in candidate["spread"] for _ in range(count)]
        marks = (outcomes[round(share * (len(outcomes) - 1))] for share in _QUANTILES.values())
        drawn.add_row(candidate["label"], *map(number, marks))
    return drawn


def _step(step: Json, sides: dict[int, str]) -> str:
    actor = step["actor"] or sides.get(step["player"])
    if step["player"] == CHANCE:
        return f"({actor} {step['label']})" if actor else f"({step['label']})"
    return f"{actor} {step['label']}" if sides else str(step["label"])


def _lines(candidates: Sequence[Json], player: int) -> Table:
    drawn = table("move", "what it expects next (luck in brackets)")
    rivals = {step["player"] for candidate in candidates for step in candidate["line"]} - {player, CHANCE}
    sides = {player: "own"} | dict.fromkeys(rivals, "rival") if rivals else {}
    for candidate in candidates:
        steps = (_step(step, sides) for step in candidate["line"][1:])
        drawn.add_row(candidate["label"], " → ".join(steps) or "not searched further")
    return drawn
