"""A network while it learns: its optimiser, and its checkpoint."""

import copy
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn

from ....engine.errors import InputError
from ...weights_file import WEIGHTS_FILE
from .adapter import Adapter
from .hardware import Hardware
from .network import Network
from .network_file import NetworkFile
from .options import DeepTraining

_CHECKPOINT_FILE = "checkpoint.safetensors"
_STEPS = "steps"


class Trainee:
    def __init__(
        self, learner: str, adapter: Adapter, options: DeepTraining, seed: int, threads: int
    ) -> None:
        torch.set_num_threads(threads)
        self.adapter, self.hardware = adapter, Hardware(options.device)
        self._learner, self._blueprint = learner, options.blueprint
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            self.network = adapter.network(self._blueprint).to(self.hardware.device)
        self._optimiser = _adam(self.network)
        for weights in self.network.parameters():
            weights.grad = torch.zeros_like(weights)
        self._optimiser.step()  # changes nothing, but gives Adam the state that a checkpoint fills

    @property
    def graduate(self) -> Network:
        """The network that the agent will play."""
        return self.network

    def descend(self, loss: Tensor, rate: float) -> None:
        self.follow(gradients_of(loss, self.network), rate)

    def follow(self, gradients: Sequence[Tensor], rate: float) -> None:
        """One step of Adam. The gradients may be those of a copy of the network."""
        for weights, gradient in zip(self.network.parameters(), gradients, strict=True):
            weights.grad = gradient.contiguous()  # the fused step reads memory in order
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.step()

    def partner(self) -> Self:
        """For another thread: the same weights and Adam's same averages, but gradients of its own."""
        partner = copy.copy(self)
        aliases = {id(weights): nn.Parameter(weights.data) for weights in self.network.parameters()}
        partner.network = copy.deepcopy(self.network, aliases)
        partner._optimiser = _adam(partner.network)
        for weights, averages in self._optimiser.state.items():
            partner._optimiser.state[aliases[id(weights)]] = averages
        return partner

    def become_mean_of(self, copies: Sequence[Mapping[str, Tensor]]) -> None:
        """Take the mean of `everything` of copies that have each learned on their own."""
        for name, tensor in self.everything().items():
            tensor.copy_(torch.stack([each[name] for each in copies]).mean(0))

    def save(self, folder: Path, steps: int) -> None:
        self._checkpoint(folder).write(self._blueprint, self.everything() | {_STEPS: torch.tensor(steps)})
        halved = {name: tensor.half() for name, tensor in self.graduate.state_dict().items()}
        NetworkFile(folder / WEIGHTS_FILE, self.adapter, self._learner).write(self._blueprint, halved)

    def restore(self, folder: Path) -> int:
        """Returns the steps that the run has played."""
        file, mine = self._checkpoint(folder), self.everything() | {_STEPS: torch.tensor(0)}
        blueprint, stored = file.read()
        if blueprint != self._blueprint:
            raise InputError(f"the run in {folder} has {blueprint}; resume it with those")
        for name, tensor in file.fitted(stored, mine).items():
            mine[name].copy_(tensor)
        return int(mine[_STEPS])

    def _checkpoint(self, folder: Path) -> NetworkFile:
        return NetworkFile(folder / _CHECKPOINT_FILE, self.adapter, self._learner, "checkpoint")

    def everything(self) -> dict[str, Tensor]:
        parts = {"online": self.network.state_dict()}
        if self.graduate is not self.network:
            parts["target"] = self.graduate.state_dict()
        parts |= {
            f"adam.{name}": self._optimiser.state[each] for name, each in self.network.named_parameters()
        }
        return {f"{part}.{name}": tensor for part, named in parts.items() for name, tensor in named.items()}


def gradients_of(loss: Tensor, network: Network) -> tuple[Tensor, ...]:
    return torch.autograd.grad(loss, list(network.parameters()))


def _adam(network: Network) -> torch.optim.Adam:
    return torch.optim.Adam(network.parameters(), lr=0, eps=1e-6, fused=True)
