"""The daily challenge: for each game, one seed and one try from midnight to midnight, UTC."""

import contextlib
import itertools
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

import gevent
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from ...engine.game import Json
from ..errors import DatabaseDownError, NotFoundError
from ..live.hall import new_id
from ..live.threads import Threads
from ..store import challenges, tries
from ..store.challenges import Challenge
from .formats import FORMATS
from .mark import play_mark
from .ranking import ranks
from .steward import Steward

_DAY = timedelta(days=1)
_ROWS = 50
_EARLIER_DAYS = 7


def daily_id(game: str, day: date) -> str:
    return f"{day}-{game}"


def end_of(day: date) -> datetime:
    return datetime.combine(day + _DAY, time(), UTC)


def streak(days_played: list[date], today: date) -> int:
    """Days in a row, given the latest first. Today does not break it until today is over."""
    start = today if today in days_played[:1] else today - _DAY
    unbroken = (day == start - back * _DAY for back, day in enumerate(days_played))
    return sum(itertools.takewhile(bool, unbroken))


class Daily:
    def __init__(self, steward: Steward) -> None:
        self._steward, self._clerk = steward, steward.clerk
        self._marker = Threads(1)
        self._marking: set[str] = set()

    @property
    def today(self) -> date:
        return self._steward.now().date()

    def challenge(self, game: str, day: date) -> Challenge:
        """Today's seed is drawn when somebody first asks, so nobody can know tomorrow's."""
        if found := self._clerk.read(challenges.find, daily_id(game, day)):
            return found
        if day != self.today:
            raise NotFoundError(f"there is no daily challenge for {day}")
        setup = self._steward.hall.analysts.run(FORMATS[game].setup)
        with contextlib.suppress(IntegrityError):  # somebody else was first
            drawn = Challenge(daily_id(game, day), game, setup, 1, end_of(day), day)
            self._clerk.write(challenges.add, drawn)
        return self.challenge(game, day)

    def overview(self, games: Iterable[str], player: str) -> Json:
        return self._clerk.read(_overview, list(games), self.today, player)

    def table(self, game: str, day: date, player: str) -> Json:
        challenge = self.challenge(game, day)
        if challenge.mark is None and challenge.id not in self._marking:
            self._marking.add(challenge.id)
            gevent.spawn(self._set_mark, challenge)
        return self._clerk.read(_table, challenge, day, self._steward.now(), player)

    def _set_mark(self, challenge: Challenge) -> None:
        try:
            match = self._marker.run(play_mark, challenge)
            self._clerk.writer.run(self._clerk.store.create, match_id := new_id(), "", match)
            mark = {"name": match.setup.seats[0].name, "score": match.counted_score, "match": match_id}
            self._clerk.write(challenges.amend, challenge.id, mark=mark)
        except DatabaseDownError:  # the next to ask sets it
            pass
        finally:
            self._marking.discard(challenge.id)


def _own_try(connection: Connection, challenge_id: str, player: str) -> Json | None:
    own = tries.latest(connection, challenge_id, player)
    if own is None:
        return None
    rank = tries.rank(connection, challenge_id, own.score)
    return {"match": own.match_id, "score": own.score, "finished": own.finished, "rank": rank}


def _summaries(connection: Connection, ids: list[str], player: str) -> list[Json]:
    sizes = tries.counts(connection, ids)
    return [{"players": sizes.get(each, 0), "you": _own_try(connection, each, player)} for each in ids]


def _overview(connection: Connection, games: list[str], today: date, player: str) -> Json:
    summaries = _summaries(connection, [daily_id(game, today) for game in games], player)
    return {
        "day": today.isoformat(),
        "closes_at": end_of(today).isoformat(),
        "streak": streak(tries.days_played(connection, player), today),
        "games": [
            {"game": game, "summary": FORMATS[game].summary} | summary
            for game, summary in zip(games, summaries, strict=True)
        ],
    }


def _table(connection: Connection, challenge: Challenge, day: date, now: datetime, player: str) -> Json:
    is_open, leaders = now < challenge.closes_at, tries.leaders(connection, challenge.id, _ROWS)
    earlier = challenges.days_before(connection, challenge.game, day, _EARLIER_DAYS)
    own, *others = _summaries(connection, [each.id for each in (challenge, *earlier)], player)
    rows = [
        {
            "rank": rank,
            "name": row.name,
            "player": row.player if row.name else None,
            "you": row.player == player,
            "score": row.score,
            "playing": is_open and not row.finished,
            "match": row.match_id if row.player == player or not is_open else None,
        }
        for row, rank in zip(leaders, ranks(row.score for row in leaders), strict=True)
    ]
    return own | {
        "day": day.isoformat(),
        "open": is_open,
        "closes_at": challenge.closes_at.isoformat(),
        "summary": FORMATS[challenge.game].summary,
        "spec": challenge.setup.game,
        "seed": None if is_open else challenge.setup.seed,
        "mark": challenge.mark and challenge.mark | ({"match": None} if is_open else {}),
        "streak": streak(tries.days_played(connection, player), now.date()),
        "rows": rows,
        "earlier": [{"day": str(each.day)} | summary for each, summary in zip(earlier, others, strict=True)],
    }
