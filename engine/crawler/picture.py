"""The Crawler as pixels. The picture follows the robot, so the ground's stripes show its progress."""

import itertools

import numpy as np

from ..jit import Array
from .body import HEIGHT, WIDTH, joints

_SKY, _GROUND, _STRIPE = (245, 243, 238), (219, 215, 205), (163, 169, 179)
_BODY, _LIMB = (217, 144, 42), (34, 37, 44)
_LEFT, _RIGHT, _BOTTOM, _TOP = -40, 200, -20, 100
_PIXEL, _STRIPE_WIDTH, _LIMB_RADIUS = 0.5, 20, 2.5


def draw_robot(arm: int, hand: int, distance: float) -> Array:
    """Height × width × RGB bytes. Points are complex numbers here, so that a product turns them."""
    across, up = np.meshgrid(np.arange(_LEFT, _RIGHT, _PIXEL), np.arange(_TOP, _BOTTOM, -_PIXEL))
    pixels = np.full((*up.shape, 3), _SKY, np.uint8)
    pixels[up < 0] = _GROUND
    pixels[(up < 0) & ((across + distance) // _STRIPE_WIDTH % 2 == 0)] = _STRIPE

    hinges = [complex(*point) for point in joints(arm, hand)]
    tilt = min(np.angle(hinges[-1]), 0)  # a planted tip lifts the front
    points = (across + 1j * up) * np.exp(1j * tilt)
    pixels[(points.real >= 0) & (points.real <= WIDTH) & (points.imag >= 0) & (points.imag <= HEIGHT)] = _BODY
    for start, end in itertools.pairwise(hinges):
        along = ((points - start) / (end - start)).real.clip(0, 1)
        pixels[abs(points - start - along * (end - start)) < _LIMB_RADIUS] = _LIMB
    return pixels
