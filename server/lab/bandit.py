"""The Bandits lab's questions. docs/api.md lists them."""

import functools
from dataclasses import asdict
from typing import Literal

import numpy as np
from pydantic import Field
from scipy.special import betaincinv, xlog1py, xlogy

from ...agents.agent import Agent
from ...agents.bandit.gamblers import PAY_PER_PULL, Gambler
from ...agents.estimates import estimate_mean
from ...agents.roster import make_visitors_agent
from ...engine.bandit.game import Bandit, BanditOptions
from ...engine.bandit.rules import MOST_ARMS, PLAYER
from ...engine.errors import InputError
from ...engine.game import Json, State
from ...engine.jit import Array
from ...engine.specs import join_spec
from ..web.messages import Count, Message
from .lab import Lab, Question

MOST_PULLS = 1000
RUNS = 200

_PERSON = "you"
_SETTINGS = {
    "epsilon-greedy": {"exploration"},
    "optimistic": {"hope"},
    "ucb": {"boldness"},
    "thompson": set(),
    "champion": set(),
}
_POINTS = 100  # of a regret curve
_OUTLINE = 41  # points of a belief's


class Casino(Message):
    """The game's and the agents' own options check the ranges, and supply what is left out."""

    machines: str = Field("random", max_length=20)
    odds: str | None = Field(None, max_length=20)
    arms: int | None = None
    pulls: int = Field(100, le=MOST_PULLS)
    exploration: float | None = None
    hope: float | None = None
    boldness: float | None = None


class Run(Casino):
    seed: Count = 0
    agent: Literal["you", "epsilon-greedy", "optimistic", "ucb", "thompson", "champion"] = "you"
    made: Count = 0
    """An agent's pulls so far."""
    moves: str = Field("", max_length=MOST_PULLS, pattern="^[0-9]*$")
    """A person's, each as its key: 1 to 9, and 0 for the tenth."""


_game_with = functools.lru_cache(maxsize=64)(Bandit)


def _cast(asked: Casino) -> tuple[Bandit, list[Agent]]:
    settings = asked.model_dump(include=set(BanditOptions.model_fields), exclude_unset=True)
    game = _game_with(BanditOptions.parse("bandit", {"machines": asked.machines, **settings}))
    return game, [
        make_visitors_agent(game, join_spec(name, asked.model_dump(include=keys, exclude_unset=True)))
        for name, keys in _SETTINGS.items()
    ]


def _regret_after_each(game: Bandit, state: State, pulled: Array) -> Array:
    """From 0 before the first pull."""
    return np.concatenate([[0], game.regrets(state)[pulled].cumsum()])


def _sampled(pulls: int) -> Array:
    return np.linspace(0, pulls, min(pulls, _POINTS) + 1).round().astype(int)


def _played_by_agent(agent: Agent, seed: int, pulls: int) -> tuple[State, Array]:
    state = agent.game.new_state(seed)
    return state, agent.play(state, [PLAYER], seed, pulls)["action"].astype(int)


def _played_by_hand(game: Bandit, seed: int, pulled: Array) -> State:
    state = game.new_state(seed)
    for arm in pulled.tolist():
        game.step(state, PLAYER, arm)
    return state


def _belief(wins: int, pulls: int) -> Json:
    """The posterior of an arm's odds from a flat prior: its outline, peaking at 1, and its middle 90%."""
    misses = pulls - wins
    first, low, high, last = betaincinv(wins + 1, misses + 1, [0.0002, 0.05, 0.95, 0.9998]).tolist()
    odds = np.linspace(first, last, _OUTLINE)
    likelihoods = xlogy(wins, odds) + xlog1py(misses, -odds)
    outline = np.column_stack([odds, np.exp(likelihoods - likelihoods.max())])
    return {"outline": outline.round(4).tolist(), "low": low, "high": high}


def _next_pull(agent: Agent, state: State, seed: int) -> Json:
    decision = agent.decide(state, PLAYER, seed)
    by_arm = sorted(decision.candidates, key=lambda candidate: candidate.action)
    return {
        "arm": decision.action,
        "note": decision.note,
        "per_pull": decision.unit == PAY_PER_PULL,
        "ratings": [{"value": each.value, "terms": list(map(asdict, each.terms))} for each in by_arm],
    }


def _run(asked: Run) -> Json:
    """While a person is still pulling, nothing in the answer tells hidden odds or an agent's choice."""
    game, agents = _cast(asked)
    by_hand = asked.agent == _PERSON
    own = np.array([(int(key) - 1) % MOST_ARMS for key in asked.moves[: asked.pulls]], int)
    if by_hand and own.max(initial=0) >= game.arms:
        raise InputError(f"moves pulls arm {own.max() + 1}, but there are {game.arms} arms")
    made = len(own) if by_hand else min(asked.made, asked.pulls)
    runs = {_PERSON: (_played_by_hand(game, asked.seed, own), own)} if by_hand else {}
    runs |= {agent.name: _played_by_agent(agent, asked.seed, made) for agent in agents}

    state, pulled = runs[asked.agent]
    view, marks = game.view(state), _sampled(made)
    revealed = view["over"] or not (by_hand and game.tables["hidden"])
    for arm, odds in zip(view["arms"], state["odds"].tolist(), strict=False):
        arm["belief"] = _belief(arm["wins"], arm["pulls"]) if arm["odds"] is None else None
        arm["odds"] = odds if revealed else None
    thinker = next((agent for agent in agents if agent.name == asked.agent and not view["over"]), None)
    before = _played_by_hand(game, asked.seed, pulled[:-1])
    return {
        **view,
        "made": made,
        "latest": game.events(before, PLAYER, int(pulled[-1]), state) if made else None,
        "next": thinker and _next_pull(thinker, state, asked.seed),
        "x": marks.tolist(),
        "players": {
            name: {
                "paid": game.stats(end)["score"],
                "regrets": _regret_after_each(game, end, arms)[marks].round(2).tolist() if revealed else None,
            }
            for name, (end, arms) in runs.items()
        },
    }


@functools.lru_cache(maxsize=256)
def _usual_regret(game: Bandit, agent: Agent) -> Json:
    pulls = game.options.pulls
    # A planner's pulls do not depend on its luck, so one of its runs is the same as any other.
    seeds = range(RUNS if isinstance(agent, Gambler) else 1)
    curves = np.array([_regret_after_each(game, *_played_by_agent(agent, seed, pulls)) for seed in seeds])
    totals = curves[:, -1]
    mean = estimate_mean(totals.tolist())
    return {
        "means": curves.mean(axis=0)[_sampled(pulls)].tolist(),
        "margin": mean.ci95[1] - mean.value if mean.ci95 else 0,
        "spread": np.quantile(totals, [0.1, 0.9]).tolist(),
    }


def _regrets(asked: Casino) -> Json:
    game, agents = _cast(asked)
    usual = {agent.name: _usual_regret(game, agent) for agent in agents}
    return {"runs": RUNS, "x": _sampled(asked.pulls).tolist(), "players": usual}


LAB = Lab(
    Bandit.title,
    Bandit.blurb,
    {"run": Question(Run, _run), "regrets": Question(Casino, _regrets)},
    examples=(("run", {"agent": "thompson", "made": 2}), ("regrets", {})),
)
