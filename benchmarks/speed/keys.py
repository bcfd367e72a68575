"""Time from a key to the first moving pixel, behind a slow connection.

A loopback proxy holds every byte for half the round trip each way. A sample runs from the key event's
timestamp to the end of the first browser frame in which the board's pixels differ. Each key waits for the
board to come to rest. In Tetris, the few keys just before gravity moves the piece are flattered.
"""

import asyncio
import contextlib
import itertools
import threading
from collections.abc import Iterator

from crowd.host import serving
from playwright.sync_api import Page

from .chromium import LAPTOP, chromium
from .sheet import SEED, Figure, Sheet, percentile

HOST = "127.0.0.1"
ROUND_TRIP_MS, PRESSES, MARK_MS = 100, 40, 50
KEYS = {
    "2048": ("ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"),
    "tetris": ("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "Space"),
}

# Arms one sample. The board's description changes when a move is legal, whatever the pixels do, so a move
# that never shows is reported as slow instead of being left out.
ARM = """(restMs) => {
  const board = document.querySelector("canvas");
  const copy = new OffscreenCanvas(96, 96).getContext("2d", { willReadFrequently: true });
  const pixels = () => {
    copy.clearRect(0, 0, 96, 96);
    copy.drawImage(board, 0, 0, 96, 96);
    return copy.getImageData(0, 0, 96, 96).data;
  };
  const [before, described] = [pixels(), board.ariaLabel];
  window.sample = new Promise((resolve) => addEventListener("keydown", (key) => {
    let ms = restMs;
    const since = () => performance.now() - key.timeStamp;
    const stamp = () => { ms = Math.min(ms, since()); };
    const look = () => {
      // A task posted during a frame runs once that frame has been rendered.
      if (pixels().some((value, index) => value !== before[index])) setTimeout(stamp);
      else if (since() < restMs) requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
    setTimeout(() => resolve(board.ariaLabel === described ? null : ms), restMs);
  }, { once: true }));
}"""


def start_delay_proxy(target: int, one_way_seconds: float) -> int:
    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(65536):
                loop.call_later(one_way_seconds, writer.write, data)
        loop.call_later(one_way_seconds, writer.close)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        server_reader, server_writer = await asyncio.open_connection(HOST, target)
        await asyncio.gather(relay(reader, server_writer), relay(server_reader, writer))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    proxy = asyncio.run_coroutine_threadsafe(asyncio.start_server(connect, HOST, 0), loop).result()
    return proxy.sockets[0].getsockname()[1]


def samples(page: Page, url: str, game: str, rest_ms: int) -> Iterator[float]:
    """Plays round and round the keys, starting a new game whenever one ends."""
    for seed in itertools.count(SEED):
        page.goto(f"{url}/play/{game}?seed={seed}")
        page.wait_for_selector("canvas")
        if page.locator(".veil").count():
            page.get_by_role("button", name="Start", exact=True).click()
        page.wait_for_timeout(rest_ms)
        for key in itertools.cycle(KEYS[game]):
            if page.locator(".veil").count():
                break
            page.evaluate(ARM, rest_ms)
            page.keyboard.press(key)
            if sample := page.evaluate("sample"):
                yield sample


def measure(sheet: Sheet) -> None:
    sheet.section(
        "Keys",
        f"Milliseconds from a key to the first moving pixel, over {PRESSES} keys at a {ROUND_TRIP_MS} "
        f"ms round trip, without the keyboard's and the monitor's own delays. The mark is {MARK_MS}. "
        "In Snake and Pac-Man a turn waits for the next beat.",
    )
    sheet.table("Game", "Median", "95th percentile")
    with serving(QCADE_GAMES=",".join(KEYS)) as host, chromium() as browser:
        url = f"http://{HOST}:{start_delay_proxy(host.port, ROUND_TRIP_MS / 2000)}"
        for game in KEYS:
            with browser.new_context(**LAPTOP) as context:
                taken = itertools.islice(samples(context.new_page(), url, game, ROUND_TRIP_MS + 350), PRESSES)
                times = list(taken)
            sheet.row(game, Figure(times), Figure([percentile(times, 95)], MARK_MS))
