"""How soon each learner on the Train page shows its first point."""

import threading
import time
from typing import Any

import socketio
from crowd.host import serving

from .matches import ARCADE
from .sheet import Figure, Sheet
from .visitor import Visitor

FIRST_POINT_SECONDS = 3
_PATIENCE_SECONDS = 300

Offer = dict[str, Any]


class Trainer(Visitor):
    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.socket = socketio.Client(handle_sigint=False)
        self._first_point = threading.Event()
        self.socket.on("run", lambda news: news["points"] and self._first_point.set())
        self.socket.connect(url, {"Cookie": f"qcade={self.http.cookies['qcade']}"}, transports=["websocket"])

    def offers(self, game: str) -> list[Offer]:
        return list(self.get(f"/api/training/{game}").json()["learners"])

    def start(self, offer: Offer) -> tuple[str, float]:
        """The run's id, and the seconds until a point of it arrived."""
        self._first_point.clear()
        started = time.monotonic()
        run = self.post("/api/runs", learner=offer["name"], game=offer["game"])["id"]
        [news] = self.socket.call("follow", {"runs": [run]})["runs"]
        if not (news["points"] or self._first_point.wait(_PATIENCE_SECONDS)):
            raise TimeoutError(f"{offer['name']} on {offer['game']} sent no point")
        return run, time.monotonic() - started

    def stop(self, run: str) -> None:
        self.socket.call("follow", {"runs": []})
        self.post(f"/api/runs/{run}/stop")
        while self.get(f"/api/runs/{run}").json()["run"]["state"] == "running":
            time.sleep(0.1)

    def try_out(self, offer: Offer) -> float:
        """The seconds until a first point. The first call also waits for the server to load this learner."""
        run, seconds = self.start(offer)
        self.stop(run)
        return seconds


def measure(sheet: Sheet) -> None:
    sheet.section(
        "The Train page",
        "Seconds from Start to the first point, over each game's learners. The mark is "
        f"{FIRST_POINT_SECONDS}.",
    )
    sheet.table("Game", "The first run of each", "The second")
    with serving() as host:
        trainer = Trainer(host.url)
        for game in ARCADE:
            first, second = (list(map(trainer.try_out, trainer.offers(game))) for _ in range(2))
            sheet.row(game, Figure(first), Figure(second, FIRST_POINT_SECONDS))
        trainer.socket.disconnect()
