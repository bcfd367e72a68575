"""Everything that an agent can notice about a placement. To add a feature, add a function.

Each reads as if it had one board, and measures sixteen (see `lanes`). A column is a word whose bit 0 is
the bottom row. Boards are taken after rows clear. A feature lights the cells that it counts as it goes.
"""

from ..lanes import by_number
from . import classic, digging, plain, surface
from .toolkit import FEATURES

__all__ = ["FEATURES", "classic", "digging", "measure", "plain", "surface"]

measure = by_number(list(FEATURES.values()))
"""`measure(number, boards)`, in a kernel, is the feature of that number."""
