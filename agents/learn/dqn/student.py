"""The networks while they learn: the update, and the checkpoint."""

import copy
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ....engine.errors import InputError
from ....engine.jit import Array
from ...weights_file import WEIGHTS_FILE, read_tensors, write_tensors
from .adapter import Adapter
from .network import SIZE, duel, fitted, save_network
from .options import DqnTraining
from .replay import Batch

_CHECKPOINT_FILE = "checkpoint.safetensors"
_STEPS = "steps"


class Student:
    """The online network learns. The target network is its running average, and is the one that is saved."""

    def __init__(self, adapter: Adapter, options: DqnTraining, seed: int, threads: int) -> None:
        torch.set_num_threads(threads)
        self._adapter, self._size = adapter, (options.units, options.layers)
        self._device = _device(options.device)
        self._precision = torch.bfloat16 if _has_bfloat16(self._device) else torch.float32
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            self._online = adapter.network(*self._size).to(self._device)
        self._target = copy.deepcopy(self._online).requires_grad_(False)
        self._optimiser = torch.optim.Adam(self._online.parameters(), lr=0, eps=1e-6, fused=True)
        for weights in self._online.parameters():
            weights.grad = torch.zeros_like(weights)
        self._optimiser.step()  # changes nothing, but gives Adam the state that a checkpoint fills

    def best(self, planes: Array, allowed: Array) -> Array:
        """The allowed output that the online network values most, in each position."""
        return self._best(self._tensor(planes), allowed).numpy(force=True)

    def update(self, batch: Batch, symmetries: Array, options: DqnTraining) -> tuple[float, float]:
        """One step of gradient descent. Returns the mean squared error, and the largest value's size."""
        now = self._adapter.see(batch.observations, symmetries)
        later = self._adapter.see(batch.later_observations, symmetries)
        played = self._tensor((now.actions == batch.actions[:, None]).argmax(1))

        # Double Q: one network picks the later move and the other values it, so that luck is not believed.
        later_planes = self._tensor(later.planes)
        picked = self._best(later_planes, later.allowed(batch.later_legal))
        later_values = _chosen(self._q(self._target, later_planes), picked)
        targets = self._tensor(batch.returns) + self._tensor(batch.weights) * later_values

        # Squared error, since Huber's loss would play down a rare disaster.
        values = _chosen(self._q(self._online, self._tensor(now.planes)), played)
        loss = nn.functional.mse_loss(values, targets)
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        self._optimiser.param_groups[0]["lr"] = options.rate
        self._optimiser.step()

        with torch.no_grad():
            for trailing, leading in zip(self._target.parameters(), self._online.parameters(), strict=True):
                trailing.lerp_(leading, 1 / options.lag)
        return loss.item(), values.detach().abs().max().item()

    def save(self, folder: Path, steps: int) -> None:
        exact = {name: tensor.numpy(force=True) for name, tensor in self._everything().items()}
        exact |= {SIZE: np.array(self._size), _STEPS: np.array(steps)}
        write_tensors(folder / _CHECKPOINT_FILE, self._checkpoint_kind, exact)
        save_network(folder / WEIGHTS_FILE, self._adapter, self._size, self._target)

    def restore(self, folder: Path) -> int:
        """Returns the steps that the run has played."""
        path, mine = folder / _CHECKPOINT_FILE, self._everything()
        stored = dict(read_tensors(path, self._checkpoint_kind))
        size, steps = stored.pop(SIZE, np.empty(0)), stored.pop(_STEPS, np.empty(0))
        if size.shape != (2,) or steps.shape != ():
            raise InputError(f"{path} is damaged: it does not say how large its network is, or how old")
        if tuple(size) != self._size:
            raise InputError(
                f"the run in {folder} has units={size[0]},layers={size[1]}; resume it with those"
            )
        for name, tensor in fitted(stored, mine, path, self._adapter).items():
            mine[name].copy_(tensor)
        return int(steps)

    @property
    def _checkpoint_kind(self) -> str:
        return f"{self._adapter.game.name} dqn checkpoint"

    def _everything(self) -> dict[str, Tensor]:
        parts = {"online": self._online.state_dict(), "target": self._target.state_dict()}
        parts |= {
            f"adam.{name}": self._optimiser.state[each] for name, each in self._online.named_parameters()
        }
        return {f"{part}.{name}": tensor for part, named in parts.items() for name, tensor in named.items()}

    def _q(self, network: nn.Module, planes: Tensor) -> Tensor:
        with torch.autocast(self._device.type, torch.bfloat16, enabled=self._precision == torch.bfloat16):
            value, advantages = duel(network, planes, self._precision)
        return value + advantages

    def _best(self, planes: Tensor, allowed: Array) -> Tensor:
        with torch.no_grad():
            return self._q(self._online, planes).masked_fill_(self._tensor(~allowed), -torch.inf).argmax(1)

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self._device)


def _chosen(values: Tensor, outputs: Tensor) -> Tensor:
    return values.gather(1, outputs[:, None])[:, 0]


def _device(name: str) -> torch.device:
    has_gpu = name != "cpu" and torch.cuda.is_available()
    if name == "cuda" and not has_gpu:
        raise InputError("device=cuda needs an NVIDIA GPU and a CUDA build of torch; try device=auto")
    return torch.device("cuda" if has_gpu else "cpu")


def _has_bfloat16(device: torch.device) -> bool:
    """Where the hardware multiplies them itself, 16-bit floats are about three times as fast."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
