"""A person who plays contests against the ladder, as the browser would for them."""

import asyncio
import itertools
import random
import re
import time

import orjson

from . import tactics
from .browser import Browser

GAMES = "2048", "tetris", "snake", "pacman", "match3"
_CONTESTS = [(game, kind, rung) for rung in range(1, 6) for kind in ("race", "duel") for game in GAMES]
_THINKING_SECONDS = {"2048": (1 / 3, 1 / 3), "match3": (1, 2)}  # a cascade takes a second to watch
_PATIENCE_SECONDS = 30


def contest_of(number):
    """Any fifty players in a row cover each game, contest and rung once."""
    return _CONTESTS[number % len(_CONTESTS)]


class Player:
    def __init__(self, port, number, figures, contest=None):
        self.browser, self._figures = Browser(port, number), figures
        self._game, self._kind, self._rung = contest or contest_of(number)
        self.match = self._frame = self._waiter = self._tables = None
        self.on_step = lambda _step, _due: None

    async def arrive(self):
        page = await self.browser.fetch(f"/versus/{self._game}")
        self._tables = orjson.loads(re.search(rb'id="boot">(.*?)</script>', page, re.DOTALL)[1])["game"][
            "tables"
        ]
        await self.browser.connect(lambda text: self._see(orjson.loads(text)))

    async def keep_playing(self, matches=None):
        """One match after another, with a second to read each result."""
        while True:
            with self._figures.noting_errors():
                try:
                    await self.arrive()
                    for _ in itertools.count() if matches is None else range(matches):
                        await self.play()
                        await asyncio.sleep(1)
                    return
                finally:
                    self.browser.close()
            await asyncio.sleep(1)

    async def play(self):
        wanted = {"kind": self._kind, "game": self._game, "rung": self._rung}
        started = await self._figures.time_request("starts", self.browser, "/api/matches", wanted)
        self.match, self._frame = started["id"], None
        joined = await self.browser.socket.call("join", match=self.match)
        header = joined["header"]
        self._places = header["seats"][0]["places"]
        self._is_abreast = header["layout"] == "abreast"
        self._see(joined["frame"])
        turn = (
            self._keep_the_beat
            if header["ticks"]
            else self._drop_pieces
            if header["real_time"]
            else self._move
        )
        with self._figures.playing():
            await self.browser.socket.call("away", away=False)
            while self._frame["phase"] != "over":
                await self._until(lambda: self._frame["phase"] == "paused" or self._place())
                if self._frame["phase"] == "paused":
                    self._figures.errors["the server paused a match, as its steps were late"] += 1
                    await self.browser.socket.call("away", away=False)
                    await self._until(lambda: self._frame["phase"] != "paused")
                elif place := self._place():
                    await turn(*place)
        self._figures.finished += 1

    async def _move(self, board, _player):
        due = time.monotonic() + random.uniform(*_THINKING_SECONDS[self._game])
        await _sleep_until(due)
        if self._place() and (shown := self._board(board))["choices"]:
            action = tactics.pick_choice(shown["choices"])
            self._send("move", due, board=board, version=shown["version"], action=action)
            await self._until(lambda: self._board(board)["version"] > shown["version"])

    async def _drop_pieces(self, board, _player):
        due = time.monotonic()
        while self._place():
            shown = self._board(board)
            keys, stats = tactics.tetris_keys(shown["view"], self._tables["pieces"]), shown["stats"]
            await _sleep_until(due := due + keys[-1][0] / 1000)
            if self._place():
                received = stats["received"] + self._board(board)["arriving"]
                self._send("keys", due, board=board, moves=stats["moves"], received=received, keys=keys)
                await self._until(lambda: self._board(board)["stats"]["moves"] > stats["moves"])  # noqa: B023

    async def _keep_the_beat(self, board, player):
        """A step needs the frame of the one before. If that is late, the wait counts against this one."""
        beat = self._board(board)["beat"]
        zero = time.monotonic() + (beat["tick"] - beat["due"]) / 1000
        while self._place() == (board, player):
            shown = self._board(board)
            step = shown["beat"]["due"]
            await _sleep_until(due := zero + step / 1000)
            if self._place() != (board, player):
                return
            self.on_step(shown["step"], due)
            self._send(
                "step", due, board=board, due=step, action=tactics.STEPS[self._game](shown["view"], player)
            )
            await self._until(lambda: self._has_stepped(board, step))  # noqa: B023
            self._figures.note("ticks", due)

    def _has_stepped(self, own, due):
        boards = self._frame["boards"] if self._is_abreast else [self._board(own)]
        has_stepped = all(board["beat"]["due"] > due or not board["turn"] for board in boards)
        return has_stepped or self._frame["phase"] != "playing"

    def _board(self, number):
        return self._frame["boards"][number]

    def _place(self):
        """The board and player that this person is to move, if any."""
        if self._frame["phase"] == "playing":
            for place in self._places:
                board, player = place["board"], place["player"]
                if board == self._frame["active"] and player in self._board(board)["turn"]:
                    return board, player
        return None

    def _send(self, event, due_at, **message):
        def on_answer(answer):
            self._figures.note("inputs", due_at)
            if answer and answer["error"] != "the match is over":  # it ended while this was on its way
                self._figures.errors[f"{event}: {answer['error']}"] += 1
                self._wake()

        self.browser.socket.emit(event, message, on_answer)

    def _see(self, frame):
        if frame["match"] == self.match and (self._frame is None or frame["seq"] > self._frame["seq"]):
            self._frame = frame
            if self._waiter and (frame["phase"] == "over" or self._awaited()):
                self._wake()

    def _wake(self):
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def _until(self, condition):
        """Or until the match is over, or an input is refused."""
        if not (self._frame["phase"] == "over" or condition()):
            self._awaited, self._waiter = condition, asyncio.get_running_loop().create_future()
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await self._waiter
            finally:
                self._waiter = None


async def _sleep_until(moment):
    await asyncio.sleep(moment - time.monotonic())
