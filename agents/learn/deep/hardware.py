"""Where a network learns, and in how many bits."""

import torch
from torch import Tensor

from ....engine.errors import InputError
from ....engine.jit import Array
from .network import shades


class Hardware:
    def __init__(self, device: str) -> None:
        has_gpu = device != "cpu" and torch.cuda.is_available()
        if device == "cuda" and not has_gpu:
            raise InputError("device=cuda needs an NVIDIA GPU and a CUDA build of torch; try device=auto")
        self.device = torch.device("cuda" if has_gpu else "cpu")
        self._precision = torch.bfloat16 if _has_bfloat16(self.device) else torch.float32

    def __reduce__(self) -> tuple[type["Hardware"], tuple[str]]:
        return Hardware, (self.device.type,)  # another machine picks its own precision

    def tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def shades(self, planes: Array) -> Tensor:
        return shades(self.tensor(planes), self._precision)

    def autocast(self) -> torch.autocast:
        """For forward passes. It keeps 16-bit copies of the weights, so leave it before they change."""
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self._precision == torch.bfloat16)


def _has_bfloat16(device: torch.device) -> bool:
    """Where the hardware multiplies them itself, 16-bit floats are about three times as fast."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
