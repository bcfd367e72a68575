r"""The robot's build, and how far each move of a joint drags it.

┌────────o──────o     The arm is hinged at the top front corner, and the hand at the arm's end.
│  body  │  arm  \    Both angles are from the body's axis, and up is positive.
+────────┘   hand \   Points are measured from the + as if the body lay flat.
"""

import math
from typing import NamedTuple

WIDTH, HEIGHT = 80, 40

Point = tuple[float, float]


class Limb(NamedTuple):
    length: int
    lowest: int
    """In degrees, as is the next."""
    highest: int
    notches: int

    def degrees(self, notch: int) -> float:
        return self.lowest + (self.highest - self.lowest) * notch / (self.notches - 1)

    def end(self, hinge: Point, notch: int) -> Point:
        angle = math.radians(self.degrees(notch))
        return hinge[0] + self.length * math.cos(angle), hinge[1] + self.length * math.sin(angle)


ARM, HAND = Limb(60, -30, 30, 9), Limb(40, -150, 0, 13)


def joints(arm: int, hand: int) -> tuple[Point, Point, Point]:
    """The shoulder, the elbow and the tip, at these notches."""
    elbow = ARM.end((WIDTH, HEIGHT), arm)
    return (WIDTH, HEIGHT), elbow, HAND.end(elbow, hand)


def advance(start: Point, end: Point) -> float:
    """How far the body goes forward as the tip moves. Below ground level, the tip is planted."""
    (x0, y0), (x1, y1) = start, end
    if y0 >= 0 and y1 >= 0:
        return 0.0
    if y0 >= 0 or y1 >= 0:  # only the part of its path that is under the ground counts
        ground = x0 - y0 * (x1 - x0) / (y1 - y0), 0.0
        start, end = (ground, end) if y0 >= 0 else (start, ground)
    return math.hypot(*start) - math.hypot(*end)
