"""A student's first minute in a lecture: the labs, a short game and its review, and a training run."""

import asyncio
import random
import re
import time

import orjson

from . import tactics
from .browser import Browser

_QUESTIONS = {"gridworld": ["rows", "plan", "errors"], "bandit": ["run", "regrets"], "crawler": ["walk"]}
_MOVES = 30


class Student:
    def __init__(self, port, number, figures):
        self._browser, self._number, self._figures = Browser(port, number), number, figures
        self._cached = set()

    async def attend(self):
        with self._figures.noting_errors():
            try:
                await self._open("/")
                await self._browser.connect(self._keep)
                for task in random.sample([self._lab, self._review, self._train], 3):
                    await task()
                self._figures.finished += 1
            finally:
                self._browser.close()

    async def _lab(self):
        lab = random.choice(list(_QUESTIONS))
        await self._open(f"/lab/{lab}")
        for question in _QUESTIONS[lab]:
            await self._ask("lab answers", f"/api/lab/{lab}/{question}", {})
        for _ in range(5):  # each changes a setting, so that no two ask the same
            await asyncio.sleep(1)
            own = {"seed": random.randrange(10**6), "moves": "500u"}
            await self._ask("lab answers", "/api/lab/gridworld/learn", own)

    async def _review(self):
        await self._open("/play/2048")
        match = await self._start_a_game()
        await self._browser.socket.call("resign")
        await self._open(f"/review/{match}")
        asked = time.monotonic()
        while not (await self._ask("slices of a review", f"/api/reviews/{match}"))["done"]:
            pass
        self._figures.note("whole reviews", asked)

    async def _start_a_game(self):
        match = (await self._ask("starts", "/api/matches", {"kind": "solo", "game": "2048"}))["id"]
        self._frame = (await self._browser.socket.call("join", match=match))["frame"]
        for _ in range(_MOVES):
            due = time.monotonic() + 1 / 3
            await asyncio.sleep(1 / 3)
            if (board := self._frame["boards"][0])["choices"]:
                action = tactics.pick_choice(board["choices"])
                await self._browser.socket.call("move", board=0, version=board["version"], action=action)
                self._figures.note("inputs", due)
        return match

    async def _train(self):
        """Most take the page's first offer as it is, and one in ten changes its seed."""
        await self._open("/train/2048")
        offer = (await self._ask("training requests", "/api/training/2048"))["learners"][0]
        seed = 0 if self._number % 10 else self._number
        wanted = {"learner": offer["name"], "game": offer["game"], "seed": seed}
        run = await self._ask("training requests", "/api/runs", wanted)
        await self._browser.socket.call("follow", runs=[run["id"]])
        await asyncio.sleep(10)

    def _keep(self, text):
        self._frame = orjson.loads(text)

    async def _open(self, path):
        asked = time.monotonic()
        files = set(re.findall(r'(?:href|src)="(/static/[^"]+)"', (await self._browser.fetch(path)).decode()))
        for file in files - self._cached:
            await self._browser.fetch(file)
        self._cached |= files
        self._figures.note("pages with their files", asked)

    async def _ask(self, what, path, body=None):
        return await self._figures.time_request(what, self._browser, path, body)
