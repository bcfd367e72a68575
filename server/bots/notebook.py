"""Bots' reasons on their way to the database, and back as the inspector's Decision."""

import contextlib
import json
from collections.abc import Callable, Iterable

from gevent.lock import Semaphore

from ...agents.decision import Candidate, Decision, Term
from ...engine.game import Json
from ..errors import DatabaseDownError
from ..guard.limits import REASONS_BYTES_EACH
from ..live.clerk import Clerk
from ..matches.analysis import Question, describe
from ..store import bot_reasons, sizes
from ..store.bot_reasons import Row
from .reasons import Reasons, Said

MOST_BYTES = 4_000_000
"""Of one bot in one match. Two bots' reasons and a full log still make a file that can be imported."""
NO_ROOM = (
    f"no more reasons are kept: a match has room for {MOST_BYTES // 10**6} MB,"
    f" and a bot for {REASONS_BYTES_EACH // 10**6} MB while the server has any"
)
_MOST_UNSAVED = 20_000  # moves, in an outage

_LAPSES = {
    "timeout": "It did not answer in time, so the server played this move.",
    "illegal": "Its answer was not a legal move, so the server played this one.",
    "disconnect": "It was disconnected, so the server played this move.",
}


class Notebook:
    def __init__(self, clerk: Clerk) -> None:
        self._clerk = clerk
        self._unsaved: dict[tuple[str, int, int], Row] = {}
        self._used: dict[tuple[str, str], int] = {}
        self._saving = Semaphore()
        self.has_room: Callable[[], bool] = lambda: True

    def keep(self, match_id: str, bot: str, said: Said) -> bool:
        """False once this bot has used up its room, in this match or in all, or the server has none."""
        row, writer = _row(match_id, bot, said), (match_id, bot)
        if not self.has_room():
            return False
        if writer not in self._used:
            with contextlib.suppress(DatabaseDownError):  # the bot plays on
                left_in_all = REASONS_BYTES_EACH - self._clerk.read(sizes.said_by, bot)
                self._used[writer] = max(
                    self._clerk.read(bot_reasons.size, *writer), MOST_BYTES - left_in_all
                )
        self._used[writer] = used = self._used.get(writer, 0) + row.size
        if used <= MOST_BYTES and len(self._unsaved) < _MOST_UNSAVED:
            self._unsaved[row[:3]] = row
        return used <= MOST_BYTES

    def keep_imported(self, match_id: str, everything: Iterable[Said]) -> None:
        if rows := [_row(match_id, None, said) for said in everything]:
            self._clerk.write(bot_reasons.put, rows)

    def close_match(self, match_id: str, bot: str) -> None:
        self._used.pop((match_id, bot), None)

    def save(self) -> None:
        with self._saving:
            if rows := list(self._unsaved.values()):
                self._clerk.write(bot_reasons.put, rows)
            for row in rows:
                del self._unsaved[row[:3]]

    def look_up(self, match_id: str, board: int, step: int) -> Reasons | None:
        row = self._unsaved.get((match_id, board, step))
        stored = row.reasons if row else self._clerk.read(bot_reasons.get, match_id, board, step)
        return None if stored is None else Reasons.model_validate(stored)

    def everything(self, match_id: str) -> list[Said]:
        self.save()
        return self._clerk.read(bot_reasons.of_match, match_id)


def _row(match_id: str, bot: str | None, said: Said) -> Row:
    size = len(json.dumps(said, separators=(",", ":")))
    return Row(match_id, said.board, said.step, bot, size, said.reasons)


def describe_move(question: Question, action: int, reasons: Reasons | None, lapse: str | None) -> Json:
    """A bot's move in the protocol's shape. The reasons in an imported file may fit no move at all."""
    if reasons is None or reasons.action != action or lapse:
        reasons = Reasons(action=action, note=_LAPSES.get(str(lapse), ""))
    legal = question.game.legal_actions(question.state, question.player)
    candidates = [
        Candidate(
            each.action,
            each.value,
            each.visits,
            each.probability,
            [Term(name, value) for name, value in each.terms.items()],
        )
        for each in reasons.candidates
        if each.action in legal
    ]
    if candidates:
        decision = Decision(action, candidates, reasons.unit, reasons.note or "The bot sent these values.")
    else:
        note = reasons.note or "The bot named one move, and sent no candidates."
        decision = Decision(action, [Candidate(action, 0.0)], "no value given", note)
    return describe(question, decision) | {"lapse": lapse}
