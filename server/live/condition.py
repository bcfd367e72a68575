"""How a server is faring, for its health check and its metrics."""

from typing import NamedTuple


class Condition(NamedTuple):
    reading: str | None
    """What keeps it from reading the database, if anything."""
    writing: str | None
    unsaved: int
    """The matches that a failed save has left waiting."""
    holds_lease: bool

    @property
    def is_well(self) -> bool:
        return self.holds_lease and not (self.reading or self.writing or self.unsaved)
