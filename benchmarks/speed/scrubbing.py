"""Dragging a replay's slider, in a browser."""

import random

from crowd.host import serving
from playwright.sync_api import Browser

from .chromium import LAPTOP, MAIN_BOARD, chromium
from .matches import ARCADE, lengths_of, match_file
from .sheet import SEED, Figure, Sheet, percentile
from .visitor import Visitor

JUMP_MS = 100
_JUMPS = 30

# A board's description changes with its view. A task posted during a frame runs once that frame is rendered.
_JUMP = """([board, move]) => new Promise((resolve) => {
  const slider = document.querySelector("input[aria-label=Move]");
  const started = performance.now();
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
  });
  watcher.observe(document.querySelector(board), { attributeFilter: ["aria-label"] });
  slider.value = move;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  setTimeout(resolve, 2000, 2000);
})"""


def _jumps(browser: Browser, url: str, game: str, moves: int) -> list[float]:
    match = Visitor(url).imports(match_file(game, moves, watched=True))
    with browser.new_context(**LAPTOP) as context:
        page = context.new_page()
        page.goto(f"{url}/match/{match}?move=0")
        page.wait_for_selector(".chosen")
        times = []
        for move in random.Random(SEED).sample(range(1, moves), min(_JUMPS, moves - 1)):
            times.append(page.evaluate(_JUMP, [MAIN_BOARD, move]))
            page.wait_for_timeout(80)
        return times


def measure(sheet: Sheet) -> None:
    sheet.section(
        "Scrubbing a replay",
        "Milliseconds from moving the slider to a random move until its board is painted, over "
        f"{_JUMPS} jumps 80 ms apart, with the agent's thinking on show. The mark is {JUMP_MS}.",
    )
    sheet.table("Game", "Moves", "Short", "Usual", "Ten times", "Its 95th percentile")
    with serving() as host, chromium() as browser:
        for game in ARCADE:
            times = [_jumps(browser, host.url, game, moves) for moves in lengths_of(game)]
            figures = [Figure(each, JUMP_MS) for each in times] + [
                Figure([percentile(times[-1], 95)], JUMP_MS)
            ]
            sheet.row(game, "; ".join(f"{moves:,}" for moves in lengths_of(game)), *figures)
