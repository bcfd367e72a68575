"""The health check, and Prometheus metrics behind a token. Neither asks the database."""

import hmac
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from flask import Blueprint, Response, request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily

from ...engine.game import Json
from .. import metrics
from ..arcade import Arcade, arcade
from ..errors import ForbiddenError, NotFoundError
from ..settings import MEGABYTE

_NEARLY_FULL = 100 * MEGABYTE
_REFUSALS = {400: "bad input", 403: "forbidden", 413: "too large", 429: "rate", 503: "unavailable"}

health = Blueprint("health", __name__)


@health.get("/healthz")
def check() -> tuple[Json, int]:
    """Trouble leaves it at 200, since play goes on. A monitor that should ring asks with `?strict`."""
    games, problems = arcade().readiness.games, _problems(arcade())
    is_ready = any(preparation.ready for preparation in games.values())
    answer = {
        "status": "degraded" if problems else "ok" if is_ready else "starting",
        "problems": problems,
        "unsaved": arcade().hall.condition().unsaved,
        "games": {name: asdict(preparation) for name, preparation in games.items()},
    }
    return answer, 200 if is_ready and not (problems and "strict" in request.args) else 503


def _problems(running: Arcade) -> list[str]:
    condition, free = running.hall.condition(), _free_bytes(running)
    found = [
        condition.reading and f"the database cannot be read: {condition.reading}",
        condition.writing and f"the database cannot be written: {condition.writing}",
        condition.unsaved and "some matches are waiting to be saved",
        not condition.holds_lease and "this instance has lost its lease, so its matches are paused",
        free < _NEARLY_FULL and f"the data folder's disk is {'full' if free < MEGABYTE else 'nearly full'}",
    ]
    return [problem for problem in found if isinstance(problem, str) and problem]


def _free_bytes(running: Arcade) -> int:
    try:
        return shutil.disk_usage(running.settings.data_dir).free
    except OSError:
        return 0


@health.get("/metrics")
def scrape() -> Response:
    """An address would prove nothing: behind a proxy, every client comes from loopback."""
    if (token := arcade().settings.metrics_token) is None:
        raise NotFoundError("this server has no metrics until its host sets QCADE_METRICS_TOKEN")
    given = request.headers.get("Authorization", "").encode(errors="replace")
    if not hmac.compare_digest(given, f"Bearer {token.get_secret_value()}".encode()):
        raise ForbiddenError("send the metrics token as `Authorization: Bearer TOKEN`")
    present = CollectorRegistry()
    present.register(_Gauges(arcade()))
    text = generate_latest(metrics.REGISTRY) + generate_latest(present)
    return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)


@health.after_app_request
def _count(response: Response) -> Response:
    metrics.RESPONSES.labels(response.status_code).inc()
    if response.status_code in _REFUSALS and request.path != "/healthz":
        metrics.refused(_REFUSALS[response.status_code])
    return response


class _Gauges:
    """Read off the server when it is asked, so they cost play nothing."""

    def __init__(self, running: Arcade) -> None:
        self._running = running

    def collect(self) -> Iterator[GaugeMetricFamily]:
        running = self._running
        condition, games = running.hall.condition(), running.readiness.games
        tables = Counter((table.match.game.name, table.phase) for table in running.hall.tables)
        playing = {game: tables[game, "playing"] for game in running.readiness.arcade_games}
        runs = Counter[str](job.record.state for job in running.school.jobs.values())
        yield _by("game", "matches_playing", "Matches in play", playing)
        yield _by("game", "game_ready", "Whether it can be played", {n: p.ready for n, p in games.items()})
        yield _by(
            "state", "training_runs", "Visitors' runs", {s: runs[s] for s in ("queued", "running", "paused")}
        )
        for name, meaning, value in [
            ("matches_open", "Matches in memory, in play or not", tables.total()),
            ("sockets", "Open sockets", len(running.transport.socketio.server.eio.sockets)),
            ("queue_waiting", "Visitors in the queue to start a match", len(running.hall.door.waiting)),
            ("strain", "How busy the event loop is, from 0 to 1", running.hall.gauge.strain),
            ("matches_unsaved", "Matches that a failed save has left waiting", condition.unsaved),
            ("database_readable", "Whether the database can be read", not condition.reading),
            ("database_writable", "Whether the database can be written", not condition.writing),
            ("lease_held", "Whether this instance may run its matches", condition.holds_lease),
            ("disk_free_bytes", "Room on the data folder's disk", _free_bytes(running)),
        ]:
            yield GaugeMetricFamily(f"qcade_{name}", meaning, value)


def _by(label: str, name: str, meaning: str, values: dict[str, int]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"qcade_{name}", meaning, labels=[label])
    for word, value in values.items():
        family.add_metric([word], value)
    return family
