"""SplitMix64 random streams. A stream is one word inside a state, so copying the state copies its future."""

import numpy as np

from .jit import Array, inline

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)
_GRAIN = 2**30


@inline
def scramble(value: int | np.uint64) -> np.uint64:
    word = np.uint64(value)
    word = (word ^ (word >> np.uint64(30))) * _FIRST_MIX
    word = (word ^ (word >> np.uint64(27))) * _SECOND_MIX
    return word ^ (word >> np.uint64(31))


@inline
def seed_streams(streams: Array, seed: int, purpose: int) -> None:
    """Start every stream afresh. One seed gives unrelated streams for each `purpose`."""
    base = scramble(scramble(np.uint64(seed) + _STRIDE) + np.uint64(purpose))
    for stream in range(len(streams)):
        streams[stream] = scramble(base + np.uint64(stream))


@inline
def random_below(streams: Array, stream: int, limit: int) -> int:
    """A uniform integer in [0, limit), for a limit far below 2³²."""
    streams[stream] += _STRIDE
    return np.int64(scramble(streams[stream]) >> np.uint64(32)) * limit >> 32  # type: ignore[return-value]


@inline
def random_fraction(streams: Array, stream: int) -> float:
    """Uniform between 0 and 1, and never either."""
    return (random_below(streams, stream, _GRAIN) + 0.5) / _GRAIN
