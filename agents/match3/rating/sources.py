"""The levels that a command line names."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ....engine.errors import InputError
from ....engine.match3.level import Level
from ....engine.match3.levels import (
    BUILT_IN,
    ROTATED,
    SETS,
    level_files,
    levels_named,
    read_level_file,
    resolve_level,
)


class Found(NamedTuple):
    source: str
    """Its file, or else what was asked for."""
    level: Level


def find_levels(name: str) -> Iterator[Found | InputError]:
    """Each level that a name, a code, a file or a folder holds, or why it cannot be played."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path raises on ~nobody
    try:
        if name in (*SETS, ROTATED, *BUILT_IN) or not (name and os.path.exists(path)):  # noqa: PTH110
            levels = levels_named(resolve_level(name, files=True))
            yield from (Found(name, replace(level, name=level.name or "unnamed")) for level in levels)
        else:
            yield from map(_read, level_files(path) if path.is_dir() else [path])
    except InputError as error:
        yield error


def _read(path: Path) -> Found | InputError:
    try:
        return Found(str(path), read_level_file(path))
    except InputError as error:
        return error
