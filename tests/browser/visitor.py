"""A person at the browser. They find things by role and name, and read boards as a screen reader does."""

import itertools
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import Locator, Page, expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
ARROWS = ("ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp")
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""

# The page presses the keys itself, so that they fall within one tick however busy the machine is.
PRESS_ON_SEEING = """(board, [words, codes]) => {
    const watcher = new MutationObserver(() => {
        if (!board.ariaLabel.includes(words)) return;
        watcher.disconnect();
        for (const code of codes) dispatchEvent(new KeyboardEvent("keydown", { code }));
    });
    watcher.observe(board, { attributeFilter: ["aria-label"] });
}"""

# Rows are separated by "/". Sliding right leaves no move, whichever tile then appears.
LAST_MOVE = "8 16 32 . / 64 128 256 512 / 8 16 32 64 / 64 128 256 512"
MIDGAME = "2 . . . / 4 2 . . / 16 8 4 2 / 256 128 64 32"


def position(rows: str) -> str:
    return "\n".join(row.strip() for row in rows.split("/"))


def described(rows: str) -> re.Pattern[str]:
    """Matches the description of a board that starts with these rows; "?" is any cell."""
    words = {".": "empty", "?": r"\w+"}
    lines = [", ".join(words.get(cell, cell) for cell in row.split()) for row in rows.split("/")]
    return re.compile(": " + "; ".join(lines) + "[;.]")


class Visitor:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._errors: list[str] = []
        self._tolerated: list[str] = []
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self._errors.append(message.text))

    def tolerate(self, text: str) -> None:
        """Chromium logs every refused request as an error, even one that the page handles."""
        self._tolerated.append(text)

    def forget_errors(self) -> None:
        self._errors.clear()
        self._tolerated.clear()

    def unexpected_errors(self) -> list[str]:
        return [error for error in self._errors if not any(text in error for text in self._tolerated)]

    def open(self, path: str, **settings: object) -> None:
        self.page.goto(f"{path}?{urlencode(settings)}" if settings else path)

    def address(self) -> str:
        """A page holds a change to its address back for up to 350 ms, and a longer timer fires after that."""
        return self.page.evaluate("new Promise((done) => setTimeout(() => done(location.href), 360))")

    def setting(self, name: str) -> str:
        self.page.wait_for_url(re.compile(rf"[?&]{name}="))
        address = self.page.url if name == "match" else self.address()  # a match is never held back
        return dict(parse_qsl(urlsplit(address).query))[name]

    def sees_setting(self, name: str, value: str) -> None:
        expect(self.page).to_have_url(re.compile(rf"[?&]{name}={value}(&|$)"))

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name: str) -> Locator:
        return self.page.get_by_role("link", name=name, exact=True)

    def sees(self, text: str | re.Pattern[str]) -> None:
        expect(self.page.locator("main").get_by_text(text).first).to_be_visible()

    @property
    def board(self) -> Locator:
        """The board being played, inspected or edited."""
        return self.page.locator(":is(.play-board, .major, .workbench) .board > canvas")

    def board_text(self) -> str:
        return self.board.get_attribute("aria-label")

    def sees_board(self, rows: str) -> None:
        expect(self.board).to_have_attribute("aria-label", described(rows))

    def sees_on_board(self, words: str) -> None:
        expect(self.board).to_have_attribute("aria-label", re.compile(words))

    def presses_on_seeing(self, words: str, *keys: str) -> None:
        self.board.evaluate(PRESS_ON_SEEING, [words, keys])

    def picks_cell(self, across: float, down: float) -> None:
        """Clicks on the grid being painted, at these shares of its width and height."""
        easel = self.page.get_by_role("application")
        box = easel.bounding_box()
        easel.click(position={"x": across * box["width"], "y": down * box["height"]})

    def sees_in_editor(self, words: str) -> None:
        expect(self.page.locator(".maze-editor canvas")).to_have_accessible_name(re.compile(words))

    def imports_maze(self, text: str) -> None:
        file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": text.encode()}
        self.page.locator("input[type=file]").set_input_files(file)

    def sees_move(self, move: int) -> None:
        expect(self.page.locator(".move-count b")).to_have_text(f"{move:,}")

    def sees_analysis(self) -> Locator:
        analysis = self.page.get_by_role("region", name="Analysis")
        expect(analysis).to_have_attribute("aria-busy", "false")
        expect(analysis.locator(".chosen").first).to_be_visible()
        return analysis

    def slide(self, key: str) -> None:
        """Makes a legal move in a solo game and waits for the server's new tile."""
        announcer = self.page.locator("#announcer")
        expect(announcer).not_to_be_empty()
        before = announcer.text_content()
        self.page.keyboard.press(key)
        expect(announcer).not_to_have_text(before)

    def slide_until(self, goal: Locator) -> None:
        """Plays badly, round and round the arrows."""
        for key in itertools.islice(itertools.cycle(ARROWS), 3000):
            if goal.is_visible():
                break
            self.page.keyboard.press(key)
            self.page.wait_for_timeout(25)
        expect(goal).to_be_visible()

    def start_contest(self, contest: str, game: str = "2048", rung: int = 1) -> None:
        self.open(f"/versus/{game}", format=contest, rung=rung)
        self.page.get_by_role("button", name=re.compile("^Play ")).click()
        expect(self.board).to_be_visible()

    def resign(self) -> None:
        self.button("Resign").click()
        self.button("Really?").click()

    def watch_held(self, moves: int = 0, game: str = "2048", **settings: object) -> None:
        """Starts a watch match, pauses it, and rests on the given move."""
        self.open(f"/watch/{game}", pace=0.25, **settings)
        self.button("Pause").click()
        self.sees("Paused")
        self.button("To the start").click(force=True)
        for move in range(moves):
            self.sees_move(move)
            self.button("Forward one move").click()
        self.sees_move(moves)
