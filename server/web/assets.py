"""The bundle: which of its files a page needs, and serving them. Also the compression of other answers."""

import functools
import gzip
import json
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, request, send_from_directory

from ...engine.game import Json

_DIST = Path(__file__).parents[2] / "static" / "dist"
_MANIFEST = _DIST / "manifest.json"
_SUFFIXES = {"br": ".br", "gzip": ".gz"}
_TYPES = {"js": "text/javascript", "css": "text/css"}
_DAY_SECONDS = 24 * 3600
# A smaller answer fits one packet, and a larger one would hold up the event loop.
_WORTH_COMPRESSING = range(1400, 400_000)

assets = Blueprint("assets", __name__)


class PageFiles(NamedTuple):
    curtain: str
    """The few styles that the first paint needs."""
    styles: str
    script: str
    chunks: list[str]
    """What the script will import, so that the browser need not find them out one after another."""


@assets.app_template_global()
def files_for(boot: Json) -> PageFiles:
    manifest = _read_manifest(_MANIFEST.stat().st_mtime_ns)
    script, *chunks = manifest["scripts"]
    chunks += manifest["pages"].get(boot["page"], [])
    chunks += manifest["labs"].get(boot.get("lab"), [])
    for game in [boot["game"]["name"]] if boot["game"] else boot.get("boards", []):
        chunks += manifest["games"][game]
    return PageFiles(manifest["curtain"], manifest["styles"], script, list(dict.fromkeys(chunks)))


@functools.lru_cache(maxsize=1)
def _read_manifest(_built_at: int) -> Json:
    """Read again after a rebuild."""
    manifest: Json = json.loads(_MANIFEST.read_bytes())
    return manifest


@assets.get("/static/dist/<name>.<any(js, css):kind>")
def bundled(name: str, kind: str) -> Response:
    """A file's name holds a hash of its content, so a browser may keep it for good."""
    encoding = request.accept_encodings.best_match(_SUFFIXES)
    file = f"{name}.{kind}"
    stored = file + _SUFFIXES.get(encoding or "", "")
    response = send_from_directory(
        _DIST, stored, mimetype=_TYPES[kind], download_name=file, max_age=365 * _DAY_SECONDS
    )
    response.cache_control.immutable = True
    response.vary.add("Accept-Encoding")
    if encoding:
        response.content_encoding = encoding
    return response


@assets.get("/static/favicon.svg")
def logo() -> Response:
    return send_from_directory(_DIST.parent, "favicon.svg", max_age=_DAY_SECONDS)


@assets.after_app_request
def _compress(response: Response) -> Response:
    is_text = response.mimetype in ("text/html", "application/json")
    is_plain = response.is_sequence and not response.content_encoding
    if is_text and is_plain and (response.content_length or 0) in _WORTH_COMPRESSING:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data(), 3))
            response.content_encoding = "gzip"
    return response
