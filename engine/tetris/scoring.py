"""What a clear is worth under the modern rules: points, and lines of garbage."""

from ..jit import inline
from .movement import FULL_SPIN, MINI_SPIN, NO_SPIN

# By lines cleared, from none to four.
_POINTS = 0, 100, 300, 500, 800
_MINI_SPIN_POINTS = 100, 200, 400, 400, 400
_FULL_SPIN_POINTS = 400, 800, 1200, 1600, 1600
_PERFECT_CLEAR_POINTS = 0, 800, 1200, 1800, 2000
_GARBAGE = 0, 0, 1, 2, 4

_COMBO_POINTS = 50
_COMBO_GARBAGE = 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5
_PERFECT_CLEAR_GARBAGE = 10


@inline
def is_difficult(lines: int, spin: int) -> bool:
    """Two such clears with no easier one between are back-to-back."""
    return lines == 4 or (lines > 0 and spin != NO_SPIN)


@inline
def points_for(lines: int, spin: int, back_to_back: bool, combo: int, perfect: bool) -> int:
    """At level 1. `combo` is how many pieces in a row cleared lines just before this one."""
    table = _FULL_SPIN_POINTS if spin == FULL_SPIN else _MINI_SPIN_POINTS if spin == MINI_SPIN else _POINTS
    points = table[lines] * 3 // 2 if back_to_back else table[lines]
    return points + (lines > 0) * _COMBO_POINTS * combo + perfect * _PERFECT_CLEAR_POINTS[lines]


@inline
def garbage_for(lines: int, spin: int, back_to_back: bool, combo: int, perfect: bool) -> int:
    if lines == 0:
        return 0
    if perfect:
        return _PERFECT_CLEAR_GARBAGE
    base = 2 * lines if spin == FULL_SPIN else _GARBAGE[lines]
    return base + back_to_back + _COMBO_GARBAGE[min(combo, len(_COMBO_GARBAGE) - 1)]
