"""What any lab shows of a planner: one backup spelled out, and how its error falls."""

import copy

import numpy as np

from ...agents.plan.mdp import Mdp, q_values
from ...agents.plan.planner import Planner
from ...agents.plan.policy_iteration import PolicyIteration
from ...engine.game import Json
from ...engine.jit import Array

_VISITORS_SHARE = 50  # a visitor waits for this many times fewer backups than a command would
_SPACING = 0.025  # of a curve's points, as a share of the backups so far


def most_backups(kind: type[Planner]) -> int:
    return kind.most_backups // _VISITORS_SHARE


def solved(kind: type[Planner], mdp: Mdp) -> Planner:
    planner = kind(mdp)
    planner.solve(most_backups(kind))
    return planner


def largest_error(planner: Planner, exact: Array) -> float:
    return float(np.abs(planner.values - exact).max())


def error_curve(kind: type[Planner], mdp: Mdp, exact: Array) -> Json:
    planner = kind(mdp)
    backups, errors = [0], [largest_error(planner, exact)]
    while not planner.done and backups[-1] < most_backups(kind):
        planner.advance(max(mdp.end // 8, int(backups[-1] * _SPACING), 1))
        backups.append(planner.backups)
        errors.append(largest_error(planner, exact))
    return {"name": kind.title, "x": backups, "y": errors}


def outlook(planner: Planner) -> tuple[Array, Array]:
    """Its Q-values and leanings by the values that backups now read, so that they agree with the equation."""
    reader = copy.copy(planner)
    reader.values = planner.sources
    return q_values(reader.mdp, reader.values), reader.leanings()


def describe_round(planner: Planner) -> Json | None:
    if not isinstance(planner, PolicyIteration):
        return None
    return {"number": int(planner.round["number"]) + 1, "improving": bool(planner.round["improving"])}


def describe_backup(planner: Planner, state: int, names: Array) -> Json:
    """The Bellman equation that this state's next backup would work out. `names` stand for the states."""
    mdp, sources, followed = planner.mdp, planner.sources, planner.followed
    q, choices = q_values(mdp, sources)[state], []
    for column in np.flatnonzero(q > -np.inf).tolist():
        choice = state * mdp.columns + column
        span = slice(mdp.first[choice], mdp.first[choice + 1])
        outcomes = [
            {"chance": chance, "state": int(names[target]), "value": float(sources[target])}
            for chance, target in zip(mdp.chances[span].tolist(), mdp.targets[span].tolist(), strict=True)
            if target != mdp.end
        ]
        choices.append(
            {
                "action": column,
                "reward": float(mdp.chances[span] @ mdp.rewards[span]),
                "outcomes": sorted(outcomes, key=lambda outcome: -outcome["chance"]),
                "value": float(q[column]),
            }
        )
    taken = int(q.argmax() if followed is None else followed[state] % mdp.columns)
    return {
        "state": int(names[state]),
        "choices": choices,
        "taken": taken,
        "follows_policy": followed is not None,
        "discount": mdp.discount,
        "before": float(planner.values[state]),
        "after": float(q[taken]),
    }
