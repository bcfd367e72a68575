"""Each game's agents, learners and named opponents, and how a spec becomes one of them."""

import functools
import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ..engine.contest import Contest
from ..engine.errors import InputError, shorten, unknown
from ..engine.game import Game, Json
from ..engine.registry import GAMES
from ..engine.specs import Options, join_spec, split_spec
from .agent import Agent
from .exam import Exam
from .learn import any_game
from .learn.checkpoints import ServedRuns, split_checkpoint_name
from .learn.learner import Learner
from .learn.showcase import Showcase
from .own import OwnAgent, names_a_file
from .weights_file import shipped_weights
from .workers import on_cluster

_Kind = TypeVar("_Kind", type[Agent], type[Learner])


@dataclass(frozen=True)
class Rung:
    """A named opponent."""

    name: str
    blurb: str
    agent: str
    pace: float
    """Seconds that it takes over a move."""
    game: str | None = None
    """The spec that it is met under, where that is not the contest's own."""


def ladder_on_beat(contest: Contest, *rungs: tuple[str, str, str, int]) -> tuple[Rung, ...]:
    """From each rung's name, blurb, agent and speed. Both seats move at that speed, so it sets the pace."""
    game, settings = split_spec(contest.game)
    return tuple(
        Rung(name, blurb, agent, 1 / speed, join_spec(game, {**settings, "speed": speed}))
        for name, blurb, agent, speed in rungs
    )


@dataclass(frozen=True)
class Roster:
    agents: tuple[type[Agent], ...]
    learners: tuple[type[Learner], ...]
    ladders: Mapping[str, tuple[Rung, ...]]
    """Five rungs for each contest, weakest first."""
    exam: type[Exam] | None = None
    showcases: tuple[Showcase, ...] = ()
    """The learners that visitors may train, the best first sight first."""
    folders: Callable[[Any], Mapping[str, Sequence[Path]]] = lambda game: {}
    """Those of a game's options that name a user's folder, each with the files that it reads there."""


def roster(game_name: str) -> Roster:
    found: Roster = importlib.import_module(f".{GAMES[game_name].folder}.roster", __package__).ROSTER
    return found


def make_agent(game: Game, spec: str) -> Agent:
    """Any agent, one in the user's own file included. Never call this with a visitor's text."""
    if names_a_file(spec):
        return OwnAgent(game, spec)
    agent_type, options = _parse_agent(game, spec, any_game.AGENTS)
    return agent_type(game, options)


def make_visitors_agent(game: Game, spec: str) -> Agent:
    """A built-in agent with a capped budget, and built-in weights or a checkpoint's."""
    return _shared_agent(game, *check_visitors_agent(game, spec))


@functools.lru_cache(maxsize=256)  # a live agent is looked up at every move
def check_visitors_agent(game: Game, spec: str) -> tuple[type[Agent], Options]:
    agent_type, options = _parse_agent(game, spec)
    for key, rule in visitors_schema(game.name, agent_type)["properties"].items():
        value = getattr(options, key)
        if not (rule.get("takes_checkpoints") and ServedRuns.root and split_checkpoint_name(value)):
            check_visitors_value(agent_type.name, key, value, rule)
    return agent_type, options


def check_visitors_value(owner: str, key: str, value: Any, rule: Json) -> None:
    """Hold a value that its options accept to the narrower rule of a visitor's schema."""
    if "enum" in rule and value not in rule["enum"]:
        raise unknown(key, value, rule["enum"])
    if "maximum" in rule and value > rule["maximum"]:
        raise InputError(f"{owner} option {key}={shorten(value)}: at most {rule['maximum']} here")


@functools.cache
def visitors_schema(game_name: str, agent_type: type[Agent]) -> Json:
    """The JSON Schema of an agent's options, narrowed to what a visitor may ask for."""
    schema = agent_type.options_type.model_json_schema()
    for rule in schema["properties"].values():
        if "visitor_maximum" in rule:
            rule["maximum"] = rule.pop("visitor_maximum")
        if "weights_of" in rule:
            shipped = shipped_weights(game_name, rule.pop("weights_of"))
            rule["enum"] = list(dict.fromkeys([rule["default"], *shipped]))
            rule["takes_checkpoints"] = True
    return schema


def make_learner(game: Game, spec: str, jobs: int) -> Learner:
    name, settings = split_spec(spec)
    return new_learner(find_learner(game.name, name), game, settings, jobs)


def new_learner(learner_type: type[Learner], game: Game, settings: Mapping[str, str], jobs: int) -> Learner:
    name = learner_type.name
    if on_cluster() and learner_type.not_for_clusters:
        raise InputError(f"{name} cannot use a cluster: {learner_type.not_for_clusters}. Leave out --ray")
    return learner_type(game, learner_type.options_type.parse(name, settings), jobs)


def find_learner(game_name: str, name: str) -> type[Learner]:
    return _find(f"{game_name} learner", name, (*roster(game_name).learners, *any_game.LEARNERS))


def _parse_agent(game: Game, spec: str, others: Sequence[type[Agent]] = ()) -> tuple[type[Agent], Options]:
    name, settings = split_spec(spec)
    agent_type = _find(f"{game.name} agent", name, (*roster(game.name).agents, *others)).for_game(game)
    return agent_type, agent_type.options_type.parse(name, settings)


def _find(what: str, name: str, kinds: Sequence[_Kind]) -> _Kind:
    """The first of that name."""
    for kind in kinds:
        if kind.name == name:
            return kind
    raise unknown(what, name, dict.fromkeys(kind.name for kind in kinds))


@functools.lru_cache(maxsize=96)  # the ladders alone have 50
def _shared_agent(game: Game, agent_type: type[Agent], options: Options) -> Agent:
    return agent_type(game, options)
