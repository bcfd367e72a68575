"""A match as an animated GIF."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

import numpy as np
from PIL import Image

from . import timeline
from .match import Match

MOST_FRAMES = 400
_FRAME_MS, _LAST_FRAME_MS = 160, 2000


def drawn_moves(match: Match) -> list[int]:
    """Every move of a short match, and evenly spaced ones of a long one."""
    length = timeline.length(match)
    return list(np.linspace(0, length, min(length + 1, MOST_FRAMES)).round().astype(int).tolist())


def write_gif(match: Match, moves: list[int], target: BinaryIO, on_frame: Callable[[int], None]) -> None:
    def frames() -> Iterator[Image.Image]:
        for done, move in enumerate(moves, start=1):
            counts = zip(match.boards, timeline.steps_at(match, move), strict=True)
            picture = np.hstack([match.game.picture(board.state_at(count)) for board, count in counts])
            yield Image.fromarray(picture).quantize(method=Image.Quantize.FASTOCTREE)
            on_frame(done)

    images, durations = frames(), [_FRAME_MS] * (len(moves) - 1) + [_LAST_FRAME_MS]
    next(images).save(target, "GIF", save_all=True, append_images=images, duration=durations, loop=0)
