"""What the server counts as it goes. A label's values are words of ours, never a visitor's."""

import logging

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, disable_created_metrics

REGISTRY = CollectorRegistry()
_BUCKETS = 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5

disable_created_metrics()  # type: ignore[no-untyped-call]
ProcessCollector(registry=REGISTRY)


def _seconds(name: str, meaning: str) -> Histogram:
    return Histogram(f"qcade_{name}_seconds", meaning, buckets=_BUCKETS, registry=REGISTRY)


TICK_LATENESS = _seconds("tick_lateness", "How long after it was due each round of the scheduler began")
INPUT_SECONDS = _seconds("input", "From taking up a player's input to its answer")
RESPONSES = Counter("qcade_responses", "HTTP answers", ["status"], registry=REGISTRY)
_FAILURES = Counter("qcade_failures", "Errors in the log, with those that it left out", registry=REGISTRY)
_REFUSALS = Counter("qcade_refusals", "Requests and messages turned away", ["reason"], registry=REGISTRY)


class FailureCount(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _FAILURES.inc()


def refused(reason: str) -> None:
    _REFUSALS.labels(reason).inc()
