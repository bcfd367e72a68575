"""What the games are called here. A host may rename any of them, and two of the usual names are trademarks.

A name in an address or a spec, such as `pacman`, never changes, so links and stored matches last.
"""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from ..engine.registry import game_type

_Shown = TypeVar("_Shown")

_OWNERS = {"tetris": "Tetris Holding, LLC", "pacman": "Bandai Namco Entertainment Inc."}
_DERIVED_WORDS = {"tetris": {"a tetris": "a quad", "tetrises": "quads"}}
_NO_PROSE = {"view", "cells", "png"}


class _Renamed:
    titles: Mapping[str, str] = {}
    words: Mapping[str, str] = {}
    pattern: re.Pattern[str] | None = None


def rename(titles: Mapping[str, str]) -> None:
    """Once, as a server starts. From then on a game's `title` is the host's."""
    words = {title: title for title in titles.values()}  # one may hold the old title, and is left alone
    for name, title in titles.items():
        game = game_type(name)
        if game.title != name:  # in a sentence, 2048 is a tile
            words[game.title] = title
        words |= _DERIVED_WORDS.get(name, {})
        game.title = title
    longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    _Renamed.titles, _Renamed.words = titles, words
    _Renamed.pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)") if words else None


def new_words() -> Mapping[str, str]:
    """For the browser, which has sentences of its own."""
    return _Renamed.words


def reworded(shown: _Shown) -> _Shown:
    """Our own text, or JSON that holds some, with the host's titles. Never give it a visitor's words."""
    return _reworded(shown, _Renamed.pattern) if _Renamed.pattern else shown


def _reworded(shown: Any, pattern: re.Pattern[str]) -> Any:
    if isinstance(shown, str):
        return pattern.sub(lambda found: _Renamed.words[found[0]], shown)
    if isinstance(shown, dict):
        return {key: part if key in _NO_PROSE else _reworded(part, pattern) for key, part in shown.items()}
    return [_reworded(part, pattern) for part in shown] if isinstance(shown, list | tuple) else shown


def refusal(message: str) -> str:
    """A message may open with a game's name, as in "unknown pacman agent". Names to type stay as they are."""
    opening = re.match(r"(unknown )?(\w+) (?=\w)", message := reworded(message))
    if opening and opening[2] in _Renamed.titles:
        return f"{opening[1] or ''}{_Renamed.titles[opening[2]]} {message[opening.end() :]}"
    return message


def trademark_notice(served: list[str]) -> str | None:
    """Of the marks that a visitor sees."""
    marks = [
        f"{game_type(name).title} is a trademark of {owner.removesuffix('.')}."
        for name, owner in _OWNERS.items()
        if name in served and name not in _Renamed.titles
    ]
    others = "Its owner has no" if len(marks) == 1 else "Neither has a"
    return " ".join([*marks, f"{others} part in Qcade."]) if marks else None
