"""The machines as pixels. They show each arm's record, and never its odds."""

import numpy as np

from ..jit import Array

_PAGE, _CABINET, _GLASS = (245, 243, 238), (34, 37, 44), (255, 255, 255)
_WIN, _MISS = (224, 165, 69), (163, 169, 179)
_WIDTH, _HEIGHT, _GAUGE = 80, 240, 200


def draw_machines(pulls: Array, wins: Array) -> Array:
    """Height × width × RGB bytes. Each gauge stacks misses on wins, and the fullest sets their scale."""
    pixels = np.full((_HEIGHT, _WIDTH * len(pulls), 3), _PAGE, np.uint8)
    scale, floor = _GAUGE / max(int(pulls.max()), 20), (_HEIGHT + _GAUGE) // 2
    for arm, (pulled, won) in enumerate(zip(pulls.tolist(), wins.tolist(), strict=True)):
        machine = pixels[:, arm * _WIDTH : (arm + 1) * _WIDTH]
        machine[10:-10, 6:62] = _CABINET
        machine[60:120, 68:71] = machine[117:120, 62:71] = _CABINET
        machine[50:60, 65:74] = _WIN
        for height, colour in ((_GAUGE, _GLASS), (pulled * scale, _MISS), (won * scale, _WIN)):
            machine[floor - round(height) : floor, 16:52] = colour
    return pixels
