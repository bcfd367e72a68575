"""Playing Tetris through the page: reading its board, asking an agent, and pressing the keys."""

import re
from collections.abc import Callable

from playwright.sync_api import Locator, expect

from .visitor import Visitor

FOUR_READY = "piece: I\nnext: OTJLS\n#.........\n" + "#########.\n" * 4
"""An upright I on the right clears four lines, and leaves one cell."""

MOST_PIECES = 2000
TURNS = ([], ["ArrowUp"], ["ArrowUp", "ArrowUp"], ["KeyZ"])


def rows_described(words: str) -> list[str]:
    """From the top down."""
    listed = re.search(r"top row first: (.*)\.", words)
    rows = [row.split() for row in listed[1].split("; ")] if listed else []
    return ["".join(".#"[str(column) in row] for column in range(1, 11)) for row in rows]


def is_straight_drop(events: dict, rows: list[str]) -> bool:
    covered = any(row[x] == "#" for x, y in events["cells"] for row in rows[::-1][y:])
    return not (covered or events["swapped"])


def keys_for(events: dict) -> list[str]:
    (_, start, _), (rotation, end, _) = events["path"][0], events["path"][-1]
    return [*TURNS[rotation], *["ArrowLeft"] * (start - end), *["ArrowRight"] * (end - start), "Space"]


def pieces_placed(visitor: Visitor) -> Locator:
    return visitor.page.locator(".major dd").last


def place_well(visitor: Visitor) -> None:
    """Drops the piece in view where a good agent would."""
    words = visitor.board_text()
    if not (falling := re.match(r"Piece (.), column", words)):
        return  # the game is over, or is waiting for more previews
    rows = rows_described(words)
    position = "\n".join([f"piece: {falling[1]}", "next: IJLOS", "hole: 1", *rows])
    question = {"game": "tetris", "position": position, "agent": "bcts"}
    candidates = visitor.page.request.post("/api/decisions", data=question).json()["candidates"]
    drops = [each["events"] for each in candidates if is_straight_drop(each["events"], rows)]
    for key in keys_for(drops[0]) if drops else ["Space"]:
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
