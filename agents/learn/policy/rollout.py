"""A few moves of many games, drawn from a policy, and how much better than expected each turned out."""

from typing import NamedTuple, TypeAlias

import numpy as np
import torch
from torch import Tensor

from ....engine.jit import Array
from ..deep.hardware import Hardware
from ..deep.network import Network
from ..deep.practice import Outcome, Practice
from .options import PolicyTraining

Progress: TypeAlias = tuple[Practice, np.random.Generator]


class Rollout(NamedTuple):
    """A row for each move. With gradients switched on, `logs` and `values` lead back to the network."""

    planes: Tensor
    allowed: Tensor
    outputs: Tensor
    """The one that was played."""
    logs: Tensor
    """Every output's log-probability."""
    values: Tensor
    advantages: Tensor
    returns: Tensor
    """What the critic should have said."""


class Actor:
    def __init__(self, network: Network, hardware: Hardware, practice: Practice, seed: int) -> None:
        self.network, self._hardware, self._practice = network, hardware, practice
        self.dice = np.random.default_rng(seed)

    @property
    def progress(self) -> Progress:
        return self._practice, self.dice

    def catch_up(self, progress: Progress) -> None:
        """Go on from where a copy of it, which played on another machine, has got to."""
        practice, self.dice = progress
        vars(self._practice).update(vars(practice))

    def roll_out(self, options: PolicyTraining, trace: float) -> Rollout:
        """`options.steps` moves in each game. `trace` is λ: 1 trusts the rewards, and 0 the critic."""
        tensor, moves, outcomes = self._hardware.tensor, [], []
        with self._hardware.autocast():
            for _ in range(options.steps):
                planes, allowed, actions = self._see()
                logs, values = self.network.policy(planes, allowed)
                outputs = draw(logs.detach().exp().numpy(force=True), self.dice)
                outcomes.append(self._practice.step(actions[np.arange(len(outputs)), outputs], options))
                moves.append((planes, allowed, tensor(outputs), logs, values))
            with torch.no_grad():
                last_values = self.network.policy(*self._see()[:2])[1]

        planes, allowed, played, logs, values = map(torch.cat, zip(*moves, strict=True))
        expected = torch.cat([values, last_values]).numpy(force=True).reshape(options.steps + 1, -1)
        advantages = tensor(estimate_advantages(outcomes, expected, options.discount, trace).ravel())
        rollout = Rollout(planes, allowed, played, logs, values, advantages, values.detach() + advantages)
        real = ~np.concatenate([outcome.final for outcome in outcomes])
        return rollout if real.all() else rows_of(rollout, tensor(real))

    def _see(self) -> tuple[Tensor, Tensor, Array]:
        practice, hardware = self._practice, self._hardware
        sight = practice.adapter.see_plainly(practice.observations)
        return hardware.shades(sight.planes), hardware.tensor(sight.allowed(practice.legal)), sight.actions


def rows_of(rollout: Rollout, rows: Tensor) -> Rollout:
    return Rollout(*(column[rows] for column in rollout))


def draw(chances: Array, dice: np.random.Generator) -> Array:
    """A column of each row."""
    totals = chances.cumsum(1)
    drawn: Array = (totals > dice.random((len(totals), 1)) * totals[:, -1:]).argmax(1)
    return drawn


def estimate_advantages(outcomes: list[Outcome], values: Array, discount: float, trace: float) -> Array:
    """Generalised advantage estimation. `values` has a row for each step, and one for after the last."""
    advantages = np.zeros_like(values)
    with np.errstate(invalid="ignore", over="ignore"):  # the learner reports a critic that has diverged
        for step, (reward, terminal, final) in reversed(list(enumerate(outcomes))):
            surprise = reward + discount * values[step + 1] * ~terminal - values[step]
            # A final step is no move. Its 0 keeps the next game's surprises out of this one.
            advantages[step] = (surprise + discount * trace * advantages[step + 1]) * ~final
    return advantages[:-1]
