"""From the host's settings to a single server or one of several."""

import importlib.util
import socket
from urllib.parse import urlsplit

from ...engine.errors import InputError
from ..booth.address import http_url
from ..live.company import Company
from ..settings import Settings


def join(settings: Settings) -> Company:
    if settings.redis_url is None:
        return Company()
    from .leases import Leases

    redis_url = settings.redis_url.get_secret_value()
    return Leases(redis_url, own_url(settings, redis_url), settings.secret_key(), settings.lease_seconds)


def check(settings: Settings) -> None:
    """Refuses settings that cannot work together. No message repeats a URL, which may hold a password."""
    is_postgresql = bool(settings.database and settings.database_url.startswith("postgres"))
    if settings.redis_url:
        if not settings.redis_url.get_secret_value().startswith(("redis://", "rediss://", "unix://")):
            raise InputError("QCADE_REDIS_URL must start with redis://, rediss:// or unix://")
        if not is_postgresql:
            raise InputError(
                "several instances need PostgreSQL; set QCADE_DATABASE_URL, or unset QCADE_REDIS_URL"
            )
        if settings.booth:
            raise InputError("a booth is a single server; unset QCADE_REDIS_URL")
        if not (settings.instance_url or "http://").startswith("http://"):
            raise InputError("QCADE_INSTANCE_URL is the instance's own port, so it starts with http://")
    for package, is_needed in ("psycopg", is_postgresql), ("redis", settings.redis_url):
        if is_needed and importlib.util.find_spec(package) is None:
            raise InputError(f"{package} is not installed; run `pip install 'qcade[cluster]'`")


def own_url(settings: Settings, redis_url: str) -> str:
    """Where the others reach this instance. If it listens everywhere, that is its address towards Redis."""
    if settings.instance_url or settings.host not in ("0.0.0.0", "::"):
        return settings.instance_url or http_url(settings.host, settings.port)
    family = socket.AF_INET6 if settings.host == "::" else socket.AF_INET
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((urlsplit(redis_url).hostname or "localhost", 1))  # this sends nothing
            return http_url(probe.getsockname()[0], settings.port)
    except OSError:
        raise InputError("cannot tell this instance's address; set QCADE_INSTANCE_URL") from None
