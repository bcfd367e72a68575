"""A trained perceptron in a kernel. For one position, a call to torch costs far more than the sums."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ....engine.jit import Array, inline, kernel
from ..deep.adapter import BRIGHTEST


class Layers(NamedTuple):
    """Each layer has a row of weights for each of its inputs, and then one of biases."""

    first: Array
    hidden: Array
    head: Array


class Activity(NamedTuple):
    """Scratch space for one thread."""

    units: Array
    firing: Array


def layers_of(tensors: Mapping[str, Array]) -> Layers:
    """From a `Perceptron`'s tensors, in its own order."""
    names = [name.removesuffix(".weight") for name in tensors if name.endswith(".weight")]
    first, *hidden, head = (np.vstack([tensors[f"{n}.weight"].T, tensors[f"{n}.bias"]]) for n in names)
    first[:-1] /= BRIGHTEST
    units = first.shape[1]
    stacked = np.array(hidden, np.float32).reshape(-1, units + 1, units)
    return Layers(*map(np.ascontiguousarray, (first, stacked, head)))


def new_activity(layers: Layers) -> Activity:
    inputs, units = layers.first.shape
    return Activity(
        np.zeros((1 + len(layers.hidden), units), np.float32), np.zeros(max(inputs, units), np.uint32)
    )


@inline
def _feed(layer: Array, inputs: Array, firing: Array, sums: Array) -> None:
    """Only inputs above zero count. That is the ReLU, and it skips most of the work."""
    count = 0
    for fed in range(len(inputs)):
        firing[count] = fed
        count += inputs[fed] > 0
    for unit in range(len(sums)):
        sums[unit] = layer[len(inputs), unit]
    for fed in firing[:count]:
        strength, weights = np.float32(inputs[fed]), layer[fed]
        for unit in range(len(sums)):
            sums[unit] += strength * weights[unit]


@kernel
def forward(layers: Layers, activity: Activity, inputs: Array, answer: Array) -> None:
    units, firing = activity
    _feed(layers.first, inputs, firing, units[0])
    for depth in range(len(layers.hidden)):
        _feed(layers.hidden[depth], units[depth], firing, units[depth + 1])
    _feed(layers.head, units[-1], firing, answer)
