"""Match-3's rules in plain Python, with no bit tricks. A cell is (column, row), so cells sort by column."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

ROW, COLUMN, BOMB, RAINBOW = 8, 16, 24, 32
SIDEWAYS = [((x, y), (x + 1, y)) for y in range(9) for x in range(8)]
SWAPS = SIDEWAYS + [((x, y), (x, y + 1)) for y in range(8) for x in range(9)]
LINES = [[(x, y) for x in range(9)] for y in range(9)] + [[(x, y) for y in range(9)] for x in range(9)]


class Tile(NamedTuple):
    colour: int
    """From 1. A colour bomb has none."""
    special: int = 0


def number(cell):
    return 9 * cell[1] + cell[0]


def runs_in(tiles, lines=LINES):
    colours = {cell: tile.colour for cell, tile in tiles.items()}
    groups = (list(group) for line in lines for colour, group in groupby(line, colours.get) if colour)
    return [group for group in groups if len(group) >= 3]


def swapped(tiles, first, second):
    return tiles | {first: tiles[second], second: tiles[first]}


class Reference:
    def __init__(self, view):
        self.movable = {(x, y) for x in range(9) for y in range(9) if number((x, y)) not in view["fixed"]}
        self.colours, self.has_specials = view["colours"], view["specials"]
        self.goal = {part["kind"]: part["of"] for part in view["goal"]}
        self.scores, self.moves_left = list(view["scores"]), list(view["moves_left"])
        self.cascades, self.collected, self.player = [0] * len(self.scores), Counter(), 0
        self.lay_out(view["cells"])

    def lay_out(self, codes):
        found = {cell: codes[number(cell)] for cell in self.movable}
        self.tiles = {cell: Tile(code % 8, code - code % 8) for cell, code in found.items()}

    def codes(self):
        return [sum(self.tiles.get((x, y), ())) for y in range(9) for x in range(9)]

    def holes(self):
        return sorted(self.movable - self.tiles.keys())

    def combines(self, first, second):
        specials = self.tiles[first].special, self.tiles[second].special
        return all(specials) or RAINBOW in specials

    def is_valid(self, first, second):
        if not {first, second} <= self.movable:
            return False
        lines = [LINES[line] for x, y in (first, second) for line in (y, 9 + x)]
        return self.combines(first, second) or bool(runs_in(swapped(self.tiles, first, second), lines))

    def valid_swaps(self):
        return [action for action, cells in enumerate(SWAPS) if self.is_valid(*cells)]

    def wave(self, swap=()):
        """Clear one wave, let the rest fall, and describe it. None if there is nothing to clear."""
        if swap:
            self.tiles = swapped(self.tiles, *swap)
        if swap and self.combines(*swap):
            made, (doomed, spent) = {}, self.combination(*swap)
        else:
            runs = runs_in(self.tiles)
            made, doomed, spent = self.earned(runs, swap), {cell for run in runs for cell in run}, set()
        while waiting := [cell for cell in doomed - spent if self.tiles[cell].special]:
            spent.add(min(waiting))
            doomed |= self.blast(min(waiting), doomed)
        described = {
            "cleared": sorted(map(number, doomed)),
            "fired": sorted([number(cell), self.tiles[cell].special] for cell in spent),
            "made": sorted([number(cell), special] for cell, special in made.items()),
        }
        self.scores[self.player] += len(doomed)
        self.cascades[self.player] += bool(doomed and not swap)
        for cell in doomed:
            colour = self.tiles.pop(cell).colour
            self.collected[colour] += 1
            if cell in made:
                self.tiles[cell] = Tile(0 if made[cell] == RAINBOW else colour, made[cell])
        self.fall()
        return described if doomed else None

    def fall(self):
        for x in range(9):
            cells = [(x, y) for y in reversed(range(9)) if (x, y) in self.movable]
            stack = [self.tiles.pop(cell) for cell in cells if cell in self.tiles]
            self.tiles.update(zip(cells, stack, strict=False))

    def earned(self, runs, swap):
        made, used = {}, set()
        for wanted in ([RAINBOW], [BOMB], [ROW, COLUMN]) if self.has_specials else ():
            for cell in [*swap, *sorted(self.movable)]:
                own = [run for run in runs if cell in run]
                if cell not in used and (special := special_for(own)) in wanted:
                    made[cell] = special
                    used.update(*own)
        return made

    def area(self, middle, across, down):
        return {
            (x, y) for x, y in self.movable if abs(x - middle[0]) <= across and abs(y - middle[1]) <= down
        }

    def of_colour(self, colour):
        return {cell for cell, tile in self.tiles.items() if tile.colour == colour}

    def blast(self, cell, doomed):
        special = self.tiles[cell].special
        if special == RAINBOW:
            return max(map(self.of_colour, range(1, 8)), key=lambda cells: len(cells - doomed))
        return self.area(cell, *{ROW: (9, 0), COLUMN: (0, 9), BOMB: (1, 1)}[special])

    def combination(self, first, second):
        """The cells that it dooms, and the specials that it spends."""
        both = {first, second}
        weaker, stronger = sorted(both, key=lambda cell: self.tiles[cell].special)
        colour, special = self.tiles[weaker]
        if special == RAINBOW:
            return set(self.movable), both
        if self.tiles[stronger].special == RAINBOW:
            for x, y in self.of_colour(colour):
                kind = ROW + COLUMN - special if special in (ROW, COLUMN) and x % 2 else special
                self.tiles[x, y] = Tile(colour, self.tiles[x, y].special or kind)
            return both | self.of_colour(colour), {stronger}
        if special == BOMB:
            return self.area(first, 2, 2), both
        thickness = int(self.tiles[stronger].special == BOMB)
        return self.area(first, 9, thickness) | self.area(first, thickness, 9), both

    def pass_turn(self):
        self.moves_left[self.player] -= 1
        self.player = (self.player + 1) % len(self.scores)

    def progress(self):
        names = "red", "green", "blue", "yellow", "purple", "orange", "cyan"
        got = {"score": self.scores[0]} | {name: self.collected[n] for n, name in enumerate(names, start=1)}
        return [{"kind": kind, "got": got[kind], "of": asked} for kind, asked in self.goal.items()]

    def has_reached_goal(self):
        return bool(self.goal) and all(part["got"] >= part["of"] for part in self.progress())

    def is_over(self):
        return self.has_reached_goal() or not any(self.moves_left)


def special_for(runs):
    """What the one or two runs through a cell earn."""
    longest = max(map(len, runs), default=0)
    if longest >= 5:
        return RAINBOW
    if len(runs) == 2:
        return BOMB
    if longest == 4:
        return COLUMN if runs[0][0][0] == runs[0][1][0] else ROW
    return 0
