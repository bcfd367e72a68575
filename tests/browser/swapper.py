"""Plays Match-3 from what a screen reader is told of the board."""

import itertools
import re

from playwright.sync_api import Locator, expect

from .visitor import Visitor

COLUMNS = "abcdefghi"

# Swapping c1 and c2 lines up three red.
RED_READY = "rrgyb / ybrpy / gpybr / brpyg / pygrb"


def position(rows: str, **headings: object) -> str:
    lines = [f"{key.replace('_', '-')}: {value}" for key, value in ({"colors": 5} | headings).items()]
    return "\n".join([*lines, *rows.split(" / ")])


def tiles_of(description: str) -> dict[tuple[int, int], str]:
    """Each movable cell's colour, by column and row."""
    rows = description.partition("first: ")[2].rstrip(".").split("; ")
    cells = ((x, y, name) for y, row in enumerate(rows) for x, name in enumerate(row.split(", ")))
    return {(x, y): name.split()[0] for x, y, name in cells if name != "fixed"}


def best_swap(description: str) -> tuple[str, str]:
    """The swap that lines up the most tiles, counting double those that the goal asks for."""
    tiles, wanted = tiles_of(description), description.partition("Board")[0]

    def worth(swap):
        after = tiles | {swap[0]: tiles[swap[1]], swap[1]: tiles[swap[0]]}
        lines = ([(x + n * dx, y + n * (1 - dx)) for n in range(3)] for x, y in tiles for dx in (0, 1))
        runs = [line for line in lines if len({after.get(each) for each in line}) == 1]
        has_colour_bomb = "colour" in (after[swap[0]], after[swap[1]])
        return sum(1 + (after[each] in wanted) for each in set(itertools.chain(*runs))) + 6 * has_colour_bomb

    swaps = [((x, y), other) for x, y in tiles for other in ((x + 1, y), (x, y + 1)) if other in tiles]
    first, second = (f"{COLUMNS[x]}{y + 1}" for x, y in max(swaps, key=worth))
    return first, second


def cell(visitor: Visitor, name: str) -> Locator:
    return visitor.page.locator(f".cells [aria-label^='{name},']")


def middle_of(visitor: Visitor, name: str) -> tuple[float, float]:
    box = cell(visitor, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(visitor: Visitor, start: str, end: str) -> None:
    mouse, (origin, target) = visitor.page.mouse, (middle_of(visitor, name) for name in (start, end))
    mouse.move(*origin)
    mouse.down()
    mouse.move(*target)
    mouse.up()


def score(visitor: Visitor) -> Locator:
    return visitor.page.locator(".score dd").first


def play_until(visitor: Visitor, goal: Locator) -> None:
    """Makes the best swap whenever it may. Reduced motion must have switched the cascades off."""
    page = visitor.page
    my_turn = page.locator(".surface:not(:has(.veil)):has(.cells) + .controls").filter(
        has_not_text="Their move"
    )
    while True:
        expect(goal.or_(my_turn).first).to_be_visible()
        before = visitor.board_text()
        if goal.is_visible():
            return
        if my_turn.is_visible():
            drag(visitor, *best_swap(before))
            expect(visitor.board).not_to_have_attribute("aria-label", re.compile(f"empty|^{before}$"))
