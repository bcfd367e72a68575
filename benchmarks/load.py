"""Crowds at a server that this starts on loopback. docs/results.md says what each figure means.

python benchmarks/load.py SCENARIO [COUNT] [--seconds N]
"""

import argparse
import asyncio
import contextlib
import gc
import itertools
import random
import resource
import statistics
import time

import orjson
from crowd.browser import Browser
from crowd.figures import Figures
from crowd.host import serving
from crowd.player import Player
from crowd.student import Student

_ARRIVALS_A_SECOND = 20
_SETTLING_SECONDS = 8
_CEILING_STEP = 50
_CHURN_SECONDS = 60  # a visitor's mean stay


class Crowd:
    def __init__(self, host, tasks):
        self.host, self.figures, self._tasks = host, Figures(), tasks
        self._numbers, self._started = itertools.count(), set()

    def start(self, visit):
        self._started.add(task := self._tasks.create_task(visit))
        task.add_done_callback(self._started.discard)
        return task

    def leave(self):
        for task in self._started:
            task.cancel()

    def new_player(self, contest=None):
        return Player(self.host.port, next(self._numbers), self.figures, contest)

    async def admit(self, count, visit=None):
        for _ in range(count):
            self.start(visit() if visit else self.new_player().keep_playing())
            await asyncio.sleep(random.expovariate(_ARRIVALS_A_SECOND))

    async def measure(self, title, ending):
        """Prints the figures from now until `ending`."""
        host, figures, ending = self.host, self.figures, asyncio.ensure_future(ending)
        figures.start_afresh()
        began, server_cpu, own_cpu = time.monotonic(), host.cpu_seconds, time.process_time()
        samples = []
        while not ending.done():
            await asyncio.wait([ending], timeout=2)
            samples.append((figures.in_play, await asyncio.to_thread(lambda: host.megabytes)))
        seconds, (in_play, megabytes) = time.monotonic() - began, zip(*samples, strict=True)
        server, own = (host.cpu_seconds - server_cpu) / seconds, (time.process_time() - own_cpu) / seconds
        playing = statistics.fmean(in_play)
        print(f"\n{title}: {seconds:.0f} s", *figures.lines(), sep="\n  ")
        if playing:
            print(
                f"  in play: {playing:,.0f} matches, at {1000 * server / playing:.2f} ms of CPU a second each"
            )
        print(f"  CPU, of one core: server {server:.0%}, generator {own:.0%}")
        print(f"  server memory: {max(megabytes):,.0f} MB at most; tracebacks: {host.tracebacks}", flush=True)
        return megabytes


async def matches(crowd, count=300, seconds=60):
    await crowd.admit(count)
    await asyncio.sleep(_SETTLING_SECONDS)
    await crowd.measure(f"{count} players", asyncio.sleep(seconds))


async def ceiling(crowd, count=300, seconds=12):
    """Adds players until play is no longer smooth."""
    await crowd.admit(count)
    for players in range(count, 3001, _CEILING_STEP):
        await asyncio.sleep(_SETTLING_SECONDS / 2)
        await crowd.measure(f"{players} players", asyncio.sleep(seconds))
        if not crowd.figures.is_smooth:
            break
        await crowd.admit(_CEILING_STEP)
    print(f"\nSmooth up to {players - _CEILING_STEP} players" if players > count else "\nNever smooth")


async def spectators(crowd, count=500, seconds=20):
    """At the top rung of Pac-Man's race, which has the largest frames and the quickest beat."""
    player, sent_at, numbers = crowd.new_player(("pacman", "race", 5)), {}, itertools.count(1)
    crowd.start(player.keep_playing())
    player.on_step = lambda step, due: sent_at.update({step + 1: due})

    async def watch():
        browser, latest = Browser(crowd.host.port, next(numbers)), 0

        def see(text):
            nonlocal latest
            step = int(text[(at := text.index(b'"step":') + 7) : text.index(b",", at)])  # of the first board
            if step > latest and step in sent_at:
                crowd.figures.note("steps seen by a spectator", sent_at[latest := step])

        with crowd.figures.noting_errors(), contextlib.closing(browser):
            await browser.fetch(f"/match/{player.match}")
            await browser.connect(see)
            await browser.socket.call("join", match=player.match)
            await asyncio.Event().wait()

    while not sent_at:
        await asyncio.sleep(0.1)
    await crowd.admit(count, watch)
    await asyncio.sleep(2)
    await crowd.measure(f"{count} spectators", asyncio.sleep(seconds))


