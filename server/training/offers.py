"""What a visitor may ask to train: each showcase's options as a schema, and requests held to it."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...agents.learn.learner import Learner
from ...agents.learn.showcase import Showcase
from ...agents.roster import check_visitors_value, find_learner, roster
from ...engine.errors import InputError, unknown
from ...engine.game import Game, Json
from ...engine.registry import make_game
from ...engine.specs import Options, split_spec


@dataclass(frozen=True)
class Offer:
    game_name: str
    showcase: Showcase
    learner: type[Learner]
    defaults: Options
    rules: Mapping[str, Json]
    """The schema of each option that a visitor may set."""

    def describe(self, most_seconds: float) -> Json:
        return {
            "name": self.learner.name,
            "summary": self.learner.summary,
            "notice": self.showcase.notice,
            "game": self.showcase.game,
            "seconds": min(self.showcase.seconds, most_seconds),
            "options": {"properties": self.rules},
        }

    def options(self, settings: Mapping[str, object]) -> Options:
        """A visitor's settings, over the showcase's. Others pass only as they are, as in a run's own spec."""
        name, options_type = self.learner.name, self.learner.options_type
        for key in settings:
            if key not in options_type.model_fields:
                raise unknown(f"{name} option", key, self.rules)
        usual = split_spec(self.showcase.learner)[1]
        return self.checked(options_type.parse(name, {**usual, **settings}, files=False))

    def checked(self, options: Options) -> Options:
        for key, value in options:
            if key in self.rules:
                _check(self.learner.name, key, value, self.rules[key])
            elif value != getattr(self.defaults, key):
                raise InputError(f"{self.learner.name} option {key} can be set only in `qcade train`")
        return options

    def settings(self, options: Options) -> Json:
        return options.model_dump(include=set(self.rules))

    def race(self, game: Game) -> Json:
        """Whether a policy learned on this game can race, and what it will find new there."""
        race = next((contest for contest in game.contests if contest.name == "race"), None)
        if race is None or not self.showcase.races:
            return {"possible": False, "note": "What it learns is of no use on the race's board."}
        trained, raced = (split_spec(each.spec)[1] for each in (game, make_game(race.game)))
        differing = ", ".join(key for key in trained | raced if trained.get(key) != raced.get(key))
        note = f"The race is not the game it trained on (different {differing}), so it may do less well."
        return {"possible": True, "note": note.replace("_", " ") if differing else None}


@functools.cache
def offers(game_name: str) -> dict[str, Offer]:
    made = (_offer(game_name, showcase) for showcase in roster(game_name).showcases)
    return {offer.learner.name: offer for offer in made}


def find_offer(game_spec: str, learner_spec: str) -> Offer:
    game_name, name = split_spec(game_spec)[0], split_spec(learner_spec)[0]
    if name not in offers(game_name):
        raise unknown(f"{game_name} learner", name, offers(game_name))
    return offers(game_name)[name]


def _offer(game_name: str, showcase: Showcase) -> Offer:
    name, settings = split_spec(showcase.learner)
    learner = find_learner(game_name, name)
    defaults = learner.options_type.parse(name, settings)
    schema = learner.options_type.model_json_schema()["properties"]
    groups = {"learning": showcase.learning, "rewards": showcase.rewards, "features": showcase.features}
    rules = {
        key: schema[key]
        | {"default": getattr(defaults, key), "group": group, "live": key in learner.live_options()}
        | dict(showcase.narrowed.get(key, {}))
        for group, keys in groups.items()
        for key in keys
    }
    return Offer(game_name, showcase, learner, defaults, rules)


def _check(owner: str, key: str, value: Any, rule: Json) -> None:
    check_visitors_value(owner, key, value, rule)
    if isinstance(value, str) and "enum" not in rule:  # free text could name a file
        for part in value.split("+"):
            if part.strip() not in rule.get("parts", ()):
                raise unknown(key, part, rule.get("parts", ()))
