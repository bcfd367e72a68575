"""The network of guided search while it learns."""

import contextlib
from collections.abc import Callable, Iterator

import torch
from torch import nn

from ....engine.jit import Array
from ..deep.trainee import Trainee
from .lens import FORESIGHT, Lens
from .lessons import Batch
from .options import GuidedTraining


class Pupil(Trainee):
    adapter: Lens

    def keep_discount(self, discount: float) -> None:
        self.network.get_buffer(FORESIGHT).fill_(1 / (1 - discount))

    @contextlib.contextmanager
    def answering(self) -> Iterator[Callable[[Array], Array]]:
        """A function from rows of inputs to rows that hold a value and then a preference for each output."""
        with torch.no_grad(), self.hardware.autocast():
            yield lambda inputs: self.network(self.hardware.shades(inputs)).numpy(force=True)

    def study(self, batch: Batch, symmetries: Array, options: GuidedTraining) -> tuple[float, float, float]:
        """One step of gradient descent.

        Returns the policy's cross-entropy, the value's squared error, and the largest value's size.
        """
        tensor = self.hardware.tensor
        inputs, actions = self.adapter.look_at(batch.seen, batch.players, symmetries)
        allowed, shares = (tensor(each).gather(1, tensor(actions)) for each in (batch.legal, batch.policies))
        with self.hardware.autocast():
            logs, values = self.network.policy(self.hardware.shades(inputs), allowed)
        surprise, loss = -(shares * logs).sum(1).mean(), nn.functional.mse_loss(values, tensor(batch.values))
        self.descend(surprise + options.critic * loss, options.rate)
        return surprise.item(), loss.item(), values.detach().abs().max().item()
