"""What games' pictures are put together with. A picture is height × width × RGB bytes."""

from collections.abc import Iterable

import numpy as np

from .jit import Array


def palette(colours: Iterable[str]) -> Array:
    """A row of bytes for each colour, written as #rrggbb."""
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours], np.uint8)


def mosaic(tiles: Array) -> Array:
    """One picture from rows of small ones."""
    rows, columns, height, width, _ = tiles.shape
    return tiles.swapaxes(1, 2).reshape(rows * height, columns * width, 3)


def ruled_squares(colours: Array, side: int, line: tuple[int, int, int]) -> Array:
    """One picture from rows of colours: a square for each, with a line along its top and left."""
    pixels = colours.repeat(side, axis=0).repeat(side, axis=1)
    pixels[::side] = pixels[:, ::side] = line
    return pixels
