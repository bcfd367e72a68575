"""What the server and `qcade bot` agree on: a few limits, and formats such as snake/duel."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...engine.errors import InputError, unknown
from ...engine.registry import ARCADE_GAMES

NAMESPACE = "/bots"
MOST_CANDIDATES = 32
LARGEST_VALUE = 1e18
TOP_RUNG = 5

KINDS = "race", "duel", "solo"


class Format(NamedTuple):
    game: str
    kind: str

    def __str__(self) -> str:
        return f"{self.game}/{self.kind}"


def read_formats(names: Iterable[str], served: Sequence[str]) -> list[Format]:
    """Those that this server has. No names at all stand for everything."""
    wanted: set[Format] = set()
    for name in list(names) or served:
        game, slash, kind = name.partition("/")
        if game not in ARCADE_GAMES:
            raise unknown("game", game, ARCADE_GAMES)
        if slash and kind not in KINDS:
            raise unknown("format", kind, KINDS)
        wanted |= {Format(game, each) for each in ([kind] if slash else KINDS)}
    formats = [Format(game, kind) for game in served for kind in KINDS if (game, kind) in wanted]
    if not formats:
        raise InputError(f"this server has none of the bot's games, only {', '.join(served)}")
    return formats
