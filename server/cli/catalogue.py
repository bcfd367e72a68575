"""What a game offers, as a JSON document and for people."""

from collections.abc import Sequence
from dataclasses import asdict

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from ...agents.agent import Agent
from ...agents.learn import any_game
from ...agents.learn.learner import Learner
from ...agents.roster import roster
from ...agents.weights_file import shipped_weights
from ...engine.game import Json
from ...engine.registry import GAMES, game_type
from ...engine.specs import Options, join_spec
from .drawing import heading, table
from .output import console


def describe_game(name: str) -> Json:
    game, players = game_type(name), roster(name)
    listed = {learner.name for learner in players.learners}
    return {
        "name": name,
        "title": game.title,
        "summary": game.blurb,
        "env_id": GAMES[name].env_id,
        "options": _options(game.options_type),
        "agents": [_entry(agent) for agent in players.agents],
        "learners": [
            _entry(learner) | {"shipped_weights": list(shipped_weights(name, learner.name))}
            for learner in players.learners
        ],
        "other_learners": [_entry(learner) for learner in any_game.LEARNERS if learner.name not in listed],
        "contests": [
            asdict(contest) | {"ladder": [asdict(rung) for rung in players.ladders[contest.name]]}
            for contest in game.contests
        ],
    }


def _entry(kind: type[Agent] | type[Learner]) -> Json:
    return {"name": kind.name, "summary": kind.summary, "options": _options(kind.options_type)}


def _options(options_type: type[Options]) -> list[Json]:
    options = []
    for name, schema in options_type.model_json_schema()["properties"].items():
        rule = schema | schema.get("anyOf", [{}])[0]  # an optional one is "any of" its own rule and null
        facts = "examples", "type", "default", "minimum", "maximum", "description"
        options.append({"name": name, "choices": rule.get("enum")} | {key: rule.get(key) for key in facts})
    return options


def print_game(game: Json) -> None:
    out = console()
    out.print(heading(game["name"]) + Text(f"  {game['summary']}", "not bold"))
    _print_options(out, game["options"], indent=2)
    overrides = {o["name"]: o for agent in game["agents"] for o in agent["options"] if _is_override(o)}
    for section in ("agents", "learners"):
        out.print(heading(f"\n{section.capitalize()}"))
        for entry in game[section]:
            title = Text.assemble((entry["name"], "bold cyan"), f"  {entry['summary']}")
            out.print(Padding(title, (0, 0, 0, 2), expand=False))
            own = [option for option in entry["options"] if option["name"] not in overrides]
            _print_options(out, own, indent=4)
            if len(own) < len(entry["options"]):
                out.print("    and the overrides below", style="dim")
            if entry.get("shipped_weights"):
                out.print(f"    Shipped weights: {', '.join(entry['shipped_weights'])}")
    if others := ", ".join(entry["name"] for entry in game["other_learners"]):
        out.print(f"  Also, with weights that you train: {others}")
    if overrides:
        out.print(heading("\nOverrides"))
        _print_options(out, list(overrides.values()), indent=2)
    for contest in game["contests"]:
        out.print(heading(f"\n{contest['title']}") + Text(f"  opponents on {contest['game']}", "not bold"))
        ladder = table("", "", "", ruled=False)
        for rung in contest["ladder"]:
            ladder.add_row(rung["name"], Text(rung["agent"], "cyan"), rung["blurb"])
        out.print(Padding(ladder, (0, 0, 0, 2), expand=False))
    out.print()


def _is_override(option: Json) -> bool:
    """Numbers with no default, such as a weight for each feature, are many and shared, so they come once."""
    return option["default"] is None and not option["choices"]


def _print_options(out: Console, options: Sequence[Json], indent: int) -> None:
    listed = table("", "", ruled=False)
    listed.columns[0].min_width = 20
    for option in options:
        listed.add_row(_setting(option), Text(_meaning(option), "dim"))
    if options:
        out.print(Padding(listed, (0, 0, 0, indent), expand=False))


def _setting(option: Json) -> str:
    """As a spec writes it, with the default first."""
    if _is_override(option):
        return str(option["name"])
    values = dict.fromkeys([option["default"], *(option["choices"] or [])])
    first, *others = (_plain(value) for value in values if value is not None)
    return "|".join([join_spec("", {option["name"]: first}).removeprefix(":"), *map(str, others)])


def _meaning(option: Json) -> str:
    bounded = option["minimum"] is not None and option["maximum"] is not None
    span = f" ({_plain(option['minimum'])} to {_plain(option['maximum'])})" if bounded else ""
    names = f" ({', '.join(option['examples'])})" if option["examples"] else ""
    return f"{option['description'] or ''}{span}{names}"


def _plain(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
