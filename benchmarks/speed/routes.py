"""What one visitor waits for over HTTP: replays, reviews, pictures, the labs and the designer."""

import itertools
import math
import random
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from crowd.host import serving

from qcade.agents.match3.rating.rating import BOTS, DEFAULT_PRECISION, margin

from .commands import random_level
from .matches import ARCADE, lengths_of, match_file
from .sheet import SEED, Figure, Sheet, milliseconds
from .visitor import Visitor

ESTIMATE_SECONDS, RATING_SECONDS = 1, 15
_PLACES, _REPEATS = 10, 3


def _review(visitor: Visitor, match: str) -> tuple[float, float]:
    """Milliseconds to the first grades and to the last, asking as the page does."""
    started, times, received, done = time.perf_counter(), [], 0, False
    while not done:
        answer = visitor.get(f"/api/reviews/{match}?start={received}").json()
        times.append(1000 * (time.perf_counter() - started))
        received, done = received + len(answer["grades"]), answer["done"]
    return times[0], times[-1]


def _of_a_match(url: str, game: str, moves: int) -> Iterator[Figure]:
    visitor, file, started = Visitor(url), match_file(game, moves), time.perf_counter()
    match = visitor.imports(file)
    yield Figure([1000 * (time.perf_counter() - started)])
    steps = random.Random(SEED).sample(range(moves), _PLACES)
    ask = partial(visitor.post, "/api/decisions", match=match, board=0, agent="champion")
    yield Figure([milliseconds(partial(ask, step=step)) for step in steps])
    yield from (Figure([spent]) for spent in _review(visitor, match))
    for page in "export", "preview.png", "replay.gif":
        yield Figure([milliseconds(partial(visitor.get, f"/match/{match}/{page}"))])


def _measure_matches(sheet: Sheet, url: str) -> None:
    sheet.section(
        "Matches over HTTP",
        f"Milliseconds, once each on an imported solo game, and at {_PLACES} places for the "
        "champion's opinion.",
    )
    sheet.table("Game", "Moves", "Import", "Opinion", "Review: first", "all", "Export", "Preview", "GIF")
    for game in ARCADE:
        list(_of_a_match(url, game, _PLACES + 1))  # loads what a server loads only once
        for moves in lengths_of(game):
            sheet.row(game, f"{moves:,}", *_of_a_match(url, game, moves))


def _grid(side: int) -> str:
    rows = [["."] * side for _ in range(side)]
    rows[0][-1], rows[1][-1], rows[-1][0] = "1", "-1", "S"
    return "\n".join(map(" ".join, rows))


def _lab_questions(visitor: Visitor) -> Iterator[tuple[str, str, str, list[dict[str, object]]]]:
    """What is asked, at which sizes, the route, and a question of each size."""
    grids = [visitor.post("/api/lab/gridworld/read", text=_grid(side)) for side in (4, 8, 20)]
    sides, runs = "4×4; 8×8; 20×20", (2000, 20_000, 200_000)
    lengths = "2,000; 20,000; 200,000 moves"
    yield "solve a gridworld", sides, "gridworld/plan", [grid | {"backups": "all"} for grid in grids]
    yield "chart its planners", sides, "gridworld/errors", grids
    yield "learn a gridworld", lengths, "gridworld/learn", [{"moves": str(moves)} for moves in runs]
    yield "the crawler", lengths, "crawler/walk", [{"stints": [{"moves": str(moves)}]} for moves in runs]
    yield "Snake, solved", lengths, "snake/compare", [{"moves": moves} for moves in runs]
    yield "bandits' regrets", "10; 100; 1,000 pulls", "bandit/regrets", [{"pulls": 10**n} for n in (1, 2, 3)]


def _measure_labs(sheet: Sheet, visitor: Visitor) -> None:
    sheet.section(
        "The lab's answers", f"Milliseconds, {_REPEATS} times, each with a setting that no cache has seen."
    )
    sheet.table("", "Sizes", "Small", "Middling", "The largest allowed")
    fresh = (0.9 - count / 10_000 for count in itertools.count())

    def ask(route: str, question: dict[str, object]) -> float:
        setting = {"exploration" if route.startswith("bandit") else "discount": next(fresh)}
        return milliseconds(partial(visitor.post, f"/api/lab/{route}", **question, **setting))

    for name, sizes, route, questions in _lab_questions(visitor):
        sheet.row(name, sizes, *(Figure([ask(route, each) for _ in range(_REPEATS)]) for each in questions))


def _is_precise(skills: dict[str, Any]) -> bool:
    return len(skills) == len(BOTS) and all(
        margin(round(skill["pass_rate"]["value"] * skill["games"]), skill["games"]) <= DEFAULT_PRECISION
        for skill in skills.values()
    )


def _rate(visitor: Visitor, level: str) -> tuple[float, float, float]:
    """Seconds to the first estimate, to precise rates at the level's own limit, and to the end."""
    started, times, precise, done = time.perf_counter(), [], math.inf, False
    while not done:
        answer = visitor.post("/api/ratings", level=level)
        times.append(time.perf_counter() - started)
        done = answer["done"]
        if _is_precise(answer["skills"]):
            precise = min(precise, times[-1])
    return times[0], precise, times[-1]


def _measure_designer(sheet: Sheet, visitor: Visitor) -> None:
    sheet.section(
        "The level designer",
        f"Seconds, for {_REPEATS} random 8×8 levels of 25 moves with specials. The marks are "
        f"{ESTIMATE_SECONDS} for the first column and {RATING_SECONDS} for the second.",
    )
    sheet.table("Colours", "First estimate", "±3 points at each skill", "And at every other move limit")
    dice = random.Random(SEED)
    for colours in 3, 4, 5, 7:
        runs = [_rate(visitor, random_level(dice, colours)) for _ in range(_REPEATS)]
        first, precise, last = map(list, zip(*runs, strict=True))
        sheet.row(
            str(colours), Figure(first, ESTIMATE_SECONDS), Figure(precise, RATING_SECONDS), Figure(last)
        )


def measure(sheet: Sheet) -> None:
    with serving() as host:
        _measure_matches(sheet, host.url)
        _measure_labs(sheet, Visitor(host.url))
        _measure_designer(sheet, Visitor(host.url))
