"""Where a request really comes from: which address, whether over TLS, and which site's page."""

import logging
import re
from wsgiref.types import WSGIEnvironment

from ..errors import ForbiddenError
from ..settings import Settings
from .callers import read_address

_PORT = re.compile(r"(?<=\]):\d+$|(?<=\.\d):\d+$|(?<=\.\d\d):\d+$|(?<=\.\d{3}):\d+$")

_log = logging.getLogger(__name__)


def is_proxy(settings: Settings, text: str) -> bool:
    address = read_address(text)
    return address is not None and any(address in network for network in settings.trusted_proxies)


class Origins:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._has_warned = False

    def resolve(self, environ: WSGIEnvironment) -> None:
        """Rewrite the address and the scheme, by what the host has said to trust."""
        peer = environ.get("REMOTE_ADDR", "")
        if is_proxy(self._settings, peer):
            environ["REMOTE_ADDR"] = self._client_behind(peer, environ.get("HTTP_X_FORWARDED_FOR", ""))
            if environ.get("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip() == "https":
                environ["wsgi.url_scheme"] = "https"
        elif "HTTP_X_FORWARDED_FOR" in environ:
            self._warn_of(peer)
        if self._settings.public_url == f"https://{environ.get('HTTP_HOST')}":
            environ["wsgi.url_scheme"] = "https"

    def require_own_page(self, environ: WSGIEnvironment) -> None:
        """A browser says whose page is asking. A program says nothing, and rides on nobody's cookie."""
        origin, site = environ.get("HTTP_ORIGIN"), environ.get("HTTP_SEC_FETCH_SITE")
        host = environ.get("HTTP_HOST", "")
        # Behind a proxy that we have not been told of, a page is on https while its requests seem not to be.
        ours = {f"https://{host}", f"{environ['wsgi.url_scheme']}://{host}", self._settings.public_url, None}
        is_ours = site == "same-origin" if site else origin in ours
        if not is_ours:
            raise ForbiddenError("only this arcade's own pages may do that")

    def _client_behind(self, peer: str, forwarded: str) -> str:
        """Each proxy appends whom it heard from. What precedes a stranger is that stranger's claim."""
        for hop in reversed(forwarded.split(",")):
            address = read_address(_PORT.sub("", hop.strip()).strip("[]")[:64])
            if address is None:
                break
            peer = str(address)
            if not is_proxy(self._settings, peer):
                break
        return peer

    def _warn_of(self, peer: str) -> None:
        address = read_address(peer)
        if address and address.is_private and not self._has_warned:
            self._has_warned = True
            _log.warning(
                "Ignoring X-Forwarded-For. If %s is your proxy, list it in QCADE_TRUSTED_PROXIES; "
                "until then, all who come through it share one address's limits",
                address,
            )
