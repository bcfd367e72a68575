"""`qcade serve`."""

import contextlib
import logging
import os
import resource
import socket
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.errors import InputError

if TYPE_CHECKING:
    from ..settings import Settings

_BUNDLE = Path(__file__).parents[2] / "static" / "dist" / "manifest.json"
_OPEN_FILES = 16_384

_log = logging.getLogger(__name__)


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="The address to listen on.", show_default="127.0.0.1, or all with --booth"),
    ] = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port.", show_default="8000")] = None,
    booth: Annotated[
        bool, typer.Option("--booth", help="Run a big screen, and a line for phones on the local network.")
    ] = False,
) -> None:
    """Serve the arcade. Settings are QCADE_* variables; matches are kept in QCADE_DATA_DIR.

    Example: qcade serve --port 8080
    """
    from .. import logs
    from ..cluster import joining
    from ..host import presence
    from ..settings import read_settings

    settings = with_flags(read_settings(), host, port, booth)
    if not _BUNDLE.exists():
        raise InputError("the browser's code is not built; run `make setup` in the checkout")
    joining.check(settings)
    settings.secret_key()
    logs.set_up(settings)
    presence.move_in(settings.data_dir)
    _prepare_database(settings)
    listener = _listen(settings.host, settings.port)
    _greet(settings)
    _allow_many_sockets()
    options = {
        "bind": f"fd://{listener.fileno()}",
        "worker-class": "qcade.server.worker.Worker",
        "workers": 1,  # matches live in its memory
        "worker-connections": 4096,
        "graceful-timeout": 4,
        "keep-alive": 5,  # also the time that a request has for its headers
        "forwarded-allow-ips": "",  # it would believe loopback's headers; QCADE_TRUSTED_PROXIES decides that
        "log-level": "warning",
        "logger-class": "qcade.server.gunicorn_log.GunicornLog",
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    # Replace this process: gevent must patch a fresh interpreter, before anything imports ssl.
    gunicorn = [
        sys.executable,
        "-P",
        "-m",
        "gunicorn",
        *flags,
        "--no-control-socket",
        "qcade.server.app:create_app()",
    ]
    os.chdir(settings.data_dir)  # gunicorn imports from its folder, where a user's own random.py must not be
    chosen = {"DATA_DIR": Path.cwd(), "HOST": settings.host, "PORT": settings.port, "BOOTH": settings.booth}
    os.execve(sys.executable, gunicorn, os.environ | {f"QCADE_{k}": str(v) for k, v in chosen.items()})


def with_flags(settings: "Settings", host: str | None, port: int | None, booth: bool) -> "Settings":
    """Only the flag opens a booth to the network, and only where no address was asked for."""
    usual = "0.0.0.0" if booth and "host" not in settings.model_fields_set else settings.host
    return settings.model_copy(
        update={"host": host or usual, "port": port or settings.port, "booth": booth or settings.booth}
    )


def _prepare_database(settings: "Settings") -> None:
    if settings.database or any(settings.data_dir.glob("*.sqlite3")):  # otherwise, spare the slow imports
        from ..host.premises import prepare

        prepare(settings)


def _allow_many_sockets() -> None:
    """The usual soft limit is 1,024 files."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 < allowed < (wanted := min(most, _OPEN_FILES) if most > 0 else _OPEN_FILES):
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _greet(settings: "Settings") -> None:
    """A terminal is shown the booth's key. A log is only told where to find it."""
    for line in greeting(settings).splitlines():
        if settings.booth_key() in line and not sys.stderr.isatty():
            file = settings.data_dir.absolute() / "booth-link"
            file.touch(0o600)
            file.write_text(f"{line.split()[-1]}\n", "utf-8")
            _log.info("The link to the big screen is in %s", file)
        elif sys.stderr.isatty():
            typer.echo(line, err=True)
        else:
            _log.info(line)


def greeting(settings: "Settings") -> str:
    from ..booth.address import booth_urls, http_url, why_unreachable

    here = http_url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host), settings.port)
    lines = [f"Qcade is at {here}"]
    if settings.booth:
        lines.append(f"Open the big screen at {here}/booth/screen?key={settings.booth_key()}")
        lines.append("That link makes a browser the host, so keep it to yourself.")
        urls = booth_urls(settings)
        lines.append(f"Phones join at {urls[0]}/booth" if urls else why_unreachable(settings))
        if urls[1:]:
            lines.append(f"If they cannot, set QCADE_PUBLIC_URL to one of: {', '.join(urls[1:])}")
    return "\n".join(lines)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InputError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    listener.set_inheritable(True)
    return listener
