"""Playing Tetris through the page: reading its board, asking an agent, and pressing the keys."""

import itertools
import re
from collections.abc import Callable

from playwright.sync_api import Locator, expect

from .visitor import Visitor

FOUR_READY = "piece: I\nnext: OTJLS\n#.........\n" + "#########.\n" * 4
"""An upright I on the right clears four lines, and leaves one cell."""

MOST_PIECES = 2000
TURNS = {1: ["ArrowUp"], 3: ["KeyZ"], 0: []}
SHIFTS = {1: ["ArrowRight"], -1: ["ArrowLeft"], 0: []}


def position_described(words: str) -> str:
    """Position text for a board's description, with made-up previews and no hold."""
    listed = re.search(r"top row first: (.*)\.", words)
    rows = [row.split() for row in listed[1].split("; ")] if listed else []
    lines = ["".join(".#"[str(column) in row] for column in range(1, 11)) for row in rows]
    return "\n".join([f"piece: {re.match(r'Piece (.)', words)[1]}", "next: IJLOS", "hole: 1", *lines])


def keys_along(path: list[list[int]]) -> list[str] | None:
    """The keys for a path that ends in a straight drop; none for one that tucks or kicks."""
    keys, fallen = [], False
    for (rotation, x, y), (turned, to_x, to_y) in itertools.pairwise(path):
        step = TURNS[(turned - rotation) % 4] + SHIFTS.get(to_x - x, ["too", "far"])
        if len(step) > 1 or (step and (fallen or to_y != y)):
            return None
        keys, fallen = keys + step, fallen or not step
    return [*keys, "Space"]


def pieces_placed(visitor: Visitor) -> Locator:
    return visitor.page.locator(".major dd").last


def place_well(visitor: Visitor) -> None:
    """Plays the piece in view where a good agent would."""
    words = visitor.board_text()
    if not re.match(r"Piece ., column", words):
        return  # the match is over
    question = {"game": "tetris", "position": position_described(words), "agent": "bcts"}
    candidates = visitor.page.request.post("/api/decisions", data=question).json()["candidates"]
    plans = (keys_along(each["events"]["path"]) for each in candidates if not each["events"]["swapped"])
    for key in next(filter(None, plans)):
        visitor.page.keyboard.press(key)


def play_until_the_result(visitor: Visitor, place: Callable[[Visitor], None]) -> Locator:
    result = visitor.page.locator(".veil h2[tabindex]")
    for _ in range(MOST_PIECES):
        if result.count():
            break
        place(visitor)
    return result


def start_solo(visitor: Visitor, **settings: object) -> None:
    visitor.open("/play/tetris", **settings)
    visitor.button("Start").click()
    sees_falling(visitor)


def sees_falling(visitor: Visitor) -> None:
    """Waits until the clock runs, which is when keys count."""
    expect(visitor.page.locator("[data-running=true]")).to_be_attached()


def start_battle(visitor: Visitor, **settings: object) -> None:
    visitor.open("/versus/tetris", **{"format": "duel", "rung": 1} | settings)
    visitor.page.get_by_role("button", name=re.compile("^Play ")).click()
    expect(visitor.board).to_be_visible()
    visitor.page.keyboard.press("ArrowDown")  # a first game waits for a key
    sees_falling(visitor)


def sees_words(visitor: Visitor, pattern: str) -> None:
    expect(visitor.board).to_have_attribute("aria-label", re.compile(pattern))
