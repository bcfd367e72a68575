"""A crowd at one Snake race, the fastest contest, on a server that is already running.

python benchmarks/spectators.py http://127.0.0.1:8000 [--spectators 500] [--seconds 20]
"""

import argparse
import contextlib
import itertools
import json
import selectors
import statistics
import threading
import time

import requests
import socketio
import websocket


def take_a_place(url, match):
    """A spectator who speaks just enough Socket.IO to join."""
    address = f"ws{url[4:]}/socket.io/?EIO=4&transport=websocket"
    line = websocket.create_connection(address, skip_utf8_validation=True)
    for message in ("40", "42" + json.dumps(["join", {"match": match}])):
        line.recv()
        line.send(message)
    return line


def listen(lines, heard, stop):
    """Everyone reads and answers pings. What the last to join is sent goes into `heard`."""
    with selectors.DefaultSelector() as selector:
        for line in lines:
            selector.register(line.sock, selectors.EVENT_READ, line)
        while not stop.is_set():
            for key, _ in selector.select(0.1):
                _, message = key.data.recv_data()
                if message == b"2":
                    key.data.send("3")
                elif key.data is lines[-1] and message.startswith(b"42"):
                    heard.append(message)


def play(player, latest, seconds):
    """Circles on the beat. Returns how long each step took to be acknowledged, in milliseconds."""
    player.call("away", {"away": False})
    while latest["phase"] != "playing":
        time.sleep(0.02)
    waits, start, first_due = [], time.monotonic(), latest["boards"][0]["beat"]["due"]
    turns = itertools.cycle([1, 2, 2, 3, 3, 0, 0, 1])
    while time.monotonic() < start + seconds:
        due = latest["boards"][0]["beat"]["due"]
        time.sleep(max(start + (due - first_due) / 1000 - time.monotonic(), 0))
        sent = time.monotonic()
        player.call("step", {"board": 0, "due": due, "action": next(turns)})
        waits.append(1000 * (time.monotonic() - sent))
        while latest["boards"][0]["beat"]["due"] == due and time.monotonic() < sent + 1:
            time.sleep(0.002)
    return waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--spectators", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=20)
    asked = parser.parse_args()

    http, player, latest = requests.Session(), socketio.Client(), {}
    match = http.post(f"{asked.url}/api/matches", json={"kind": "race", "game": "snake", "rung": 5}).json()[
        "id"
    ]
    player.on("frame", latest.update)
    player.connect(asked.url, headers={"Cookie": f"qcade={http.cookies['qcade']}"}, transports=["websocket"])
    lines = [take_a_place(asked.url, match) for _ in range(asked.spectators)]
    heard, stop = [], threading.Event()
    listener = threading.Thread(target=listen, args=(lines, heard, stop))
    listener.start()
    with contextlib.ExitStack() as leaving:
        leaving.callback(player.disconnect)
        leaving.callback(stop.set)
        latest.update(player.call("join", {"match": match})["frame"])
        waits = play(player, latest, asked.seconds)
        player.call("resign", {})
        ended = time.monotonic()
        while b'"phase":"over"' not in heard[-1]:
            time.sleep(0.005)
        late_ms = 1000 * (time.monotonic() - ended)
    listener.join()

    frames = [json.loads(message[2:])[1] for message in heard]
    moves = {frame["boards"][1]["step"] for frame in frames}
    explained = {remark["step"] for frame in frames for remark in frame["thinking"]}
    print(f"{max(frame['viewers'] for frame in frames)} watching")
    print(
        f"{len(waits)} steps: {statistics.median(waits):.0f} ms at the median, {max(waits):.0f} ms at worst"
    )
    print(f"the last to join saw {len(moves)} positions, and the thinking in {len(explained)}")
    print(f"it heard of the end {late_ms:.0f} ms after the player")
    print(f"{statistics.fmean(map(len, heard)):.0f} bytes a frame")


if __name__ == "__main__":
    main()
