"""Addresses that are read away from this browser: in full, and as QR codes."""

import functools

import segno
from flask import request

from ..arcade import arcade


def full_url(path: str) -> str:
    """Under the host's public address if there is one, and otherwise the one that this request came to."""
    return (arcade().settings.public_url or request.host_url.rstrip("/")) + path


@functools.lru_cache(maxsize=64)
def qr_picture(url: str) -> str:
    """An image's `src`. It is dark on white with its margin in either theme, as cameras need."""
    return segno.make_qr(url, error="m").svg_data_uri(light="white", omitsize=True)
