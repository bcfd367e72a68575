"""A match as an animated GIF."""

from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from . import captions, timeline
from .lettering import write
from .match import Match
from .scene import ACCENT, FAINT, INK, LINE, PAGE, Scene

MOST_FRAMES = 300
_FINALE = 40  # the last moves, which are never skipped
_COLOURS = 96
_SIDE, _MARGIN, _FOOT = 320, 16, 44
_WANTED_MS, _FIRST_FRAME_MS, _LAST_FRAME_MS = 24_000, 800, 3500
_FASTEST_MS, _SLOWEST_MS, _SLOWEST_FINALE_MS = 70, 600, 250


def drawn_moves(match: Match) -> list[int]:
    """Every move of a short match. A long one is a time lapse until its last moves."""
    length = timeline.length(match)
    if length < MOST_FRAMES:
        return list(range(length + 1))
    lapse = np.linspace(0, length - _FINALE, MOST_FRAMES - _FINALE).round().astype(int).tolist()
    return [*lapse, *range(length - _FINALE + 1, length + 1)]


def durations(match: Match, frames: int) -> list[int]:
    """Milliseconds for each frame. A long match slows down for its end, and a beat is never dragged."""
    beat = match.boards[0].beat
    usual = max(min(_WANTED_MS // frames, beat.tick if beat else _SLOWEST_MS), _FASTEST_MS)
    finale = max(usual, min(beat.tick, _SLOWEST_FINALE_MS) if beat else _SLOWEST_FINALE_MS)
    times = [finale if frame >= frames - _FINALE else usual for frame in range(frames)]
    times[0], times[-1] = _FIRST_FRAME_MS, _LAST_FRAME_MS
    return times


def write_gif(
    match: Match, names: Sequence[str], moves: list[int], target: BinaryIO, on_frame: Callable[[int], None]
) -> None:
    scene = Scene(match, names, _SIDE)
    palette = _palette([_frame(match, scene, move) for move in (*moves[:: len(moves) // 6 + 1], moves[-1])])

    def frames() -> Iterator[Image.Image]:
        for done, move in enumerate(moves, start=1):
            yield _frame(match, scene, move).quantize(palette=palette, dither=Image.Dither.NONE)
            on_frame(done)

    images, times = frames(), durations(match, len(moves))
    next(images).save(
        target, "GIF", save_all=True, append_images=images, duration=times, loop=0, palette=palette.palette
    )


def _palette(samples: list[Image.Image]) -> Image.Image:
    """One for all frames, so that nothing flickers and each frame need hold only what changed."""
    pixels = np.vstack([np.asarray(sample)[::2, ::2] for sample in samples])
    return Image.fromarray(pixels).quantize(_COLOURS, Image.Quantize.MAXCOVERAGE)


def _frame(match: Match, scene: Scene, move: int) -> Image.Image:
    (width, height), length = scene.size, timeline.length(match)
    picture = Image.new("RGB", (width + 2 * _MARGIN, height + _MARGIN + _FOOT), PAGE)
    picture.paste(scene.at(move), (_MARGIN, _MARGIN))
    pen, right, bar = ImageDraw.Draw(picture, "RGBA"), _MARGIN + width, _MARGIN + height + 10
    pen.rectangle((_MARGIN, bar, right, bar + 2), LINE)
    pen.rectangle((_MARGIN, bar, _MARGIN + width * move // max(length, 1), bar + 2), ACCENT)
    title = f"Qcade · {captions.format_title(match)}"
    write(pen, title, (_MARGIN, bar + 23), 13, FAINT, room=width * 0.6)
    count = f"move {move + match.skipped:,}"
    write(pen, count, (right, bar + 23), 13, FAINT, room=width * 0.38, align="right")
    if move == length and match.result:
        x, y, half = picture.width / 2, picture.height / 2, min(width / 2 - 8, 170)
        pen.rounded_rectangle((x - half, y - 38, x + half, y + 38), 12, (*ImageColor.getrgb(PAGE), 235))
        verdict, room = str(captions.verdict(match, scene.names)), 2 * half - 20
        write(pen, verdict, (x, y - 2), 26, ACCENT, room=room, align="centre", bold=True)
        write(pen, match.result.reason, (x, y + 23), 14, INK, room=room, align="centre")
    return picture
