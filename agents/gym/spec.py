"""Telling a Gymnasium id from a game of ours, without loading Gymnasium."""

import re

from ...engine.registry import GAMES

ENV_SPEC = re.compile(r"(?P<module>[\w.]+:)?(?P<id>[\w.-]+/[\w.-]+|[\w.-]+-v\d+)(?P<settings>:.*)?")


def names_an_env(spec: str) -> bool:
    """An id has a namespace or a version, and no game of ours has either."""
    return spec.partition(":")[0].strip() not in GAMES and bool(ENV_SPEC.fullmatch(spec.strip()))