async def soak(crowd, count=300, seconds=1200):
    """Each visitor walks out after a while, mostly in mid-match, and a new one comes."""

    async def come_and_go():
        while True:
            visit = crowd.start(crowd.new_player().keep_playing())
            await asyncio.sleep(random.expovariate(1 / _CHURN_SECONDS))
            visit.cancel()

    await crowd.admit(count, come_and_go)
    megabytes = await crowd.measure(f"{count} players who come and go", asyncio.sleep(seconds))
    tenths = [
        statistics.fmean(megabytes[n * len(megabytes) // 10 :][: len(megabytes) // 10]) for n in range(10)
    ]
    slope = statistics.linear_regression([n * seconds / 600 for n in range(5)], tenths[5:]).slope
    print("  MB in each tenth of the run:", *(f"{mean:.0f}" for mean in tenths))
    print(f"  slope over the second half: {slope:+.2f} MB a minute")


async def lecture(crowd, count=200, seconds=60):
    """All come from one address. Meanwhile fifty other people play, and must not notice."""
    students, others = Figures(), 50

    async def attend(number):
        await asyncio.sleep(random.uniform(0, seconds))
        await Student(crowd.host.port, 1000 + number % 200, students).attend()

    await crowd.admit(others)
    await crowd.measure(f"{others} players beside the lecture", asyncio.gather(*map(attend, range(count))))
    print(f"\n{students.finished} of {count} students were served", *students.lines(), sep="\n  ")


async def hurry(crowd, count=200, seconds=20):
    """Twenty people watch the champion at full speed, and the players should not notice."""
    moves = {}

    async def watch(number):
        browser, frames = Browser(crowd.host.port, 1000 + number), asyncio.Queue()
        wanted = {"kind": "watch", "game": "2048", "agents": ["champion"], "pace": None}
        with crowd.figures.noting_errors(), contextlib.closing(browser):
            await browser.fetch("/")
            await browser.connect(lambda text: frames.put_nowait(orjson.loads(text)))
            while True:
                match = (await crowd.figures.time_request("starts", browser, "/api/matches", wanted))["id"]
                await browser.socket.call("join", match=match)
                while (frame := await frames.get())["phase"] != "over":
                    moves[match] = frame["length"]

    for number in range(20):
        crowd.start(watch(number))
    await crowd.admit(count)
    await asyncio.sleep(_SETTLING_SECONDS)
    before = sum(moves.values())
    await crowd.measure(f"{count} players beside 20 matches at full speed", asyncio.sleep(seconds))
    print(f"  those 20 made {(sum(moves.values()) - before) / seconds:,.0f} moves a second between them")


async def overload(crowd, count=1000, seconds=30):
    """More come than there is room for. Those who got in should play smoothly while the rest wait."""
    await crowd.measure(f"{count} players arriving", crowd.admit(count))
    await crowd.measure(f"{count} players, all here", asyncio.sleep(seconds))


SCENARIOS = {
    scenario.__name__: scenario for scenario in (matches, ceiling, spectators, soak, lecture, hurry, overload)
}
_NO_QUEUE = {"QCADE_MAX_STRAIN": "1", "QCADE_MAX_OPEN_MATCHES": "10000"}


async def run(host, scenario, sizes):
    async with asyncio.TaskGroup() as tasks:
        crowd = Crowd(host, tasks)
        await scenario(crowd, **sizes)
        crowd.leave()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", choices=SCENARIOS)
    parser.add_argument("count", type=int, nargs="?")
    parser.add_argument("--seconds", type=float)
    sizes = {name: value for name, value in vars(parser.parse_args()).items() if value}
    gc.set_threshold(*gc.get_threshold()[:2], 10**6)  # or our own long pauses would count as the server's
    scenario = SCENARIOS[sizes.pop("scenario")]
    with serving(**_NO_QUEUE if scenario is ceiling else {}) as host:
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # only now, so not the server's
        asyncio.run(run(host, scenario, sizes))


if __name__ == "__main__":
    main()
