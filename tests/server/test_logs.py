"""What the log's lines hold, and what they never do."""

import json
import logging
import sys

import pytest

from qcade.engine.registry import game_type
from qcade.server import logs
from qcade.server.settings import Settings


def entry(message, *values, error=None, created=0):
    failure = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord("qcade", logging.ERROR, __file__, 1, message, values, failure)
    record.created = created
    return record


def line(record, log_format="json", **settings):
    return logs.Lines(Settings(log_format=log_format, **settings)).format(record)


def failure():
    try:
        game_type(["my password"])
    except TypeError:
        error = sys.exception()
        error.args = ("my password",)
        return error


@pytest.mark.parametrize("log_format", ["json", "text"])
def test_an_error_is_one_line_with_its_type_its_place_and_the_visitors_id(log_format):
    error = failure()
    written = line(entry("It failed", error=error), log_format)
    assert "\n" not in written
    assert "password" not in written
    assert all(part in written for part in ("TypeError", "engine/registry.py:", logs.apology(error)[-9:-1]))
    assert "my password" in line(entry("It failed", error=error), log_format, log_tracebacks=True)


def test_a_visitors_words_stay_words():
    words = 'Ann"}\n{"level": "info", %s \x1b[2J\u2028\u202e'
    assert json.loads(line(entry("%s came", words)))["message"] == f"{words} came"
    assert all(line(entry("%s came", words), each).isprintable() for each in ("json", "text"))


@pytest.mark.parametrize(
    "message",
    [
        "Cannot reach postgresql://qcade:SECRET@db/qcade",
        "Cannot reach redis://:SECRET@cache",
        "Error handling request GET /booth/screen?key=SECRET",
        "Invalid HTTP Header: 'Cookie: theme=dark; other=SECRET'",
        "Invalid HTTP Header: 'AUTHORIZATION: Bearer SECRET'",
        "qcade=SECRET.a.b",
        "The token qcade_" + "5ec4e7" * 7,
        "Exception during worker exit:\nTraceback (most recent call last):\n SECRET",
    ],
)
def test_secrets_are_left_out(message):
    written = line(entry(message))
    assert message[:4] in written
    assert not any(secret in written for secret in ("SECRET", "5ec4e7", "Traceback"))


def test_a_fault_at_every_tick_is_counted_but_hides_no_other():
    repeats = logs.Repeats()
    assert sum(repeats.filter(entry("Again")) for _ in range(100)) == 10
    assert repeats.filter(entry("Again", error=failure()))
    assert repeats.filter(later := entry("Again", created=60))
    assert json.loads(line(later))["left_out"] == 90
