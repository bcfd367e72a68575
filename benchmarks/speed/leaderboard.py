"""The leaderboard, the players' pages and the host's commands, over a large database.

It is filled with made-up matches, half solo and half rated against a rung, among a tenth as many people.
Half of those have a nickname, and one has played a twentieth of all the matches. No match has a log.
"""

import random
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from crowd.host import serving
from sqlalchemy import Connection, Text, insert, type_coerce

from qcade.engine.registry import ARCADE_GAMES
from qcade.server.matches.outcome import SeatOutcome
from qcade.server.matches.pairing import Pairing
from qcade.server.matches.setup import person_seat, player_id
from qcade.server.players.rungs import rungs_of
from qcade.server.settings import Settings
from qcade.server.store import erasure, ratings, schema
from qcade.server.store.store import Store

from .commands import NEW, seconds
from .sheet import SEED, Figure, Sheet, milliseconds
from .visitor import Visitor

REGULAR = player_id("0")
SIZES = 1000, 100_000, 1_000_000
MOST_COPIED = 100_000  # backing up and restoring more would take most of the run
REPEATS, BATCH = 10, 20_000
NOW = datetime.now(UTC)

Rows = list[dict[str, Any]]


def match_id(number: int) -> str:
    return f"{number * 2_654_435_761 % 16**10:010x}"  # scattered, as real ones are


def fill_matches(connection: Connection, count: int, dice: random.Random) -> None:
    pairing = Pairing("2048", "race", 1)
    setup = pairing.setup(person_seat("0" * 32), pairing.ladder_seat(), rated=True)
    add_matches = insert(schema.matches).values(setup=type_coerce(setup.model_dump_json(), Text))
    for start in range(0, count, BATCH):
        matches: Rows = []
        results: Rows = []
        for number in range(start, min(start + BATCH, count)):
            visitor = "0" if dice.random() < 0.05 else str(dice.randrange(count // 10))
            game, is_solo, won = dice.choice(ARCADE_GAMES), number % 2 == 0, dice.random() < 0.5
            when = NOW - timedelta(days=365 * (1 - number / count))
            match = {"id": match_id(number), "owner": visitor, "game": game, "created_at": when}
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
        connection.execute(add_matches, matches)
        connection.execute(insert(schema.results), results)


def fill_boards(connection: Connection, count: int, dice: random.Random) -> None:
    people = [player_id(str(number)) for number in range(count)]
    named = [{"id": player, "name": player, "name_key": player, "created_at": NOW} for player in people[::2]]
    connection.execute(insert(schema.players), named)
    for game in ARCADE_GAMES:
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


def _pages(count: int) -> dict[str, str]:
    early = match_id(count // 100)
    return {
        "the ratings": "/api/leaderboard/2048/ratings",
        "the best scores": "/api/leaderboard/2048/scores",
        "people against agents": "/api/tally",
        "a lobby's ladders": "/api/me/ladders/2048",
        "recent results": "/api/results?game=2048",
        "the busiest player's page": f"/api/players/{REGULAR}",
        "their history, a year back": f"/api/players/{REGULAR}/results?game=2048&before={early}",
        "an agent's page": "/api/players/2048-race-3",
    }


def _writes(count: int) -> dict[str, Callable[[Connection], object]]:
    seats = [
        SeatOutcome(0, REGULAR, "person", "2048", "race", None, 1, 0, rated=True, exemption=None),
        SeatOutcome(1, "2048-race-3", "agent", "2048", "race", None, 1, 1, rated=True, exemption=None),
    ]
    return {
        "rating a match, in the database": lambda c: ratings.settle(c, match_id(count // 100), seats, NOW),
        "deleting a visitor, in the database": lambda c: erasure.erase(c, "1"),
    }


def _undone(connection: Connection, write: Callable[[Connection], object]) -> float:
    spent = milliseconds(lambda: write(connection))
    connection.rollback()
    return spent


def _figures(count: int, folder: Path) -> dict[str, Figure]:
    data = folder / "data"
    data.mkdir()
    store, dice = Store(Settings(data_dir=data).database_url), random.Random(SEED)
    with store.engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA cache_size=-2000000")  # in KB
        fill_matches(connection, count, dice)
        fill_boards(connection, count // 10, dice)
    store.engine.dispose()  # and with it that cache, which a server lacks
    with store.engine.connect() as connection:
        writes = {
            name: Figure([_undone(connection, write) for _ in range(REPEATS)])
            for name, write in _writes(count).items()
        }
    store.close()

    with serving(QCADE_DATA_DIR=str(data), QCADE_GAMES="2048") as host:
        visitor = Visitor(host.url)
        pages = {
            name: Figure([milliseconds(partial(visitor.get, path)) for _ in range(REPEATS)])
            for name, path in _pages(count).items()
        }
    if count > MOST_COPIED:
        return pages | writes
    old, new = {"QCADE_DATA_DIR": str(data)}, {"QCADE_DATA_DIR": NEW}
    commands = {
        "`qcade prune`, only counting, in seconds": seconds("prune --older-than 90", **old),
        "`qcade backup`, in seconds": seconds(f"backup --replace {folder}/backup.zip", **old),
        "`qcade restore`, in seconds": seconds(f"restore {folder}/backup.zip", **new),
    }
    return pages | writes | commands


def measure(sheet: Sheet) -> None:
    sheet.section(
        "Leaderboards and backups",
        f"Milliseconds through HTTP, {REPEATS} times each, over made-up matches in SQLite. They have "
        "no logs, so a real backup takes longer.",
    )
    columns = []
    for count in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(_figures(count, Path(folder)))
    sheet.table("", *(f"{count:,} matches" for count in SIZES))
    for name in columns[0]:
        sheet.row(name, *(column.get(name, "") for column in columns))
