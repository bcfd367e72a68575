"""Addresses that are read away from this browser: in full, and as QR codes."""

import functools

import segno
from flask import request

from ..arcade import arcade
from ..booth.address import is_loopback


def full_url(path: str) -> str:
    """Under the public address, or else this request's own. A booth's own machine gets the phones'."""
    origin, booth = request.host_url.rstrip("/"), arcade().booth
    if booth and booth.urls and is_loopback(request.remote_addr or ""):
        origin = booth.urls[0]
    return (arcade().settings.public_url or origin) + path


@functools.lru_cache(maxsize=64)
def qr_picture(url: str) -> str:
    """An image's `src`. It is dark on white with its margin in either theme, as cameras need."""
    return segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)
