"""Who is asking. A cookie is free to discard and an address may be a lecture hall, so both count."""

import functools
from contextvars import ContextVar
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

_SITE_PREFIX = 56  # what one home or office is commonly given


class Caller(NamedTuple):
    address: str
    visitor: str = ""
    """Empty without a cookie."""


NOBODY = Caller("")
"""The server itself, which no limit applies to."""
CALLER: ContextVar[Caller] = ContextVar("caller", default=NOBODY)
"""Whom this greenlet is serving."""


@functools.lru_cache(maxsize=4096)
def read_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


@functools.lru_cache(maxsize=4096)
def site_of(text: str) -> str:
    """The address as limits count it. Whoever has one IPv6 address has all of its neighbours too."""
    address = read_address(text)
    if isinstance(address, IPv6Address):
        return str(ip_network((address, _SITE_PREFIX), strict=False))
    return str(address or "unknown")
