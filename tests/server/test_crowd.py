"""The load generator's players speak the protocol, so they must keep up with it."""

import asyncio
import importlib
from pathlib import Path


def test_a_player_of_each_contest_makes_moves_that_are_taken(server, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    new_figures, new_player = (
        importlib.import_module("crowd.figures").Figures,
        importlib.import_module("crowd.player").Player,
    )
    tallies = [new_figures() for _ in range(10)]

    async def play():
        players = [new_player(server.port, number, figures) for number, figures in enumerate(tallies)]
        async with asyncio.timeout(120), asyncio.TaskGroup() as group:
            tasks = [group.create_task(player.keep_playing()) for player in players]
            while not all(figures.waits["inputs"] or figures.errors for figures in tallies):
                await asyncio.sleep(0.1)
            for task in tasks:
                task.cancel()

    asyncio.run(play())
    refusals = [error for figures in tallies for error in figures.errors if "late" not in error]
    assert refusals == []
