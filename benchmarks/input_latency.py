"""Time from a key to the first moving pixel, behind a slow connection.

    python benchmarks/input_latency.py [--game 2048] [--round-trip 100] [--keys 200]

It starts a server, and a loopback proxy that holds every byte for half the round trip each way. A sample
runs from the key event's timestamp to the end of the first browser frame in which the board's pixels differ.
Each key waits for the board to come to rest. The keyboard's and the monitor's own delays are not included.
In Tetris only a drop goes to the server, and the few keys just before gravity moves the piece are flattered.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

HOST = "127.0.0.1"
START_SECONDS = 300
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
    const times = { pixel: restMs };
    const since = () => performance.now() - key.timeStamp;
    const stamp = (name) => { times[name] = Math.min(times[name] ?? restMs, since()); };
    const announcements = new MutationObserver(() => stamp("confirmed"));
    announcements.observe(document.getElementById("announcer"), { childList: true });
    const look = () => {
      // A task posted during a frame runs once that frame has been rendered.
      if (pixels().some((value, index) => value !== before[index])) setTimeout(stamp, 0, "pixel");
      else if (since() < restMs) requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
    setTimeout(() => {
      announcements.disconnect();
      resolve(board.ariaLabel === described ? null : times);
    }, restMs);
  }, { once: true }));
}"""


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def running_server(game: str) -> Iterator[int]:
    port = free_port()
    command = [Path(sys.executable).with_name("qcade"), "serve", "--port", str(port)]
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen(command, env=os.environ | {"QCADE_DATA_DIR": data}, stdout=sys.stderr) as process,
    ):
        try:
            deadline = time.monotonic() + START_SECONDS
            while not is_ready(port, game):
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit("The server did not start.")
                time.sleep(0.25)
            yield port
        finally:
            process.terminate()


def is_ready(port: int, game: str) -> bool:
    try:
        with urllib.request.urlopen(f"http://{HOST}:{port}/healthz") as health:
            return bool(json.load(health)["games"][game]["ready"])
    except OSError:
        return False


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


def samples(page: Page, url: str, game: str, rest_ms: int) -> Iterator[dict[str, float]]:
    """Plays round and round the keys, starting a new game whenever one ends."""
    for seed in itertools.count():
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


def report(name: str, times: list[float]) -> None:
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"{name}: median {statistics.median(times):.1f} ms, p95 {p95:.1f} ms, {len(times)} keys")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--game", choices=KEYS, default="2048")
    parser.add_argument("--round-trip", type=int, default=100, help="in milliseconds")
    parser.add_argument("--keys", type=int, default=200)
    arguments = parser.parse_args()

    with running_server(arguments.game) as port, sync_playwright() as playwright:
        url = f"http://{HOST}:{start_delay_proxy(port, arguments.round_trip / 2000)}"
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("QCADE_BROWSER") or shutil.which("chromium")
        )
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        rest_ms = arguments.round_trip + 350
        taken = list(itertools.islice(samples(page, url, arguments.game, rest_ms), arguments.keys))
        browser.close()

    print(f"{arguments.game}, round trip {arguments.round_trip} ms")
    report("Key to first moving pixel", [sample["pixel"] for sample in taken])
    report("Key to the server's answer", [each["confirmed"] for each in taken if "confirmed" in each])


if __name__ == "__main__":
    main()
