"""Who has won a match, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...engine.game import RIVALS, Game, Merit, State
from .board import Board
from .setup import Terms

_WITHOUT_TERMS = "score", "moves"
_REASONS = {"score": "Higher score", "moves": "Lasted more moves"}


@dataclass(frozen=True)
class Result:
    winner: int | None
    reason: str
    standings: list[dict[str, int]]
    void: bool = False
    """It was called off, and counts for nobody."""


def seats_stats(game: Game, states: Sequence[State], terms: Terms | None) -> list[dict[str, int]]:
    """What each seat is measured by, given each board's state."""
    return by_seat([game.stats(state) for state in states], states[0], terms)


def by_seat(stats: list[dict[str, int]], first: State, terms: Terms | None) -> list[dict[str, int]]:
    """The same from each board's stats, and the first board's state."""
    if terms and terms.layout == "legs":
        return [
            {key: own[key] + other.get(RIVALS + key, 0) for key in own if not key.startswith(RIVALS)}
            for own, other in (stats, stats[::-1])
        ]
    if not (terms and terms.layout == "shared"):
        return stats
    own = {key: value for key, value in stats[0].items() if not key.startswith(RIVALS)}
    rivals = {key.removeprefix(RIVALS): value for key, value in stats[0].items() if key not in own}
    return [own, {"score": int(first["scores"][1]), "moves": own["moves"]} | rivals]


def result(boards: Sequence[Board], terms: Terms | None, winner: int | None, reason: str) -> Result:
    stats = seats_stats(boards[0].game, [board.state for board in boards], terms)
    measures = terms.measures if terms else _WITHOUT_TERMS
    return Result(winner, reason, [{measure: known[measure] for measure in measures} for known in stats])


def by_the_boards(boards: Sequence[Board], terms: Terms | None) -> Result | None:
    """The result, if the boards have decided one."""
    finished = [board for board in boards if not board.turn]
    if not finished:
        return None
    first = finished[0]
    reached_goal = first.game.timing is not None and first.game.won(first.state)
    if len(boards) == 1 and not terms:
        return result(boards, terms, None, "Finished" if reached_goal else first.game.ending(first.state))
    if terms and terms.layout == "timed":
        seat = boards.index(first)
        winner, reason = (seat, "First to finish") if reached_goal else (1 - seat, "Last one standing")
        return result(boards, terms, winner, reason)
    # Where most moves wins, there is no need to play on once a finished board is passed.
    outlasted = terms and terms.measures[0] == "moves" and any(board.moves > first.moves for board in boards)
    return by_the_measures(boards, terms) if outlasted or len(finished) == len(boards) else None


def on_time(boards: Sequence[Board], terms: Terms | None) -> Result:
    winner = by_the_measures(boards, terms).winner if terms or len(boards) == 2 else None
    return result(boards, terms, winner, "Time is up")


def _merits_of(standing: dict[str, int]) -> Iterator[Merit]:
    for rank, (measure, amount) in enumerate(standing.items()):
        reason = _REASONS.get(measure, f"Ahead on {measure.replace('_', ' ')}")
        yield Merit(amount, f"{reason}, on the tie-break" if rank else reason)


def by_the_measures(boards: Sequence[Board], terms: Terms | None) -> Result:
    level = result(boards, terms, None, "Level on every count")
    first, second = map(_merits_of, level.standings) if terms else (b.game.merits(b.state) for b in boards)
    for own, other in zip(first, second, strict=True):
        if own.amount != other.amount:
            return Result(int(other.amount > own.amount), max(own, other).reason, level.standings)
    return level
