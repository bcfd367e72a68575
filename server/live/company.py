"""The other instances, as the rest of the server sees them. A single server has none: see `cluster/`.

Whatever lives in memory has one owner: each open match, and the house, which is the bots and training runs.
"""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..cluster.courier import Courier

HOUSE = "house"


class Company:
    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        self.courier: Courier | None = None
        self.errands: dict[str, Callable[..., object]] = {}
        """What any instance may ask of all. They take and return plain JSON."""
        self.on_lost: list[Callable[[str], None]] = []
        """Told of each thing that another instance has taken."""

    @property
    def holds_lease(self) -> bool:
        """Whether nobody else can have taken what this instance owns. Without it, nothing may move."""
        return True

    def refer(self, thing: str) -> None:
        """Raises ElsewhereError if another instance owns it."""

    def claim(self, thing: str, *, is_new: bool = False) -> None:
        """Own it from now on, or raise as `refer` does."""

    def release(self, thing: str) -> None:
        pass

    def unowned(self, things: list[str]) -> list[str]:
        return things

    def everywhere(self, errand: str, *arguments: object, insist: bool = False) -> list[Any]:
        """Each instance's answer. One that gives none is left out, or with `insist` makes this raise."""
        return [self.errands[errand](*arguments)]

    def close(self) -> None:
        pass
