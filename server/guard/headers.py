"""What every answer tells the browser to forbid."""

from flask import Response, request

_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
_ALWAYS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
_FRAMED = {"Content-Security-Policy": _POLICY}
_UNFRAMED = {"Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'", "X-Frame-Options": "DENY"}
_HALF_A_YEAR = 183 * 86_400


def add_headers(response: Response) -> Response:
    response.headers.update(_ALWAYS | (_FRAMED if request.blueprint == "embeds" else _UNFRAMED))
    response.headers.setdefault("Cache-Control", "no-store")
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = f"max-age={_HALF_A_YEAR}"
    return response
