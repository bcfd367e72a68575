"""For every kind of page, with an empty cache: the script that it downloads, and how soon it paints."""

import math
import sys

from crowd.host import serving
from playwright.sync_api import Browser

from .chromium import LAPTOP, chromium
from .matches import ARCADE
from .sheet import Figure, Sheet
from .visitor import Visitor

MOST_SCRIPT_KB, PAINT_MS = 200, 1000
SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
NOTE_READY = """new MutationObserver(() => {
  if (document.querySelector(".layout:not(.curtain)")) window.readyAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
MEASURE = """() => ({
  script: performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js"))
    .reduce((sum, { transferSize }) => sum + transferSize / 1000, 0),
  paint: performance.getEntriesByName("first-contentful-paint")[0].startTime,
  ready: window.readyAt,
})"""


def _addresses(visitor: Visitor) -> list[str]:
    """A page of each kind that any visitor can open. Play shows each game, and the rest Pac-Man."""
    match = visitor.post("/api/matches", kind="watch", game="pacman", agents=["reflex"])["id"]
    solo = visitor.post("/api/matches", kind="solo", game="pacman")["id"]
    invitation = visitor.post("/api/invitations", game="pacman", kind="race")["id"]
    group = visitor.post("/api/classes", title="A class", game="pacman")["id"]
    return [
        "/",
        *(f"/play/{game}" for game in ARCADE),
        *(f"/{page}/pacman" for page in ("versus", "watch", "train")),
        *(f"/match/{match}", f"/review/{solo}"),
        *(f"/invite/{invitation}", "/daily", "/daily/pacman", "/class", f"/class/{group}"),
        *("/leaderboard", "/me", "/bots", "/tour", "/designer", "/lab"),
        *(f"/lab/{lab}" for lab in ("gridworld", "bandit", "crawler", "snake")),
        *("/embed/live/pacman", "/embed/position/pacman", f"/embed/match/{match}"),
    ]


def _load(browser: Browser, url: str, *, slow: bool) -> dict[str, float]:
    with browser.new_context(**LAPTOP) as context:
        page = context.new_page()
        page.add_init_script(NOTE_READY)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        if slow:
            tools.send("Network.emulateNetworkConditions", SLOW_LINE)
            page.set_extra_http_headers({"Accept-Encoding": "gzip"})
        page.goto(url)
        page.wait_for_selector(".layout:not(.curtain)")
        page.wait_for_timeout(1000 if slow else 400)  # for the scripts that it fetches once it is up
        if page.get_by_text("That did not work").count():
            sys.exit(f"{url} shows an error.")
        return page.evaluate(MEASURE)


def measure(sheet: Sheet) -> None:
    with serving() as host, chromium() as browser:
        urls = [host.url + path for path in _addresses(Visitor(host.url))]
        quick, slow = ([_load(browser, url, slow=slow) for url in urls] for slow in (False, True))
    sheet.section(
        "Pages",
        f"One load of each of {len(urls)} kinds of page, with an empty cache. The slow line is 1.6 "
        f"Mbit/s with 150 ms a request. The marks are {MOST_SCRIPT_KB} KB, and {PAINT_MS:,} ms to the "
        "first paint.",
    )
    sheet.table("", "Home", "Median page", "Worst page")
    for label, loads, name, mark in (
        ("script, KB with gzip", slow, "script", MOST_SCRIPT_KB),
        ("first paint on loopback, ms", quick, "paint", PAINT_MS),
        ("ready to use on loopback, ms", quick, "ready", math.inf),
        ("first paint on the slow line, ms", slow, "paint", PAINT_MS),
        ("ready to use on the slow line, ms", slow, "ready", math.inf),
    ):
        values = [load[name] for load in loads]
        sheet.row(label, Figure(values[:1]), Figure(values), Figure([max(values)], mark))
