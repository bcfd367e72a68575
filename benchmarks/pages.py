"""For every kind of page, with an empty cache: the script that it downloads, and how soon it paints.

    python benchmarks/pages.py [--repeats 3] [--url http://127.0.0.1:8000]

Without --url it starts a server. Each load has a new browser profile, at 1366x768. Script is counted as
transferred, headers included, until a moment after the page is ready.
"Paint" is the first contentful paint, and "ready" is when the scripts have put up the page itself.
The slow line is Chromium's emulation of 1.6 Mbit/s with 150 ms added to each request, and takes only gzip.
"""

import argparse
import contextlib
import os
import re
import shutil
import statistics
import sys
import time

import requests
from input_latency import HOST, running_server
from playwright.sync_api import sync_playwright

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


def wait_for_every_game(url):
    while not all(game["ready"] for game in requests.get(f"{url}/healthz").json()["games"].values()):
        time.sleep(0.5)


def addresses(url):
    """A page of each kind that any visitor can open. Play shows each game, and the rest Pac-Man."""
    visitor = requests.Session()
    visitor.get(url)

    def post(path, **body):
        answer = visitor.post(url + path, json=body)
        answer.raise_for_status()
        return answer.json()

    match = post("/api/matches", kind="watch", game="pacman", agents=["reflex"])["id"]
    solo = post("/api/matches", kind="solo", game="pacman")["id"]
    invitation = post("/api/invitations", game="pacman", kind="race")["id"]
    group = post("/api/classes", title="A class", game="pacman")["id"]
    return [
        "/",
        *(f"/play/{game}" for game in ("2048", "tetris", "snake", "pacman", "match3")),
        *(f"/{page}/pacman" for page in ("versus", "watch", "train")),
        *(f"/match/{match}", f"/review/{solo}"),
        *(f"/invite/{invitation}", "/daily", "/daily/pacman", "/class", f"/class/{group}"),
        *("/leaderboard", "/me", "/bots", "/tour", "/designer", "/lab"),
        *(f"/lab/{lab}" for lab in ("gridworld", "bandit", "crawler", "snake")),
        *("/embed/live/pacman", "/embed/position/pacman", f"/embed/match/{match}"),
    ]


def load(browser, url, *, slow):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.add_init_script(NOTE_READY)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        if slow:
            tools.send("Network.emulateNetworkConditions", SLOW_LINE)
            page.set_extra_http_headers({"Accept-Encoding": "gzip"})
        page.goto(url)
        page.wait_for_selector(".layout:not(.curtain)")
        page.wait_for_timeout(1200 if slow else 500)
        if page.get_by_text("That did not work").count():
            sys.exit(f"{url} shows an error.")
        return page.evaluate(MEASURE)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--repeats", type=int, default=3, help="of each load; the median is shown")
    parser.add_argument("--url", help="of a server of your own, on which it will make a few matches")
    parser.add_argument("--only", default="", help="a pattern that addresses must match")
    arguments = parser.parse_args()

    with contextlib.ExitStack() as stack:
        url = arguments.url or f"http://{HOST}:{stack.enter_context(running_server('2048'))}"
        wait_for_every_game(url)
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=os.environ.get("QCADE_BROWSER") or shutil.which("chromium")
        )
        print("| Page | Loopback: script, KB | paint, ms | ready | Slow line: script | paint | ready |")
        print("|---" * 7 + "|")
        for path in filter(re.compile(arguments.only).search, addresses(url)):
            figures = []
            for slow in False, True:
                loads = [load(browser, url + path, slow=slow) for _ in range(arguments.repeats)]
                figures += [f"{statistics.median(each[name] for each in loads):.0f}" for name in loads[0]]
            print(f"| `{path}` | {' | '.join(figures)} |", flush=True)
        browser.close()


if __name__ == "__main__":
    main()
