"""What a learner asks of a network, and the plain one that suits any game."""

from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn

from .adapter import BRIGHTEST

_NEVER = -1e9  # finite, since a game that is over allows nothing


class Network(nn.Module, ABC):
    """Each method takes a batch of planes, with shades from 0 to 1."""

    @abstractmethod
    def duel(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        """Q-values in two parts that add up: the mean of a position's, and how far each is above that."""

    @abstractmethod
    def policy(self, planes: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        """The actor's log-probability for each output, and the critic's value for the position."""

    def q_values(self, planes: Tensor) -> Tensor:
        return torch.add(*self.duel(planes))

    def q_value(self, planes: Tensor, outputs: Tensor) -> Tensor:
        """Of one output in each position. Override this where the others need not be worked out."""
        return chosen(self.q_values(planes), outputs)


class Head(nn.Linear):
    """A last layer that works in 32 bits, since 16 cannot tell close values apart."""

    def forward(self, features: Tensor) -> Tensor:
        if features.dtype == torch.float32 and not torch.is_autocast_enabled(features.device.type):
            return super().forward(features)
        with torch.autocast(features.device.type, enabled=False):
            return super().forward(features.float())


class Perceptron(Network):
    def __init__(self, inputs: int, units: int, layers: int, outputs: int) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Flatten())
        for fed in [inputs] + [units] * (layers - 1):
            self.body.extend([nn.Linear(fed, units), nn.ReLU(inplace=True)])
        self.head = Head(units, 1 + outputs)

    def forward(self, planes: Tensor) -> Tensor:
        """The position's value, followed by a number for each output."""
        return self.head.forward(self.body(planes))

    def duel(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self.forward(planes)
        return outputs[:, :1], outputs[:, 1:] - outputs[:, 1:].mean(1, keepdim=True)

    def policy(self, planes: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self.forward(planes)
        return log_shares(outputs[:, 1:], allowed), outputs[:, 0]


def shades(planes: Tensor, precision: torch.dtype = torch.float32) -> Tensor:
    """An adapter's bytes, as a network's input."""
    return planes.to(precision).div_(BRIGHTEST)


def chosen(rows: Tensor, outputs: Tensor) -> Tensor:
    return rows.gather(1, outputs[:, None])[:, 0]


def log_shares(preferences: Tensor, allowed: Tensor) -> Tensor:
    return preferences.masked_fill(~allowed, _NEVER).log_softmax(1)
