"""The Q-network, and its file."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ....engine.errors import InputError
from ....engine.jit import Array
from ...weights_file import read_tensors, write_tensors
from .adapter import BRIGHTEST, Adapter
from .options import MOST_LAYERS, MOST_UNITS

SIZE = "size"
"""In a file, the units and the layers that the adapter built the network from."""


class Perceptron(nn.Module):
    def __init__(self, inputs: int, units: int, layers: int, outputs: int) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Flatten())
        for fed in [inputs] + [units] * (layers - 1):
            self.body.extend([nn.Linear(fed, units), nn.ReLU(inplace=True)])
        self.head = nn.Linear(units, 1 + outputs)

    def forward(self, planes: Tensor) -> Tensor:
        features = self.body(planes)
        if features.dtype == torch.float32:
            return self.head.forward(features)
        with torch.autocast(planes.device.type, enabled=False):  # 16 bits cannot tell close values apart
            return self.head.forward(features.float())


def duel(network: nn.Module, planes: Tensor, precision: torch.dtype = torch.float32) -> tuple[Tensor, Tensor]:
    """Q-values in two parts that add up: the mean of a position's, and how far each is above that."""
    outputs = network(planes.to(precision).div_(BRIGHTEST)).float()
    advantages = outputs[:, 1:]
    return outputs[:, :1], advantages - advantages.mean(1, keepdim=True)


class Judge:
    """A saved network at play. Threads may share one."""

    def __init__(self, path: Path, adapter: Adapter) -> None:
        stored = dict(read_tensors(path, _kind(adapter)))
        size = stored.pop(SIZE, np.empty(0))
        if size.shape != (2,) or not (1 <= size[0] <= MOST_UNITS and 1 <= size[1] <= MOST_LAYERS):
            raise InputError(f"{path} is damaged: it does not say how large its network is")
        with torch.device("meta"):  # shapes only: it neither allocates nor draws from torch's dice
            self._network = adapter.network(int(size[0]), int(size[1])).eval()
        self._network.load_state_dict(fitted(stored, self._network.state_dict(), path, adapter), assign=True)

    def __call__(self, planes: Array) -> tuple[float, list[float]]:
        """`duel` for one position, on one thread so that sums are always taken in the same order."""
        if torch.get_num_threads() != 1:
            torch.set_num_threads(1)
        with torch.inference_mode():
            value, advantages = duel(self._network, torch.from_numpy(planes))
        return value.item(), advantages.tolist()[0]


def save_network(path: Path, adapter: Adapter, size: tuple[int, int], network: nn.Module) -> None:
    halved = {name: tensor.half().numpy(force=True) for name, tensor in network.state_dict().items()}
    write_tensors(path, _kind(adapter), halved | {SIZE: np.array(size)})


def _kind(adapter: Adapter) -> str:
    return f"{adapter.game.name} dqn network"


def fitted(
    stored: Mapping[str, Array], wanted: Mapping[str, Tensor], path: Path, adapter: Adapter
) -> dict[str, Tensor]:
    """A file's arrays as tensors, provided that they have the wanted names and shapes."""
    for name in sorted({*stored, *wanted}):
        found, needed = (tuple(side[name].shape) if name in side else "absent" for side in (stored, wanted))
        if found != needed:
            raise InputError(
                f"{path} does not fit {adapter.game.spec}: {name} is {found}, and should be {needed}"
            )
        if not np.isfinite(stored[name]).all():
            raise InputError(f"{path} is damaged: {name} holds a value that is not a finite number")
    return {name: torch.tensor(array, dtype=wanted[name].dtype) for name, array in stored.items()}
