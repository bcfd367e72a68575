"""Frames a second in a browser whose processor is slowed, as a cheap phone's is."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from crowd.host import serving
from playwright.sync_api import Browser, Page

from .chromium import LAPTOP, MAIN_BOARD, PHONE, chromium
from .matches import ARCADE
from .sheet import SEED, Figure, Sheet, percentile

THROTTLE, SECONDS = 4, 4
_KEYS = "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"
_KEY_MS = 250

# The page presses its own keys, since each of Playwright's would cost it a round of messages.
_GAPS = """([ms, codes, keyMs]) => new Promise((resolve) => {
  let pressed = 0;
  const press = () => {
    const code = codes[pressed++ % codes.length];
    for (const kind of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(kind, { code }));
  };
  if (codes.length > 0) setInterval(press, keyMs);
  const times = [];
  const note = (now) => {
    times.push(now);
    if (now - times[0] < ms) requestAnimationFrame(note);
    else resolve(times.slice(1).map((time, at) => time - times[at]));
  };
  requestAnimationFrame(note);
})"""


def _press(name: str) -> Callable[[Page], None]:
    return lambda page: page.get_by_role("button", name=re.compile(name)).first.click()


def _wait_for(selector: str) -> Callable[[Page], object]:
    return lambda page: page.wait_for_selector(selector)


def _start_contest(page: Page) -> None:
    _press("^Play ")(page)
    page.wait_for_selector(MAIN_BOARD)
    page.wait_for_timeout(3000)  # the countdown


class _Scene(NamedTuple):
    name: str
    path: str
    begin: Callable[[Page], object] = _wait_for(MAIN_BOARD)
    keys: tuple[str, ...] = ()


_SCENES = [
    _Scene("the home page", "/", _wait_for("canvas")),
    _Scene("a race in 2048", "/versus/2048?format=race&rung=1", _start_contest, _KEYS),
    _Scene("a race in tetris", "/versus/tetris?format=race&rung=5", _start_contest, (*_KEYS, "Space")),
    _Scene("a race in snake", "/versus/snake?format=race&rung=5", _start_contest, _KEYS),
    _Scene("a race in pacman", "/versus/pacman?format=race&rung=5", _start_contest, _KEYS),
    *(_Scene(f"watching {game}", f"/watch/{game}?seed={SEED}") for game in ARCADE),
    _Scene("watching 2048, 250 moves a second", f"/watch/2048?seed={SEED}&pace=250"),
    _Scene("watching snake on 40×40, 60 a second", f"/watch/snake?seed={SEED}&pace=60&width=40&height=40"),
    _Scene("training snake", "/train/snake", _press("^Start")),
    _Scene("the crawler", "/lab/crawler", _press("^Run$")),
]


def _figures(browser: Browser, url: str, scene: _Scene, device: dict[str, Any]) -> tuple[Figure, Figure]:
    with browser.new_context(**device) as context:
        page = context.new_page()
        page.goto(url + scene.path)
        scene.begin(page)
        page.wait_for_timeout(500)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        gaps = page.evaluate(_GAPS, [1000 * SECONDS, scene.keys, _KEY_MS])
    return Figure([1000 * len(gaps) / sum(gaps)]), Figure([percentile(gaps, 99)])


def measure(sheet: Sheet) -> None:
    sheet.section(
        "Frame rate",
        f"Over {SECONDS} s in headless Chromium, with its processor slowed {THROTTLE} times and no "
        "GPU, so that the slowed thread also fills every pixel. The most is 60. The phone has "
        "780×1688 pixels.",
    )
    sheet.table(
        "Screen", "Phone: frames a second", "p99 frame, ms", "Laptop: frames a second", "p99 frame, ms"
    )
    with serving() as host, chromium() as browser:
        for scene in _SCENES:
            phone, laptop = (_figures(browser, host.url, scene, device) for device in (PHONE, LAPTOP))
            sheet.row(scene.name, *phone, *laptop)
