"""How a server is faring, for its health check and its metrics."""

from typing import NamedTuple


class Condition(NamedTuple):
    reading: str | None
    """What keeps it from reading the database, if anything."""
    writing: str | None
    unsaved: int
    """The matches that a failed save has left waiting."""
    holds_lease: bool
