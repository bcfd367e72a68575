"""Writing on pictures, in whatever script a name is in."""

import functools
import importlib.util
import itertools
import unicodedata
from pathlib import Path
from typing import Literal

from PIL import ImageDraw, ImageFont, features

Align = Literal["left", "centre", "right"]

_NO_GLYPH = "\U0010ffff"
_EAST_ASIAN = "CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL", "IDEOGRAPHIC"
_EAST_ASIAN_FONTS = "NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "msyhbd.ttc", "malgunbd.ttf"
_SMALLEST_SHARE = 0.7  # of its size, to which a line shrinks before it is cut short
_CAN_SHAPE = bool(features.check("raqm"))  # without it, Arabic would be unjoined and backwards


def can_write(text: str) -> bool:
    """Whether this machine has a font for every character, so that none would be an empty box."""
    needs_shaping = any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
    return (_CAN_SHAPE or not needs_shaping) and all(map(_font_file_for, text))


def write(
    pen: ImageDraw.ImageDraw,
    text: str,
    at: tuple[float, float],
    size: int,
    colour: str,
    *,
    room: float,
    align: Align = "left",
    bold: bool = False,
) -> None:
    """One line on the baseline through `at`, shrunk and then cut short to be at most `room` wide."""
    text = text[:200]
    if (width := _width(text, size, bold)) > room:
        size = max(int(size * room / width), int(size * _SMALLEST_SHARE))
        while len(text) > 1 and (width := _width(text, size, bold)) > room:
            text = text[:-2] + "…"
    x = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align]
    for run, font in _runs(text, size, bold):
        pen.text((x, at[1]), run, colour, font, "ls", direction="ltr" if _CAN_SHAPE else None)
        x += font.getlength(run)


def wrap(text: str, size: int, room: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}", size, bold=False) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _width(text: str, size: int, bold: bool) -> float:
    return sum(font.getlength(run) for run, font in _runs(text, size, bold))


def _runs(text: str, size: int, bold: bool) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """Each stretch of the text that one font writes."""
    return [
        ("".join(run), _font(file if file and file != _own_font(True) else _own_font(bold), size))
        for file, run in itertools.groupby(text, _font_file_for)
    ]


@functools.cache
def _own_font(bold: bool) -> str:
    """Matplotlib brings DejaVu, and is too slow to import just to ask where."""
    package = importlib.util.find_spec("matplotlib")
    folder = Path(str(package and package.origin)).parent / "mpl-data" / "fonts" / "ttf"
    return str(folder / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"))


@functools.lru_cache(maxsize=4096)
def _font_file_for(character: str) -> str | None:
    script = unicodedata.name(character, "").partition(" ")[0]
    noto = f"NotoSans{script.title()}"
    others = _EAST_ASIAN_FONTS if script in _EAST_ASIAN else (f"{noto}-Bold.ttf", f"{noto}-Regular.ttf")
    for file in filter(None, map(_installed, (_own_font(True), *others, "Arial Unicode.ttf"))):
        font = ImageFont.truetype(file, layout_engine=ImageFont.Layout.BASIC)  # which adds nothing to a mark
        if bytes(font.getmask(character)) != bytes(font.getmask(_NO_GLYPH)):
            return file
    return None


@functools.lru_cache(maxsize=512)
def _installed(name: str) -> str | None:
    try:
        return str(ImageFont.truetype(name).path)  # Pillow searches the system's folders
    except OSError:
        return None


@functools.lru_cache(maxsize=64)
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)
