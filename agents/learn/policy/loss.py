"""What an actor-critic minimises."""

from typing import NamedTuple

from torch import Tensor, nn

from .options import PolicyTraining


class Loss(NamedTuple):
    total: Tensor
    largest_value: float
    readings: dict[str, float]

    def detached(self) -> "Loss":
        return self._replace(total=self.total.detach())


def actor_critic_loss(
    gains: Tensor, logs: Tensor, values: Tensor, returns: Tensor, options: PolicyTraining
) -> Loss:
    """The actor seeks `gains`, which each learner defines, and entropy. The critic seeks the returns."""
    entropy = -(logs.exp() * logs).sum(1).mean()
    error = nn.functional.mse_loss(values, returns)
    total = options.critic * error - gains.mean() - options.entropy * entropy
    return Loss(total, values.detach().abs().max().item(), {"entropy": entropy.item(), "loss": error.item()})
