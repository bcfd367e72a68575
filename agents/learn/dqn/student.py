"""The two networks of deep Q-learning, and the update."""

import copy

import torch
from torch import Tensor, nn

from ....engine.jit import Array
from ..deep.adapter import Adapter
from ..deep.network import Network
from ..deep.trainee import Trainee
from .options import DqnTraining
from .replay import Batch


class Student(Trainee):
    """The online network learns. The target network is its running average, and is the one that is saved."""

    def __init__(
        self, adapter: Adapter, options: DqnTraining, seed: int, threads: int, learner: str = "dqn"
    ) -> None:
        super().__init__(learner, adapter, options, seed, threads)
        self._target = copy.deepcopy(self.network).requires_grad_(False)

    @property
    def graduate(self) -> Network:
        return self._target

    def best(self, planes: Array, allowed: Array) -> Array:
        """The allowed output that the online network values most, in each position."""
        with self.hardware.autocast():
            return self._best(self.hardware.shades(planes), allowed).numpy(force=True)

    def update(self, batch: Batch, symmetries: Array, options: DqnTraining) -> tuple[float, float]:
        """One step of gradient descent. Returns the mean squared error, and the largest value's size."""
        hardware, now = self.hardware, self.adapter.see(batch.observations, symmetries)
        played = hardware.tensor((now.actions == batch.actions[:, None]).argmax(1))
        targets = hardware.tensor(batch.returns)
        with hardware.autocast():
            values = self.network.q_value(hardware.shades(now.planes), played)
            if batch.weights.any():  # none counts at a discount of 0
                targets = targets + hardware.tensor(batch.weights) * self._later_values(batch, symmetries)

        loss = nn.functional.mse_loss(values, targets)  # Huber's loss would play down a rare disaster
        self.descend(loss, options.rate)
        with torch.no_grad():
            for trailing, leading in zip(self._target.parameters(), self.network.parameters(), strict=True):
                trailing.lerp_(leading, 1 / options.lag)
        return loss.item(), values.detach().abs().max().item()

    def _later_values(self, batch: Batch, symmetries: Array) -> Tensor:
        """Double Q: one network picks the later move and the other values it, so luck is not believed."""
        later = self.adapter.see(batch.later_observations, symmetries)
        planes = self.hardware.shades(later.planes)
        return self._target.q_value(planes, self._best(planes, later.allowed(batch.later_legal)))

    def _best(self, planes: Tensor, allowed: Array) -> Tensor:
        with torch.no_grad():
            values = self.network.q_values(planes)
            return values.masked_fill_(self.hardware.tensor(~allowed), -torch.inf).argmax(1)
