"""Who has won a match, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from .board import Board
from .setup import Terms

_WITHOUT_TERMS = "score", "moves"


@dataclass(frozen=True)
class Result:
    winner: int | None
    reason: str
    standings: list[dict[str, int]]


def result(boards: Sequence[Board], terms: Terms | None, winner: int | None, reason: str) -> Result:
    stats = [board.game.stats(board.state) for board in boards]
    measures = terms.measures if terms else _WITHOUT_TERMS
    return Result(winner, reason, [{measure: known[measure] for measure in measures} for known in stats])


def by_the_boards(boards: Sequence[Board], terms: Terms | None) -> Result | None:
    """The result, if the boards have decided one."""
    finished = [board for board in boards if not board.turn]
    if not finished:
        return None
    first = finished[0]
    reached_goal = first.game.timing is not None and first.game.won(first.state)
    if len(boards) == 1:
        return result(boards, terms, None, "Finished" if reached_goal else "No moves left")
    if terms and terms.layout == "timed":
        seat = boards.index(first)
        winner, reason = (seat, "First to finish") if reached_goal else (1 - seat, "Last one standing")
        return result(boards, terms, winner, reason)
    # Where most moves wins, there is no need to play on once a finished board is passed.
    outlasted = terms and terms.measures[0] == "moves" and any(board.moves > first.moves for board in boards)
    return by_the_measures(boards, terms) if outlasted or len(finished) == len(boards) else None


def on_time(boards: Sequence[Board], terms: Terms | None) -> Result:
    winner = by_the_measures(boards, terms).winner if len(boards) == 2 else None
    return result(boards, terms, winner, "Time is up")


def by_the_measures(boards: Sequence[Board], terms: Terms | None) -> Result:
    level = result(boards, terms, None, "Level on every count")
    first, second = level.standings
    for rank, measure in enumerate(first):
        if first[measure] != second[measure]:
            reason = "Lasted more moves" if measure == "moves" else f"Higher {measure.replace('_', ' ')}"
            tie_break = ", on the tie-break" if rank else ""
            return Result(int(second[measure] > first[measure]), reason + tie_break, level.standings)
    return level
