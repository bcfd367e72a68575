"""From a game's pictures to a network's input: grey 84×84 frames, the last four stacked, oldest first."""

import math
from collections.abc import Sequence

import numpy as np

from ....engine.jit import Array
from ...past import RECALLED

SIDE = 84
STACKED = RECALLED + 1
STRIDE = 4
"""Pixels between two looks of the network's first layer."""


def frame_of(picture: Array) -> Array:
    """From bytes, grey or RGB. The picture lies near the middle, on black.

    It is scaled by whole factors, so that a board's tiles stay alike wherever they lie. Stretched to fill the
    frame, each would meet the convolutions at an offset of its own, and have to be learned apart.
    """
    from PIL import Image  # slow to import, and a roster reaches this file

    image = Image.fromarray(picture).convert("L")
    grey = np.asarray(image.reduce((math.ceil(image.width / SIDE), math.ceil(image.height / SIDE))))
    if (enlargement := SIDE // max(grey.shape)) > 1:
        grey = grey.repeat(enlargement, 0).repeat(enlargement, 1)
    height, width = grey.shape
    top, left = ((SIDE - side) // 2 // STRIDE * STRIDE for side in (height, width))
    frame = np.zeros((SIDE, SIDE), np.uint8)
    frame[top : top + height, left : left + width] = grey
    return frame


def stack_of(frames: Sequence[Array]) -> Array:
    """From a game's latest frames. Where it has had too few, the first stands in for those before it."""
    return np.stack([*[frames[0]] * STACKED, *frames][-STACKED:])


def pushed(stacks: Array, frames: Array, is_new: Array) -> Array:
    """Many games' stacks, a frame later. One that `is_new` has just begun, and keeps nothing."""
    later = np.concatenate([stacks[:, 1:], frames[:, None]], axis=1)
    later[is_new] = frames[is_new, None]
    return later
