"""The Super Rotation System on plain sets of cells, to check the engine against.

It is deliberately in the form that the engine does not use: a piece truly rotates about
a centre cell, and a kick is the difference between the offsets of two states.
x grows to the right and y upwards.
"""

import functools
from typing import NamedTuple

WIDTH, CEILING = 10, 24

CELLS_ABOUT_CENTRE = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
    "J": [(-1, 1), (-1, 0), (0, 0), (1, 0)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
}

# One row for each state: as spawned, turned right, turned twice, turned left.
COMMON_OFFSETS = [
    [(0, 0), (0, 0), (0, 0), (0, 0), (0, 0)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (0, 0), (0, 0), (0, 0), (0, 0)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
]
I_OFFSETS = [
    [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
    [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
    [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
    [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
]
O_OFFSETS = [[(0, 0)], [(0, -1)], [(-1, -1)], [(-1, 0)]]
OFFSETS = dict.fromkeys("TSZJL", COMMON_OFFSETS) | {"I": I_OFFSETS, "O": O_OFFSETS}


@functools.cache
def _cells_of(letter, state, x, y):
    cells = CELLS_ABOUT_CENTRE[letter]
    for _ in range(state):
        cells = [(dy, -dx) for dx, dy in cells]
    return frozenset((x + dx, y + dy) for dx, dy in cells)


class Piece(NamedTuple):
    letter: str
    state: int
    x: int
    y: int

    def cells(self):
        return _cells_of(*self)

    def moved(self, dx, dy):
        return self._replace(x=self.x + dx, y=self.y + dy)


def fits(filled, piece):
    return all(0 <= x < WIDTH and 0 <= y < CEILING and (x, y) not in filled for x, y in piece.cells())


def kick_candidates(piece, direction):
    """Where a turn (1 is clockwise, -1 the other way) tries to put the piece, in order."""
    turned = piece._replace(state=(piece.state + direction) % 4)
    offsets = OFFSETS[piece.letter]
    return [
        turned.moved(from_x - to_x, from_y - to_y)
        for (from_x, from_y), (to_x, to_y) in zip(offsets[piece.state], offsets[turned.state], strict=True)
    ]


def turn(filled, piece, direction):
    """The turned piece and the number of the kick that fitted, or None."""
    for kick, candidate in enumerate(kick_candidates(piece, direction)):
        if fits(filled, candidate):
            return candidate, kick
    return None


def spawned(letter):
    """Flat side down, in the two rows above the twenty that show, left of centre."""
    return Piece(letter, 0, 4, 20)


def spin_of(filled, piece, kick):
    """After a turn: a T with three solid corners has spun, fully if it faces two or took the last kick."""
    corners = [(piece.x + dx, piece.y + dy) for dx in (-1, 1) for dy in (-1, 1)]
    solid = [(x, y) for x, y in corners if (x, y) in filled or not 0 <= x < WIDTH or y < 0]
    if piece.letter != "T" or len(solid) < 3:
        return None
    dx, dy = [(0, 1), (1, 0), (0, -1), (-1, 0)][piece.state]
    faced = [(x, y) for x, y in solid if abs(x - piece.x - dx) + abs(y - piece.y - dy) == 1]
    return "full" if len(faced) == 2 or kick == 4 else "mini"


def moves(filled, piece):
    """Each (piece, spin) that one key makes."""
    for dx, dy in (-1, 0), (1, 0), (0, -1):
        if fits(filled, piece.moved(dx, dy)):
            yield piece.moved(dx, dy), None
    for direction in 1, -1:
        if turned := turn(filled, piece, direction):
            yield turned[0], spin_of(filled, *turned)


def placements(filled, letter):
    """Each (cells, spin) in which the piece can come to rest."""
    start = spawned(letter)
    if not fits(filled, start):
        return set()
    arrivals, seen, waiting = {(start, None)}, {start}, [start]
    while waiting:
        for piece, spin in moves(filled, waiting.pop()):
            arrivals.add((piece, spin))
            if piece not in seen:
                seen.add(piece)
                waiting.append(piece)
    return {(piece.cells(), spin) for piece, spin in arrivals if not fits(filled, piece.moved(0, -1))}


def cleared(filled):
    """The cells after full rows have gone, and those rows."""
    full = [y for y in sorted({y for _, y in filled}) if all((x, y) in filled for x in range(WIDTH))]
    return {(x, y - sum(row < y for row in full)) for x, y in filled if y not in full}, full
