"""The server's log: one line for each event, ours and the libraries' alike, with no secret and no traceback.

An error's own message can quote a query or a request, so a line gives only its type, its place and an id.
"""

import hashlib
import json
import logging
import re
import sys
import threading
import traceback
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from ..engine.errors import InputError
from .settings import Settings

_ROOT = Path(__file__).parents[1]
_OURS = tuple(f"{_ROOT / folder}/" for folder in ("server", "agents", "engine"))
_LONGEST_MESSAGE = 1000
_MOST_ALIKE_A_MINUTE = 10
_SECRETS = re.compile(
    r"""
      (?<=://)[^/\s]{1,500}(?=@)                                  # a user and password in an address
    | (?<=\S\?)\S+                                                # a query string
    | (?i:(?<=cookie)|(?<=authorization)|(?<=bearer))[:\s].*      # the rest of a header
    | (?<=qcade=)\S+ | [0-9a-f]{24,}                              # a cookie; a visitor's id, a token or a key
    """,
    re.VERBOSE,
)

_log = logging.getLogger("qcade")


def is_for_a_person(settings: Settings) -> bool:
    return settings.log_format == "text" or (settings.log_format == "auto" and sys.stderr.isatty())


def set_up(settings: Settings) -> None:
    """Take over everything that this process would write to stderr by way of logging or of a crash."""
    handler = logging.StreamHandler()
    handler.setFormatter(Lines(settings))
    handler.addFilter(Repeats())
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # the log's own disk may be full
    _log.setLevel(logging.INFO)
    for name in "engineio.server", "socketio.server":  # each adds a handler of its own unless it has a level
        logging.getLogger(name).setLevel(logging.ERROR)
        logging.getLogger(name).addFilter(_blame_the_client)
    sys.excepthook = lambda _kind, error, _trace: report(error, "A process crashed")
    threading.excepthook = lambda crash: report(crash.exc_value, "A thread crashed")
    sys.unraisablehook = lambda crash: report(crash.exc_value, "A clean-up failed")


def _blame_the_client(record: logging.LogRecord) -> bool:
    """Socket.IO calls a bad handshake an error, though nothing has failed here."""
    if not record.exc_info:
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True


def report(error: BaseException | None, what: str) -> None:
    _log.error(what, exc_info=error)


def apology(error: BaseException) -> str:
    """What a visitor is told. Its id finds the line in the log."""
    return f"something went wrong on the server (error {_describe(error)['id']})"


def _describe(error: BaseException) -> dict[str, str]:
    """The same fault always has the same id, so it is found even where the log left its repeats out."""
    places = [f"{f.f_code.co_filename}:{line}" for f, line in traceback.walk_tb(error.__traceback__)]
    ours = [place.removeprefix(f"{_ROOT}/") for place in places if place.startswith(_OURS)]
    place = ours[-1] if ours else "/".join(Path(places[-1]).parts[-2:]) if places else "unknown"
    facts = {"error": type(error).__name__, "place": place}
    facts["id"] = hashlib.sha256(repr(facts).encode()).hexdigest()[:8]
    cause = error.strerror if isinstance(error, OSError) else isinstance(error, InputError) and str(error)
    return facts | ({"cause": _scrubbed(cause)} if cause else {})


def _scrubbed(text: str) -> str:
    return _SECRETS.sub("[hidden]", text[:_LONGEST_MESSAGE])


class Lines(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._as_text, self._with_tracebacks = is_for_a_person(settings), settings.log_tracebacks

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage().partition("Traceback (most recent call last)")[0].strip()
        facts: dict[str, object] = {"message": _scrubbed(message)}
        if error := record.exc_info and record.exc_info[1]:
            facts |= _describe(error)
        if left_out := getattr(record, "left_out", 0):
            facts["left_out"] = left_out
        trace = "".join(traceback.format_exception(error)) if error and self._with_tracebacks else ""
        if self._as_text:
            return f"{_as_text(record, facts)}\n{trace}".rstrip()
        when = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        head = {"time": when, "level": record.levelname.lower(), "logger": record.name}
        return json.dumps(head | facts | ({"traceback": trace} if trace else {}))


def _as_text(record: logging.LogRecord, facts: dict[str, object]) -> str:
    """Escaped, so that a visitor's words can neither start a line nor steer a terminal."""
    level = [f"{record.levelname.capitalize()}:"] if record.levelno > logging.INFO else []
    words = [str(value) if key == "message" else f"{key}={value}" for key, value in facts.items()]
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in " ".join(level + words))


class Repeats(logging.Filter):
    """Keeps a fault that comes at every tick from filling the disk. Its next line counts those left out."""

    def __init__(self) -> None:
        super().__init__()
        self._minute = 0.0
        self._written: Counter[object] = Counter()
        self._left_out: Counter[object] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno <= logging.INFO:
            return True
        if record.created // 60 != self._minute:
            self._minute, self._written = record.created // 60, Counter()
        error = record.exc_info and record.exc_info[1]
        kind = record.pathname, record.lineno, error and _describe(error)["id"]
        self._written[kind] += 1
        if self._written[kind] > _MOST_ALIKE_A_MINUTE:
            self._left_out[kind] += 1
            return False
        record.left_out = self._left_out.pop(kind, 0)
        return True
