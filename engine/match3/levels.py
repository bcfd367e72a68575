"""What the `level` option names: a built-in level or set, a level on one line, a file, or a folder."""

import functools
import os
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote_plus, unquote_plus

from ..errors import InputError
from ..grid_text import read_file
from ..maze_option import MazeForms
from .board import MOST_LEVELS
from .level import KEYS, LONGEST_NAME, Level, read_level
from .trial import check_playable

_FOLDER = Path(__file__).parent / "sets"
_LEVEL_SUFFIXES = ".txt", ".lvl", ".level"
_DOUBTFUL_SUFFIXES = "", ".csv", ".tsv"
_NOT_A_LEVEL = re.compile(r"[.~]|(read[ _-]?me|licen[cs]e|notes)\b", re.IGNORECASE)
_COLOURS_LINE = re.compile(r'^[\s"]*colou?rs\s*:', re.IGNORECASE | re.MULTILINE)
_CODE_START = tuple(f"{key}:" for key in KEYS)

SETS = {folder.name: sorted(folder.glob("*.txt")) for folder in sorted(_FOLDER.glob("*/"))}
"""A set's files are numbered, as in 01-meadow.txt, to keep them in order."""
BUILT_IN = {path.stem.partition("-")[2]: path for paths in SETS.values() for path in paths}
ROTATED = "rotated"


def code_of(level: Level) -> str:
    """Its file on one line, fit for a spec: `colors:5/goal:red+20/....#/.....`."""
    headings = (f"{key}:{quote_plus(str(value))}" for key, value in level.headings().items())
    return "/".join([*headings, *level.rows])


def _unfold(code: str) -> str | None:
    is_code = code.startswith(_CODE_START) and "\n" not in code and "\r" not in code
    return "\n".join(map(unquote_plus, code.split("/"))) if is_code else None


@functools.lru_cache(maxsize=MOST_LEVELS)
def checked_level(text: str) -> Level:
    """The level in a file's text, once a trial has shown that it can be played."""
    level = read_level(text)
    check_playable(level)
    return level


_FORMS = MazeForms(
    [*SETS, ROTATED, *BUILT_IN],
    _unfold,
    lambda text: code_of(checked_level(text)),
    "a level on one line such as colors:5/...../..#../.....",
    "level",
)


def resolve_level(level: object, *, files: bool) -> str:
    """A name or a folder as it is, and any other level on one line."""
    name = str(level)
    is_own_name = name in _FORMS.names
    may_be_path = files and (isinstance(level, os.PathLike) or not is_own_name)
    if may_be_path and os.path.isdir(os.path.expanduser(name)):  # noqa: PTH111, PTH112 - Path raises
        return f"./{name}" if is_own_name else name
    return _FORMS.resolve(level, files=files)


def levels_named(resolved: str) -> list[Level]:
    if resolved == ROTATED:
        return rotations_of(levels_named("default"))
    if resolved in SETS or resolved in BUILT_IN:
        return [_built_in(path) for path in SETS.get(resolved) or [BUILT_IN[resolved]]]
    if text := _unfold(resolved):
        return [checked_level(text)]
    return [read_level_file(path) for path in level_files(Path(resolved).expanduser())]


def rotations_of(levels: list[Level]) -> list[Level]:
    distinct = {replace(turned, name=""): turned for level in levels for turned in level.rotations()}
    return list(distinct.values())


def level_files(folder: Path) -> list[Path]:
    try:
        files = sorted(filter(_is_meant_as_a_level, folder.iterdir()))
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}") from None
    if not files:
        raise InputError(f"{folder} holds no level files, which end in .txt")
    return files


def _is_meant_as_a_level(path: Path) -> bool:
    """A level with a mistake in it must be refused, but not a README or a table of results beside it."""
    suffix = path.suffix.lower()
    if _NOT_A_LEVEL.match(path.name) or not path.is_file():
        return False
    if suffix not in _DOUBTFUL_SUFFIXES:
        return suffix in _LEVEL_SUFFIXES
    try:
        return bool(_COLOURS_LINE.search(read_file(str(path))))
    except InputError:
        return False


def read_level_file(path: Path) -> Level:
    """A level with no name takes its file's."""
    try:
        level = checked_level(read_file(str(path)))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    inner = Path(path.stem)  # Notepad adds .txt to a name that has it already
    stem = inner.stem if inner.suffix.lower() in _LEVEL_SUFFIXES else path.stem
    printable = "".join(letter if letter.isprintable() else "?" for letter in stem)
    return level if level.name else replace(level, name=printable[:LONGEST_NAME])


@functools.cache
def _built_in(path: Path) -> Level:
    return read_level(path.read_text("utf-8"))
