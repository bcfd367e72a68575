"""An n-tuple network on disk. Only the weights that were ever visited are kept, as rounded integers."""

import functools
from pathlib import Path

import numpy as np

from ...engine.errors import InputError
from ...engine.jit import Array, kernel
from ..weights_file import compress, content_hash, decompress, is_shipped, read_tensors, write_tensors
from .network import PATCH_COUNT, PATCHES, Network, table_size

_KIND = "2048 ntuple weights"
_LARGEST = np.iinfo(np.int16).max


def save_network(path: Path, network: Network, kept: Array, precision: float) -> None:
    """Write the weights where `kept` is true, each rounded to a multiple of `precision` points."""
    weights = network.weights[kept]
    scale = max(precision, float(np.abs(weights).max(initial=0)) / _LARGEST)
    steps = np.rint(weights / scale).astype(np.int16)
    # Folding the sign into the lowest bit (0, -1, 1, -2 → 0, 1, 2, 3) leaves most high bytes zero.
    folded = (steps << 1 ^ steps >> 15).astype("<u2")
    tensors = {
        "patch_size": np.array(network.patch_size),
        "scale": np.array(scale),
        "present": compress(np.packbits(kept, bitorder="little"), level=9),
        "low_bytes": compress(folded.view(np.uint8)[0::2]),
        "high_bytes": compress(folded.view(np.uint8)[1::2]),
    }
    write_tensors(path, _KIND, tensors)


def load_network(path: Path) -> tuple[Network, str]:
    """The network and the hash of its file. Agents that name the same contents share one copy."""
    digest = content_hash(path)
    return (_shipped_network if is_shipped(path) else _recent_network)(path, digest), digest


def _load_network(path: Path, _digest: str) -> Network:
    tensors = read_tensors(path, _KIND)
    try:
        patch_size, scale = int(tensors["patch_size"]), float(tensors["scale"])
        if patch_size not in {len(patches[0]) for patches in PATCHES.values()} or not 0 < scale < np.inf:
            raise ValueError("its patch size or scale is impossible")
        weights = np.zeros(PATCH_COUNT * table_size(patch_size), np.int16)
        present = decompress(tensors["present"], len(weights) // 8)
        count = int(np.bitwise_count(present).sum())
        _unpack(
            present,
            decompress(tensors["low_bytes"], count),
            decompress(tensors["high_bytes"], count),
            weights,
        )
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged: {error}") from None
    return Network(weights, patch_size, scale)


# Apart, so that a stream of checkpoints never makes a server load the large shipped network again.
_shipped_network = functools.cache(_load_network)
_recent_network = functools.lru_cache(maxsize=4)(_load_network)


@kernel
def _unpack(present: Array, low_bytes: Array, high_bytes: Array, weights: Array) -> None:
    taken = 0
    for byte in range(len(present)):
        for bit in range(8 if present[byte] else 0):
            if present[byte] >> bit & 1:
                folded = np.int64(low_bytes[taken]) | np.int64(high_bytes[taken]) << 8
                weights[8 * byte + bit] = folded >> 1 ^ -(folded & 1)
                taken += 1
