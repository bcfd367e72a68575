"""What a seat's grades add up to, and the protocol's shapes for them."""

from collections import Counter
from collections.abc import Sequence

from ...engine.game import Game, Json
from .examiner import SLIPS, VERDICTS, Judgement, examiner_for
from .grading import Grade

_MOST_MOMENTS = 5


def accuracy(grades: Sequence[Grade]) -> float | None:
    """Of all that random moves would have given away, the share that was kept. None if that is nothing."""
    at_stake = sum(grade.judgement.stake for grade in grades)
    return max(1 - sum(grade.judgement.cost for grade in grades) / at_stake, 0) if at_stake else None


def worst_moments(game: Game, grades: Sequence[Grade]) -> list[int]:
    """Places in `grades`, worst first. One slip often drags others after it, so neighbours are left out."""

    def gravity(number: int) -> float:
        grade = grades[number]
        return grade.judgement.loss / examiner_for(game, grade.player).limits[-1]

    slips = [number for number, grade in enumerate(grades) if grade.judgement.verdict in SLIPS]
    moments: list[int] = []
    for number in sorted(slips, key=gravity, reverse=True):
        board, apart = grades[number].board, examiner_for(game, grades[number].player).apart
        if all(abs(number - other) >= apart for other in moments if grades[other].board == board):
            moments.append(number)
        if len(moments) == _MOST_MOMENTS:
            break
    return moments


def summary(game: Game, grades: Sequence[Grade]) -> Json:
    tally = Counter(_verdict(grade.judgement) for grade in grades)
    examiners = (examiner_for(game, player) for player in range(game.players))
    return {
        "moves": len(grades),
        "accuracy": accuracy(grades),
        "tally": {verdict: tally[verdict] for verdict in (*VERDICTS, "forced")},
        "examiners": [examiner.model_dump(include={"agent", "unit", "limits"}) for examiner in examiners],
    }


def describe_judgement(judgement: Judgement) -> Json:
    """It leaves out which move was best, which is for a retry to find."""
    return {"verdict": judgement.verdict, "loss": round(judgement.loss, 2), "fatal": judgement.fatal}


def describe_grade(grade: Grade) -> Json:
    place = {"board": grade.board, "step": grade.step, "player": grade.player, "action": grade.action}
    marks = {"verdict": _verdict(grade.judgement), "cost": round(grade.judgement.cost, 3)}
    return place | describe_judgement(grade.judgement) | marks | {"standing": grade.standing}


def _verdict(judgement: Judgement) -> str:
    return judgement.verdict if judgement.stake else "forced"
