"""What a visitor and an address may do. A test holds docs/limits.md to these figures."""

from typing import NamedTuple

from ..settings import MEGABYTE

MOST_REQUEST_BYTES = 64_000
MOST_NESTING = 32

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


class Limit(NamedTuple):
    what: str
    each: float
    """For one visitor."""
    usual: float
    """For each of the people who may share an address, who do not all do their utmost at once."""
    seconds: int = 0
    """In which the allowance comes back. Without it, the limit is on what is held at once."""

    def for_address(self, people: int) -> float:
        return max(self.each, self.usual * people)


REQUESTS = Limit("requests", 1500, 80, 30)
CHANGES = Limit("changes", 300, 20, _MINUTE)
NEW_MATCHES = Limit("new matches", 120, 8, 2 * _MINUTE)
NEW_RUNS = Limit("new training runs", 60, 6, 5 * _MINUTE)
NEW_RECORDS = Limit("new nicknames, bots, classes and invitations", 60, 12, _HOUR)
DOWNLOADS = Limit("downloads", 60, 6, 5 * _MINUTE)
NEW_SOCKETS = Limit("new connections", 120, 12, _MINUTE)
MESSAGES = Limit("socket messages", 900, 180, 15)
BOTS_MESSAGES = Limit("messages from a bot", 2000, 20, 5)
UPLOADS = Limit("uploaded bytes", 100 * MEGABYTE, 2 * MEGABYTE, _DAY)
NEW_KEPT = Limit("bytes of newly kept checkpoints", 300 * MEGABYTE, 4 * MEGABYTE, _DAY)

OPEN_REQUESTS = Limit("requests under way", 32, 4)
OPEN_UPLOADS = Limit("bytes of uploads under way", 32 * MEGABYTE, 0.2 * MEGABYTE)
OPEN_SOCKETS = Limit("open tabs", 16, 3)
OPEN_CONNECTIONS = Limit("connections", 64, 8)
OPEN_MATCHES = Limit("matches in progress", 24, 1.6)
OPEN_RUNS = Limit("unfinished training runs", 2, 1)
WAITING_WORK = Limit("questions waiting for an answer", 8, OPEN_REQUESTS.usual)

ALL_UPLOAD_BYTES = 128 * MEGABYTE
IMPORTED_BYTES_EACH = 50 * MEGABYTE
KEPT_BYTES_EACH = 300 * MEGABYTE
REASONS_BYTES_EACH = 100 * MEGABYTE
