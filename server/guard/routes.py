"""Which limits each HTTP route is under. A route that is not named here gets the general ones."""

from contextlib import ExitStack

from flask import Flask, Response, g, request
from werkzeug.exceptions import NotFound

from ...engine.errors import InputError
from ..arcade import visitor
from ..errors import UnavailableError
from ..live.hall import Hall
from ..matches.export import MAX_FILE_BYTES
from ..settings import Settings
from . import limits
from .bodies import expected_bytes, read_body
from .callers import CALLER, Caller
from .limits import Limit
from .meter import Meter
from .origins import Origins
from .room import Room

IMPORT = "api.import_file"
RATES: dict[Limit, tuple[str, ...]] = {
    limits.NEW_MATCHES: (
        "api.create_match",
        "bots.start_match",
        "challenges.start_try",
        "classes.start_try",
        "invites.accept",
        "booth.ready",
        IMPORT,
    ),
    limits.NEW_RUNS: ("training.start",),
    limits.NEW_RECORDS: ("me.choose_name", "bots.create", "bots.rename", "classes.create", "invites.create"),
    limits.DOWNLOADS: ("pages.export", "personal.export", "classes.results_file", "training.download"),
    # These are posted only because a question does not fit in an address. They wait their turn for a thread.
    limits.REQUESTS: (
        "api.position",
        "api.maze",
        "api.decision",
        "api.branches",
        "lab.ask",
        "designer.rating",
        "review.retry",
        "review.ask_coach",
    ),
}
_RATE_OF = {endpoint: limit for limit, endpoints in RATES.items() for endpoint in endpoints}
_HOSTS_OWN = "/healthz", "/metrics"
_READING = "GET", "HEAD", "OPTIONS"


class Routes:
    def __init__(self, settings: Settings, origins: Origins, meter: Meter, room: Room, hall: Hall) -> None:
        self._patience, self._origins, self._meter = settings.patience_seconds, origins, meter
        self._room, self._hall = room, hall
        self._starters: dict[str, str] = {}
        """The address from which each visitor who has a match, or waits for one, last asked."""
        self._uploading = 0

    def mount(self, app: Flask) -> None:
        app.before_request_funcs[None].insert(0, self._admit)  # before a newcomer is given an id
        app.after_request(self._refund)
        app.teardown_request(self._release)

    def _admit(self) -> None:
        caller, is_reading = CALLER.get()._replace(visitor=visitor()), request.method in _READING
        CALLER.set(caller)
        if is_reading and request.path in _HOSTS_OWN:
            return
        if not is_reading:
            self._origins.require_own_page(request.environ)
        self._meter.spend(limits.REQUESTS, caller)
        _check_address()
        if request.endpoint is None:
            return
        g.held = ExitStack()
        g.held.enter_context(self._meter.holding(limits.OPEN_REQUESTS, caller))
        rate = _RATE_OF.get(request.endpoint, limits.REQUESTS if is_reading else limits.CHANGES)
        if rate is not limits.REQUESTS:
            self._meter.spend(rate, caller)
            g.spent = rate
        if request.endpoint == IMPORT:
            self._take_upload(caller)
        elif not is_reading:
            expected_bytes(limits.MOST_REQUEST_BYTES)
            read_body(limits.MOST_REQUEST_BYTES, self._patience)
        if rate is limits.NEW_MATCHES:
            self._hold_a_match(caller)

    def _take_upload(self, caller: Caller) -> None:
        expected = expected_bytes(MAX_FILE_BYTES)
        g.held.enter_context(self._meter.holding(limits.OPEN_UPLOADS, caller, expected))
        if self._uploading + expected > limits.ALL_UPLOAD_BYTES:
            raise UnavailableError("many files are being imported; try again in a moment")
        self._count_upload(expected)
        g.held.callback(self._count_upload, -expected)
        self._room.require_for_import(caller.visitor, expected)
        self._meter.spend(limits.UPLOADS, caller, expected)
        self._meter.refund(limits.UPLOADS, caller, expected - read_body(MAX_FILE_BYTES, self._patience))

    def _count_upload(self, size: int) -> None:
        self._uploading += size

    def _hold_a_match(self, caller: Caller) -> None:
        self._room.require_for_match()
        owners = [table.owner for table in self._hall.tables if not (table.is_idle or table.match.result)]
        theirs = owners.count(caller.visitor)
        owners += self._hall.door.waiting.keys() - {caller.visitor}  # or one address could fill the queue
        neighbours = sum(self._starters.get(owner) == caller.address for owner in owners)
        self._meter.check(limits.OPEN_MATCHES, caller, theirs, neighbours)
        g.held.enter_context(self._meter.holding(limits.OPEN_MATCHES, caller))

    def _note_starter(self, owner: str) -> None:
        present = {table.owner for table in self._hall.tables} | self._hall.door.waiting.keys()
        if len(self._starters) > 2 * len(present):
            self._starters = {each: self._starters[each] for each in present & self._starters.keys()}
        self._starters[owner] = CALLER.get().address

    def _refund(self, response: Response) -> Response:
        """A refused request has made nothing, and somebody who waits in the queue asks many times."""
        if "spent" in g and response.status_code >= 400:
            self._meter.refund(g.spent, CALLER.get())
        if g.get("spent") is limits.NEW_MATCHES:
            self._note_starter(visitor())
        return response

    def _release(self, _error: BaseException | None) -> None:
        if "held" in g:
            g.pop("held").close()


def _check_address() -> None:
    """No link of ours holds a control character, and none may reach a log or the database."""
    if not request.path.isprintable():
        raise NotFound("there is nothing at this link")
    if b"%00" in request.query_string or not request.query_string.isascii():
        raise InputError("this link's settings hold a character that they cannot")
