"""The classroom's rules in plain Python, with real-valued positions and y counted from the bottom."""

import math
from dataclasses import dataclass

VECTORS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0), "stop": (0, 0)}
REVERSE = {"up": "down", "down": "up", "left": "right", "right": "left", None: None}


@dataclass
class Ghost:
    start: tuple
    at: tuple
    heading: str | None = None
    timer: int = 0


def moved(place, direction, distance=1):
    return tuple(part + distance * step for part, step in zip(place, VECTORS[direction], strict=True))


def apart(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class Classroom:
    def __init__(self, rows, *, directional):
        marks = {(x, y): mark for y, row in enumerate(reversed(rows)) for x, mark in enumerate(row)}
        self.walls, self.dots, self.capsules, (self.pacman,) = (
            {place for place, mark in marks.items() if mark == wanted} for wanted in "%.oP"
        )
        starts = sorted((mark.replace("G", "1"), place) for place, mark in marks.items() if mark in "G1234")
        self.ghosts = [Ghost(place, place) for _, place in starts]
        self.directional, self.score, self.result = directional, 0, None

    def pacman_moves(self):
        return [direction for direction in VECTORS if moved(self.pacman, direction) not in self.walls]

    def move_pacman(self, direction):
        self.pacman = moved(self.pacman, direction)
        self.score -= 1
        if self.pacman in self.dots:
            self.dots.remove(self.pacman)
            self.score += 10
            if not self.dots:
                self.score, self.result = self.score + 500, "won"
        if self.pacman in self.capsules:
            self.capsules.remove(self.pacman)
            for ghost in self.ghosts:
                ghost.timer = 40
        for ghost in self.ghosts:
            self._collide(ghost)

    def ghost_odds(self, ghost):
        if any(part % 1 for part in ghost.at):
            return {ghost.heading: 1}
        ways = [way for way in VECTORS if way != "stop" and moved(ghost.at, way) not in self.walls]
        ways = [way for way in ways if way != REVERSE[ghost.heading]] or ways
        if not self.directional:
            return dict.fromkeys(ways, 1 / len(ways))
        gaps = {way: apart(moved(ghost.at, way, 0.5 if ghost.timer else 1), self.pacman) for way in ways}
        best = [way for way in ways if gaps[way] == (max if ghost.timer else min)(gaps.values())]
        return {way: 0.8 * (way in best) / len(best) + 0.2 / len(ways) for way in ways}

    def move_ghost(self, ghost, direction):
        ghost.at, ghost.heading = moved(ghost.at, direction, 0.5 if ghost.timer else 1), direction
        if ghost.timer == 1:
            ghost.at = tuple(map(math.ceil, ghost.at))
        ghost.timer = max(ghost.timer - 1, 0)
        self._collide(ghost)

    def _collide(self, ghost):
        if apart(ghost.at, self.pacman) > 0.7:
            return
        if ghost.timer:
            self.score += 200
            ghost.at, ghost.heading, ghost.timer = ghost.start, None, 0
        elif self.result != "won":
            self.score, self.result = self.score - 500, "lost"
