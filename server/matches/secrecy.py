"""What may be seen of a live match. Frames, routes and the commentary all ask here: see docs/spectating.md.

A player can always open the spectators' link in a private window, so nothing rests on who a stranger is.
Every delay counts moves and not time, which a player could sit out.
"""

from typing import Literal, get_args

from ...engine.game import Json
from ..errors import ForbiddenError
from . import timeline
from .match import Match

Study = Literal["decision", "opinion"]
"""A machine's reasons for a move that it made; or an opinion, or the position text that would get one."""
STUDIES: tuple[Study, ...] = get_args(Study)

TURN_DELAY = 4
BEAT_DELAY = 20


def is_guarded(match: Match) -> bool:
    """Whether help would still spoil a result. Once a match is marked as assisted, none can."""
    return _is_played_from_outside(match) and not match.assisted and match.setup.kind != "watch"


def visible_steps(match: Match, seat: int | None) -> list[int]:
    """How far this seat, or a spectator, sees each board. On one seed the leader would show the future."""
    counts = [len(board.steps) for board in match.boards]
    if match.layout != "parallel":
        return counts
    slowest = [counts[board] for board in _boards_at_stake(match)]
    return [count if board == seat else min([count, *slowest]) for board, count in enumerate(counts)]


def visible_board(match: Match, board: int, step: int) -> Json:
    """Without whatever the game hides from its player."""
    return timeline.board_at(match.boards[board], step, concealed=is_guarded(match))


def visible_moments(match: Match, seat: int | None, start: int, count: int) -> list[Json]:
    limits, concealed = visible_steps(match, seat), is_guarded(match)
    moves = range(start, min(start + count, timeline.length(match, limits) + 1))
    return [timeline.moment(match, move, limits, concealed=concealed) for move in moves]


def delay(match: Match, study: Study) -> int:
    """How many moves old a position must be for this; 0 if any will do."""
    if not is_guarded(match) or (study == "decision" and match.layout in timeline.OWN_TIME):
        return 0
    return BEAT_DELAY if match.boards[0].beat else TURN_DELAY


def embargo(match: Match, board: int, study: Study) -> int | None:
    """The first step of a board that may not be studied yet, if there is one."""
    if study == "opinion" and is_guarded(match) and (match.setup.rated or match.setup.challenge):
        return 0
    if (moves := delay(match, study)) == 0 or (edge := _edge(match, board)) is None:
        return None
    return max(edge - (moves - 1) * timeline.steps_to_a_move(match.boards[board]), 0)


def reach(match: Match, board: int, step: int, study: Study) -> int | None:
    """How many moves a study of this place may look ahead: those that have been played since, or any."""
    edge = _edge(match, board) if delay(match, study) else None
    if is_guarded(match) and match.setup.terms and match.setup.terms.garbage_rises_after_ms is not None:
        edge = len(match.boards[board].steps)  # a plan for one board is a warning to the other
    return None if edge is None else -((step - edge) // timeline.steps_to_a_move(match.boards[board]))


def abridged(decision: Json, moves: int | None) -> Json:
    """Without any line or planned path that looks further ahead than this."""
    if moves is None:
        return decision

    def overlays(owner: Json) -> Json:
        return {"overlays": [o for o in owner["overlays"] if o["kind"] != "path" or len(o["cells"]) <= moves]}

    def shortened(candidate: Json) -> Json:
        rated_after = candidate["rated_after"] if (candidate["rated_after"] or 0) <= moves else None
        return (
            candidate | overlays(candidate) | {"line": candidate["line"][:moves], "rated_after": rated_after}
        )

    return decision | overlays(decision) | {"candidates": list(map(shortened, decision["candidates"]))}


def check_visible(match: Match, seat: int | None, board: int, step: int) -> None:
    """A step beyond sight gets the same refusal whether or not it has been played."""
    is_race = match.layout == "parallel" and len(match.boards) == 2 and _boards_at_stake(match)
    if is_race and board in (0, 1) and step > visible_steps(match, seat)[board]:
        raise ForbiddenError("in a live race, a board is shown only as far as the slower one has come")


def objection(match: Match, board: int, step: int, study: Study) -> str | None:
    """Why this place may not be studied yet, if it may not."""
    closed_from = embargo(match, board, study)
    if closed_from is not None and step >= closed_from:
        if study == "opinion" and (match.setup.rated or match.setup.challenge):
            return "this match counts, so its positions can be analysed only once it ends"
        return f"this match is live, so analysis runs {delay(match, study)} moves behind it"
    if study == "opinion" and is_guarded(match):
        game, state = match.game, match.boards[board].state_at(step)
        if game.view(state) != game.view(game.concealed(state, 0, 0)):
            return "part of this position is hidden from its player, so it can be analysed once the game ends"
    return None


def _is_played_from_outside(match: Match) -> bool:
    is_live = not (match.result or match.setup.imported)
    return is_live and bool(match.outsiders)


def _boards_at_stake(match: Match) -> set[int]:
    """Those on which a person or a bot has moves left to make."""
    if not _is_played_from_outside(match):
        return set()
    boards = {place.board for seat in match.outsiders for place in match.places(seat)}
    return {board for board in boards if match.boards[board].turn}


def _edge(match: Match, board: int) -> int | None:
    """The step of this board at which somebody is deciding now, or on one seed a step just like it."""
    at_stake = (other for other in _boards_at_stake(match) if other == board or match.layout == "parallel")
    return min((len(match.boards[other].steps) for other in at_stake), default=None)
