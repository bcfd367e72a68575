"""Grading a live match for its own player."""

from ...engine.game import Json
from ..errors import ForbiddenError
from ..live.table import Table
from ..matches.match import Entry, Match
from .examiner import SLIPS
from .grading import Grade, Grading
from .positions import position_in
from .report import describe_grade, summary
from .reviews import Reviews


def coached_seat(table: Table, visitor: str) -> int:
    """The visitor's seat, if the coach may speak to it. That makes the match assisted."""
    seat, setup = table.seat_of(visitor), table.match.setup
    if seat is None:
        raise ForbiddenError("the coach speaks only to a match's own player")
    if setup.rated or setup.challenge or sum(each.holder is not None for each in setup.seats) > 1:
        raise ForbiddenError("the coach is for practice: not for a rated match, a challenge or a friend")
    table.note_hint(visitor)
    return seat


def advise(reviews: Reviews, table: Table, seat: int) -> Json:
    game, slips = table.match.game, []
    # On a beat, small slips come so fast that they would crowd out the mistakes.
    worth_telling = SLIPS[1:] if table.match.boards[0].beat else SLIPS

    def report(grading: Grading, log: list[Entry]) -> Json:
        grades = grading.grades
        numbers = (n for n in reversed(range(len(grades))) if grades[n].judgement.verdict in worth_telling)
        if (number := next(numbers, None)) is not None:
            slips.append((number, grades[number]))
        latest = describe_grade(grades[-1]) if grades else None
        return summary(game, grades) | {"done": grading.read == len(log), "latest": latest}

    advice = reviews.advance(table, seat, report)
    return advice | {"slip": _describe_slip(table.match, *slips[0]) if slips else None}


def _describe_slip(match: Match, number: int, grade: Grade) -> Json | None:
    if match.boards[grade.board].steps[grade.step : grade.step + 1] != [(grade.player, grade.action)]:
        return None  # it was undone meanwhile
    position = position_in(match, grade.board, grade.step)
    moves = {"played": position.choice(grade.action), "better": position.choice(grade.judgement.best)}
    return describe_grade(grade) | moves | {"number": number, "view": match.game.view(position.state)}
