"""Settings that cannot make a cluster."""

import contextlib

import pytest

from qcade.engine.errors import InputError
from qcade.server.cluster import joining
from qcade.server.cluster.leases import Leases
from qcade.server.errors import ElsewhereError, UnavailableError
from qcade.server.settings import read_settings

from .services import Redis

DATABASE, REDIS = "postgresql://qcade:hunter2@127.0.0.1/qcade", "redis://:hunter2@127.0.0.1"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"REDIS_URL": REDIS}, "need PostgreSQL"),
        ({"DATABASE_URL": DATABASE, "REDIS_URL": "hunter2"}, "must start with redis"),
        ({"DATABASE_URL": DATABASE, "REDIS_URL": REDIS, "BOOTH": "true"}, "a booth is a single server"),
        ({"SECRET_KEY": "hunter2"}, "^QCADE_SECRET_KEY: .* 32"),
    ],
)
def test_settings_that_cannot_work_are_refused_without_their_secrets(monkeypatch, settings, words):
    for name, value in settings.items():
        monkeypatch.setenv(f"QCADE_{name}", value)
    with pytest.raises(InputError, match=words) as refusal:
        joining.check(read_settings())
    assert "hunter2" not in str(refusal.value)


def test_an_instance_with_another_secret_key_is_not_let_in(caplog):
    with Redis() as redis, contextlib.ExitStack() as instances:
        first, second, stranger = (
            instances.enter_context(contextlib.closing(Leases(redis.url("first"), url, secret, 300)))
            for url, secret in [("http://a", "ours"), ("http://b", "ours"), ("http://c", "theirs")]
        )
        first.claim("match", is_new=True)
        with pytest.raises(ElsewhereError) as referral:
            second.claim("match", is_new=True)
        assert referral.value.url == "http://a"
        with pytest.raises(UnavailableError):
            stranger.claim("another", is_new=True)
        assert "a different secret key" in caplog.text
