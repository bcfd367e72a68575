"""A network on disk, and at play."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ....engine.errors import InputError, shorten
from ....engine.jit import Array
from ...weights_file import read_tensors, write_tensors
from .adapter import Adapter
from .network import Network, shades
from .options import MOST_LAYERS, MOST_UNITS, PERCEPTRON, Blueprint

_SIZE = "size"  # units and layers
_DESIGN = "design"  # its name in ASCII; a perceptron has none


class NetworkFile:
    """Named tensors, with the blueprint of the network that they belong to."""

    def __init__(self, path: Path, adapter: Adapter, learner: str, contents: str = "network") -> None:
        self.path, self.adapter = path, adapter
        self._kind = f"{adapter.game.name} {learner} {contents}"

    def write(self, blueprint: Blueprint, tensors: Mapping[str, Tensor]) -> None:
        arrays = {name: tensor.contiguous().numpy(force=True) for name, tensor in tensors.items()}
        arrays[_SIZE] = np.array([blueprint.units, blueprint.layers])
        if blueprint.design != PERCEPTRON:
            arrays[_DESIGN] = np.frombuffer(blueprint.design.encode(), np.uint8)
        write_tensors(self.path, self._kind, arrays)

    def read(self) -> tuple[Blueprint, dict[str, Array]]:
        stored = dict(read_tensors(self.path, self._kind))
        size = stored.pop(_SIZE, np.empty(0))
        if size.shape != (2,) or not (1 <= size[0] <= MOST_UNITS and 1 <= size[1] <= MOST_LAYERS):
            raise InputError(f"{self.path} is damaged: it does not say how large its network is")
        design = stored.pop(_DESIGN).tobytes().decode(errors="replace") if _DESIGN in stored else PERCEPTRON
        if design not in self.adapter.designs:
            raise InputError(f"{self.path} holds a network of an unknown design, {shorten(design)}")
        return Blueprint(int(size[0]), int(size[1]), design), stored

    def load(self) -> Network:
        blueprint, stored = self.read()
        with torch.device("meta"):  # shapes only: it neither allocates nor draws from torch's dice
            network = self.adapter.network(blueprint).eval()
        network.load_state_dict(self.fitted(stored, network.state_dict()), assign=True)
        return network

    def fitted(self, stored: Mapping[str, Array], wanted: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """The file's arrays as tensors, provided that they have the wanted names and shapes."""
        path, game = self.path, self.adapter.game.spec
        for name in sorted({*stored, *wanted}):
            found, needed = (
                tuple(side[name].shape) if name in side else "absent" for side in (stored, wanted)
            )
            if found != needed:
                raise InputError(f"{path} does not fit {game}: {name} is {found}, and should be {needed}")
            if not np.isfinite(stored[name]).all():
                raise InputError(f"{path} is damaged: {name} holds a value that is not a finite number")
        return {name: torch.tensor(array, dtype=wanted[name].dtype) for name, array in stored.items()}


class Judge:
    """A saved network, asked about one position at a time. Threads may share one."""

    def __init__(self, file: NetworkFile) -> None:
        self._network = file.load()

    def duel(self, planes: Array) -> tuple[float, Array]:
        """The position's value, and each output's advantage."""
        with _looking():
            value, advantages = self._network.duel(shades(torch.from_numpy(planes)))
        return value.item(), advantages.numpy()[0].astype(np.float64)

    def policy(self, planes: Array, allowed: Array) -> tuple[float, Array]:
        """The position's value, and each output's log-probability."""
        with _looking():
            logs, value = self._network.policy(shades(torch.from_numpy(planes)), torch.from_numpy(allowed))
        return value.item(), logs.numpy()[0].astype(np.float64)

    def slopes(self, planes: Array, output: int) -> Array:
        """The gradient of one output's Q-value with respect to each shade of the planes."""
        with _looking(with_gradients=True):
            seen = shades(torch.from_numpy(planes)).requires_grad_()
            (gradient,) = torch.autograd.grad(self._network.q_values(seen)[0, output], seen)
        return gradient.numpy().astype(np.float64)


def _looking(*, with_gradients: bool = False) -> torch.inference_mode:
    """On one thread, so that sums are always taken in the same order."""
    if torch.get_num_threads() != 1:
        torch.set_num_threads(1)
    return torch.inference_mode(not with_gradients)
