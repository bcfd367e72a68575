"""Who follows which runs, and what they are sent: each run's news, and its exhibition."""

import logging
import time
from collections import defaultdict
from dataclasses import dataclass, field

import gevent

from ...agents.agent import Agent
from ...agents.roster import check_visitors_agent
from ...engine.game import Game, Json
from ...engine.registry import make_visitors_game
from ..live.exhibition import Exhibition
from ..live.hall import repeat
from ..live.threads import Threads
from ..readiness import Readiness
from ..web.transport import Transport
from .job import tag
from .offers import find_offer
from .record import Record
from .school import School

_NEWS_SECONDS = 0.2
_LOOK_SECONDS = 0.02
_CLIP_SECONDS = 0.5
_MOST_EXHIBITIONS = 24  # each holds its checkpoint's weights
_REST = 4  # times as long as a clip took to make, so that exhibitions leave the interpreter to matches

_log = logging.getLogger(__name__)


@dataclass
class _Follower:
    visitor: str
    runs: list[str]


class _Stage:
    """The board beside the curve, played by whichever checkpoint is the latest."""

    def __init__(self, game: Game, pace: float) -> None:
        self._exhibition = Exhibition(game, pace, _CLIP_SECONDS)
        self.clip_seconds = self._exhibition.clip_ms / 1000
        self.due = 0.0
        self._agent: Agent | None = None
        self._agent_spec = ""

    def next_clip(self, agent_spec: str) -> Json:
        """This loads weights and thinks, so call it on a thread."""
        if self._agent is None or agent_spec != self._agent_spec:
            # Not a shared agent: each checkpoint would push one that matches use out of that cache.
            agent_type, options = check_visitors_agent(self._exhibition.game, agent_spec)
            self._agent, self._agent_spec = agent_type(self._exhibition.game, options), agent_spec
        return self._exhibition.next_clip(self._agent)


@dataclass
class _Channel:
    """One followed run."""

    record: Record
    points: list[Json]
    sent_points: int
    sent: tuple[object, ...] = ()
    behind: set[str] = field(default_factory=set)
    exhibition: _Stage | None = None
    can_exhibit: bool = True


class Gallery:
    def __init__(self, school: School, transport: Transport, readiness: Readiness) -> None:
        self._school, self._transport, self._games = school, transport, readiness.games
        self._followers: dict[str, _Follower] = {}
        self._channels: dict[str, _Channel] = {}
        self._watchers: dict[str, set[str]] = {}
        self._players = Threads(1)
        self._loops = [
            gevent.spawn(repeat, self._send_news, _NEWS_SECONDS),
            gevent.spawn(repeat, self._send_clips, _LOOK_SECONDS),
        ]

    @property
    def followers(self) -> list[str]:
        return list(self._followers)

    def follow(self, connection: str, visitor: str, run_ids: list[str]) -> list[Json]:
        records = list(filter(None, map(self._school.shelf.records.get, dict.fromkeys(run_ids))))
        channels = [self._channels.get(record.id) or self._new_channel(record) for record in records]
        # Reading points may have yielded, but from here on nothing does.
        channels = [self._channels.setdefault(channel.record.id, channel) for channel in channels]
        self._followers[connection] = _Follower(visitor, [record.id for record in records])
        return [
            {"run": self.describe(channel.record, visitor), "points": channel.points[: channel.sent_points]}
            for channel in channels
        ]

    def describe(self, record: Record, visitor: str) -> Json:
        theirs = {"member": visitor in self._school.members(record), "you": tag(record.id, visitor)}
        return self._school.describe(record) | theirs

    def close(self) -> None:
        gevent.killall(self._loops)

    def _new_channel(self, record: Record) -> _Channel:
        points = self._school.points(record)
        return _Channel(record, points, len(points))

    def _send_news(self) -> None:
        audiences = self._take_attendance()
        for run_id, channel in list(self._channels.items()):
            if run_id not in audiences:
                del self._channels[run_id]
                continue
            signature = self._signature(channel)
            recipients = (
                audiences[run_id] if signature != channel.sent else channel.behind & audiences[run_id]
            )
            if recipients:
                first, channel.sent_points, channel.sent = channel.sent_points, len(channel.points), signature
                news = {
                    "run": self._school.describe(channel.record),
                    "first": first,
                    "points": channel.points[first:],
                }
                channel.behind = self._transport.send("run", news, recipients)

    def _take_attendance(self) -> dict[str, set[str]]:
        """The connections that follow each run. Following a run is what keeps a member in it."""
        audiences, self._watchers = defaultdict(set), defaultdict(set)
        for connection, follower in list(self._followers.items()):
            if not self._transport.is_connected(connection):
                del self._followers[connection]
                continue
            for run_id in follower.runs[:1]:
                self._watchers[run_id].add(connection)
            for run_id in follower.runs:
                audiences[run_id].add(connection)
                if (job := self._school.jobs.get(run_id)) and follower.visitor in job.members:
                    job.admit(follower.visitor)
        return audiences

    def _signature(self, channel: _Channel) -> tuple[object, ...]:
        """Changes whenever there is news."""
        record = channel.record
        counts = len(channel.points), len(record.changes), len(self._school.members(record))
        fates = [(checkpoint.kept, checkpoint.expired) for checkpoint in record.checkpoints]
        return record.state, record.settings, self._school.queue.get(record.id), counts, fates

    def _send_clips(self) -> None:
        watched = [c for run_id, c in self._channels.items() if run_id in self._watchers and c.can_exhibit]
        watched.sort(key=lambda channel: (channel.record.has_ended, -channel.record.created))
        shown = [channel for channel in watched if self._can_play(channel.record)][:_MOST_EXHIBITIONS]
        for channel in watched:
            if not any(channel is other for other in shown):
                channel.exhibition = None
        for channel in shown:
            try:
                self._send_clip(channel)
            except Exception:  # noqa: BLE001 - it ends this exhibition and no other
                _log.exception("The exhibition of run %s failed", channel.record.id)
                channel.can_exhibit = False

    def _can_play(self, record: Record) -> bool:
        """A stored run's game may still be compiling, or no longer be served."""
        preparation = self._games.get(record.names[0])
        return bool(record.checkpoints and preparation and preparation.ready)

    def _send_clip(self, channel: _Channel) -> None:
        record, started = channel.record, time.monotonic()
        if channel.exhibition is None:
            pace = find_offer(record.game, record.learner).showcase.pace
            channel.exhibition = _Stage(make_visitors_game(record.game), pace)
        exhibition = channel.exhibition
        latest = next((c for c in reversed(record.checkpoints) if not c.expired), None)
        if latest is None or started < exhibition.due:
            return
        exhibition.due = max(exhibition.due, started - _LOOK_SECONDS * 2) + exhibition.clip_seconds
        clip = self._players.run(exhibition.next_clip, record.agent(latest))
        watchers = self._watchers.get(record.id, ())
        self._transport.send("exhibition", {"run": record.id, "checkpoint": latest.number, **clip}, watchers)
        gevent.sleep(min(_REST * (time.monotonic() - started), exhibition.clip_seconds / 2))
