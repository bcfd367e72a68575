"""Reading a request's body: only so much, and only for so long."""

import io

import gevent
from flask import request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, RequestTimeout, UnsupportedMediaType

_PIECE_BYTES = 8192
_SLOWEST_BYTES_A_SECOND = 20_000


def expected_bytes(most: int) -> int:
    """Refuses what the headers alone rule out. A body sent in chunks may be of any size up to the most."""
    if not request.is_json:  # which another site's form cannot claim to be
        raise UnsupportedMediaType("send JSON, as application/json")
    if request.headers.get("Content-Encoding", "identity").lower() != "identity":
        raise UnsupportedMediaType("send the request uncompressed")
    if (request.content_length or 0) > most:
        raise _too_large(most)
    return most if "Transfer-Encoding" in request.headers else request.content_length or 0


def read_body(most: int, patience: float) -> int:
    """Leaves it where Flask will find it, and returns its size. A client earns time by sending."""
    body, stream = io.BytesIO(), request.environ["wsgi.input"]
    clock = gevent.get_hub().loop.now
    began = clock()
    while True:
        left = began + patience + body.tell() / _SLOWEST_BYTES_A_SECOND - clock()
        try:
            with gevent.Timeout(max(left, 0.001), TimeoutError):
                piece = stream.read(_PIECE_BYTES)
        except TimeoutError:
            raise RequestTimeout("the request came too slowly") from None
        except Exception:  # noqa: BLE001 - gunicorn has many names for a body that is cut short or ill formed
            raise BadRequest("the request's body is damaged") from None
        if body.write(piece) and body.tell() > most:
            raise _too_large(most)
        if len(piece) < _PIECE_BYTES:
            break
        gevent.sleep(0)
    size = body.tell()
    body.seek(0)
    request.environ["wsgi.input"], request.max_content_length = body, most + 1
    return size


def _too_large(most: int) -> RequestEntityTooLarge:
    size = f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} KB"
    return RequestEntityTooLarge(f"this request may be {size} at most")
