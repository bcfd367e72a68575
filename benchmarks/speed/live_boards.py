"""What the home page's live boards cost the server. Each visitor asks for a clip when a browser would."""

import http.client
import json
import random
import time
import zlib
from concurrent.futures import ThreadPoolExecutor

from crowd.host import serving

from .matches import ARCADE
from .sheet import Figure, Sheet

VISITORS, SECONDS = (0, 1, 20, 200), 12
ASK_AHEAD_MS = 1200, 4800
TOO_SOON_MS = 1000
CLIP_SECONDS = 6


def look(port: int, until: float) -> int:
    """Returns the bytes of the clips that one visitor received."""
    ahead_ms, arrives = random.uniform(*ASK_AHEAD_MS), time.monotonic() + random.uniform(0, CLIP_SECONDS)
    due, last, received = dict.fromkeys(ARCADE, arrives), dict.fromkeys(ARCADE, ""), 0
    while due[game := min(due, key=due.get)] < until:
        time.sleep(max(due[game] - time.monotonic(), 0))
        line = http.client.HTTPConnection("127.0.0.1", port)
        line.request(
            "GET", f"/api/channels/{game}/clip?after={last[game]}", None, {"Accept-Encoding": "gzip"}
        )
        response = line.getresponse()
        body = response.read()
        line.close()
        clip = json.loads(zlib.decompress(body, wbits=31))
        wait_ms = int(response.headers["Qcade-Starts-In"]) + clip["ms"] - ahead_ms
        if clip["id"] == last[game]:
            wait_ms = TOO_SOON_MS
        last[game], received = clip["id"], received + len(body)
        due[game] = time.monotonic() + wait_ms / 1000
    return received


def measure(sheet: Sheet) -> None:
    sheet.section("The home page's boards", f"Each row is {SECONDS} s of the whole server.")
    sheet.table("Visitors", "Percent of a core", "KB a second to each")
    with serving() as host:
        look(host.port, time.monotonic() + 2 * CLIP_SECONDS)
        for visitors in VISITORS:
            before, until = host.cpu_seconds, time.monotonic() + SECONDS
            with ThreadPoolExecutor(visitors + 1) as crowd:
                received = sum(crowd.map(look, [host.port] * visitors, [until] * visitors))
            time.sleep(max(until - time.monotonic(), 0))
            share, each = (host.cpu_seconds - before) / SECONDS, received / max(visitors, 1) / SECONDS
            sheet.row(str(visitors), Figure([100 * share]), Figure([each / 1000]) if visitors else "")
