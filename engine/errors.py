"""The error that stands for a user's mistake rather than ours."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. Its message names the cause and is safe to show to whoever sent it."""


def shorten(text: object, limit: int = 40) -> str:
    """Quote a user's text for a message, without echoing pages of it."""
    quoted = repr(text)
    return quoted if len(quoted) <= limit else quoted[:limit] + "…"


def unknown(kind: str, name: object, choices: Iterable[str]) -> InputError:
    return InputError(f"unknown {kind} {shorten(name)}; choose from: {', '.join(choices) or 'none'}")
