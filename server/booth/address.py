"""Where phones can reach this machine. It reads the machine's own interfaces, and sends nothing."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from typing import NamedTuple

import psutil

from ..settings import Settings

_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|vmnet|vbox|cni|flannel|lx[cd]|podman|u?tun|tap|tailscale|wg|zt|ipsec",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"wl|wi-?fi|ap\d|en0$", re.IGNORECASE)
_AT_HOME = ipaddress.ip_network("192.168.0.0/16")


class Interface(NamedTuple):
    name: str
    address: str
    is_up: bool = True


def booth_urls(settings: Settings) -> list[str]:
    """The likeliest first, and none if no phone could connect."""
    if settings.public_url:
        return [settings.public_url]
    return [http_url(address, settings.port) for address in reachable(settings.host, _interfaces())]


def http_url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def reachable(host: str, interfaces: Iterable[Interface]) -> list[str]:
    """The addresses by which others on the network reach a server that listens on `host`."""
    if host not in ("0.0.0.0", "::"):
        return [] if is_loopback(host) else [host]
    ranked = []
    for name, text, is_up in interfaces:
        address = ipaddress.ip_address(text)
        is_served = (address.version == 6) == (host == "::")
        is_shut_in = address.is_loopback or address.is_link_local or _VIRTUAL.match(name)
        if is_up and is_served and not is_shut_in:
            rank = not _WIRELESS.match(name), address not in _AT_HOME, not address.is_private
            ranked.append((rank, text))
    return [text for _, text in sorted(ranked)]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def why_unreachable(settings: Settings) -> str:
    if is_loopback(settings.host):
        return (
            f"Phones cannot reach this booth, since it listens only on {settings.host}. "
            "Start it without --host, or set QCADE_PUBLIC_URL to an address that leads to it."
        )
    return (
        "Phones cannot reach this booth, since this machine is on no network. Join a Wi-Fi network or start "
        "a hotspot, and the code appears by itself. Or set QCADE_PUBLIC_URL."
    )


def _interfaces() -> list[Interface]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return [
        Interface(name, entry.address, name in up)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family in (socket.AF_INET, socket.AF_INET6)
    ]
