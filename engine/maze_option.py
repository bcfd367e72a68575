"""What a game's `maze` or `level` takes: a name, a one-line form, a file's text or, where allowed, a path."""

import os
from collections.abc import Callable, Collection
from typing import NamedTuple

from .errors import InputError, shorten
from .grid_text import MAX_CHARACTERS, read_file


class MazeForms(NamedTuple):
    names: Collection[str]
    unfold: Callable[[str], str | None]
    """From the one-line form to a file's text. None for anything else."""
    fold: Callable[[str], str]
    """From a file's text to the one-line form. It refuses a bad maze."""
    hint: str
    """The one-line form, in words."""
    noun: str = "maze"
    most_characters: int = MAX_CHARACTERS

    def resolve(self, maze: object, *, files: bool) -> str:
        """A name as it is, and anything else in the one-line form, so that a spec needs no file."""
        name = str(maze)
        if not isinstance(maze, os.PathLike):
            if name in self.names:
                return name
            if text := self.unfold(name):
                return self.fold(text)
            if len(name.splitlines()) > 1:
                return self.fold(name)
        if not (files and os.path.exists(os.path.expanduser(name))):  # noqa: PTH110, PTH111 - Path raises
            forms, names = "a file, " * files + self.hint, ", ".join(self.names)
            raise InputError(f"unknown {self.noun} {shorten(name, 200)}; give {forms}, or one of: {names}")
        try:
            return self.fold(read_file(name, self.most_characters))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
