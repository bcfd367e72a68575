"""How long the leaderboard's and the players' pages wait for a large database.

    .venv/bin/python benchmarks/leaderboard.py [--matches 1000000]

It fills a temporary SQLite file with made-up matches, half solo and half rated against a rung, among a tenth
as many people. Half of those have a nickname, and one has played a twentieth of all the matches. No match has
a log, which none of these queries read. Each is timed in CPU time, with the file in the system's cache.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, insert

from qcade.engine.registry import GAMES
from qcade.server.matches.outcome import SeatOutcome
from qcade.server.matches.pairing import Pairing
from qcade.server.matches.setup import person_seat, player_id
from qcade.server.players.rungs import rungs_of
from qcade.server.settings import Settings
from qcade.server.store import erasure, history, profiles, ratings, schema, standings
from qcade.server.store.store import Store

ARCADE = [name for name, listing in GAMES.items() if not listing.lab]
REGULAR = player_id("0")
REPEATS, BATCH = 20, 20_000
NOW = datetime.now(UTC)

Rows = list[dict[str, Any]]


def match_id(number: int) -> str:
    return f"{number * 2_654_435_761 % 16**10:010x}"  # scattered, as real ones are


def fill_matches(connection: Connection, count: int, dice: random.Random) -> None:
    pairing = Pairing("2048", "race", 1)
    setup = pairing.setup(person_seat("0" * 32), pairing.ladder_seat(), rated=True).model_dump()
    for start in range(0, count, BATCH):
        matches: Rows = []
        results: Rows = []
        for number in range(start, min(start + BATCH, count)):
            visitor = "0" if dice.random() < 0.05 else str(dice.randrange(count // 10))
            game, is_solo, won = dice.choice(ARCADE), number % 2 == 0, dice.random() < 0.5
            when = NOW - timedelta(days=365 * (1 - number / count))
            match = {
                "id": match_id(number),
                "owner": visitor,
                "game": game,
                "created_at": when,
                "setup": setup,
            }
            matches.append(match | {"epoch": 1, "ordinary": is_solo, "finished": True, "counted_score": 1})
            row = {
                "match_id": match["id"],
                "game": game,
                "finished_at": when,
                "score": 1,
                "rated": not is_solo,
            }
            row |= {
                "kind": "solo" if is_solo else "race",
                "deviation": 80,
                "rating": None if is_solo else 1500,
            }
            results.append(
                row | {"seat": 0, "player": player_id(visitor), "species": "person", "points": won}
            )
            if not is_solo:
                rung = dice.choice(list(rungs_of(game)))
                results.append(row | {"seat": 1, "player": rung, "species": "agent", "points": not won})
        connection.execute(insert(schema.matches), matches)
        connection.execute(insert(schema.results), results)


def fill_boards(connection: Connection, count: int, dice: random.Random) -> None:
    people = [player_id(str(number)) for number in range(count)]
    named = [{"id": player, "name": player, "name_key": player, "created_at": NOW} for player in people[::2]]
    connection.execute(insert(schema.players), named)
    for game in ARCADE:
        entries = [(player, "person", number % 2 == 0) for number, player in enumerate(people)]
        entries += [(rung, "agent", True) for rung in rungs_of(game)]
        rated: Rows = []
        scored: Rows = []
        for player, species, listed in entries:
            row = {
                "player": player,
                "game": game,
                "species": species,
                "listed": listed,
                "match_id": match_id(0),
            }
            rating = dice.gauss(1500, 300)
            record = {"wins": 5, "draws": 0, "losses": 5}
            rated.append(row | record | {"rating": rating, "deviation": 80, "floor": rating - 160})
            scored.append(row | {"score": dice.randrange(100_000), "reached_at": NOW})
        connection.execute(insert(schema.ratings), rated)
        connection.execute(insert(schema.best_scores), scored)


def queries(count: int) -> dict[str, Callable[[Connection], object]]:
    rung, early = "2048-race-3", match_id(count // 100)
    seats = [
        SeatOutcome(0, REGULAR, "person", "2048", "race", None, 1, 0, rated=True),
        SeatOutcome(1, rung, "agent", "2048", "race", None, 1, 1, rated=True),
    ]
    return {
        "ratings board": lambda c: standings.rating_board(c, "2048", REGULAR),
        "best scores": lambda c: standings.score_board(c, "2048", REGULAR),
        "tally": lambda c: standings.tally(c, ARCADE),
        "lobby": lambda c: (standings.rating_of(c, REGULAR, "2048"), standings.ladders(c, REGULAR, "2048")),
        "recent results": lambda c: history.recent(c, None, 10),
        "recent results of a game": lambda c: history.recent(c, "snake", 10),
        "the regular's page": lambda c: (profiles.identity(c, REGULAR), profiles.record(c, REGULAR, ARCADE)),
        "an agent's page": lambda c: profiles.record(c, rung, ["2048"]),
        "history, first page": lambda c: history.of_player(c, REGULAR, None, None, own=False),
        "history, a year back": lambda c: history.of_player(c, REGULAR, "snake", early, own=False),
        "contests to take up": erasure.running,
        "rating one match": lambda c: ratings.settle(c, early, seats, NOW),
        "deleting a usual visitor": lambda c: erasure.erase(c, "1"),
    }


def milliseconds(connection: Connection, query: Callable[[Connection], object]) -> float:
    started = time.process_time()
    query(connection)
    spent = time.process_time() - started
    connection.rollback()
    return 1000 * spent


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--matches", type=int, default=1_000_000)
    count = parser.parse_args().matches
    with tempfile.TemporaryDirectory() as folder:
        store, dice = Store(Settings(data_dir=Path(folder)).database_url), random.Random(0)
        with store.engine.begin() as connection:
            fill_matches(connection, count, dice)
            fill_boards(connection, count // 10, dice)
        print(f"{count:,} matches; median and slowest of {REPEATS}, in ms")
        with store.engine.connect() as connection:
            for name, query in queries(count).items():
                times = [milliseconds(connection, query) for _ in range(REPEATS)]
                print(f"{name:28}{statistics.median(times):8.1f}{max(times):8.1f}")
        store.close()


if __name__ == "__main__":
    main()
