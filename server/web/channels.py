"""The live boards' API. It is the same for everybody, and needs no cookie."""

import gzip

from flask import Blueprint, Response, request

from ...engine.game import Json
from ..arcade import arcade
from ..errors import NotFoundError
from ..live.floor import now
from .catalogue import catalogue, listing

channels = Blueprint("channels", __name__, url_prefix="/api/channels")


@channels.get("/<game>")
def about(game: str) -> Json:
    """What a painter needs. A game that is still compiling is not hurried for the sake of its live board."""
    return listing(_served(game)) | {"tables": catalogue(game)["tables"]}


@channels.get("/<game>/clip")
def clip(game: str) -> Response:
    if not arcade().readiness.games[_served(game)].ready:
        return Response(status=204)
    found = arcade().channels[game].clip(now, request.args.get("after"))
    headers = {"Qcade-Starts-In": str(found.starts - now()), "Vary": "Accept-Encoding"}
    if not request.accept_encodings["gzip"]:
        return Response(gzip.decompress(found.gzipped), mimetype="application/json", headers=headers)
    headers["Content-Encoding"] = "gzip"
    return Response(found.gzipped, mimetype="application/json", headers=headers)


def _served(game: str) -> str:
    if game not in (games := arcade().channels):
        raise NotFoundError(f"there is no such game; choose from: {', '.join(games)}")
    return game
