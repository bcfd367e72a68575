"""`qcade serve`."""

import os
import socket
import sys
from pathlib import Path
from typing import Annotated

import typer

from ...engine.errors import InputError

_BUNDLE = Path(__file__).parents[2] / "static" / "dist" / "manifest.json"


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port.", show_default="8000")] = None,
) -> None:
    """Serve the arcade. Settings are QCADE_* variables; matches are kept in QCADE_DATA_DIR.

    Example: qcade serve --port 8080
    """
    from ..settings import read_settings

    settings = read_settings()
    host, port = host or settings.host, port or settings.port
    if not _BUNDLE.exists():
        raise InputError("the browser's code is not built; run `make setup` in the checkout")
    settings.secret_key()
    listener = _listen(host, port)
    typer.echo(f"Qcade is at http://{f'[{host}]' if ':' in host else host}:{port}", err=True)
    options = {
        "bind": f"fd://{listener.fileno()}",
        "worker-class": "qcade.server.worker.Worker",
        "workers": 1,  # matches live in its memory
        "worker-connections": 4096,
        "graceful-timeout": 4,
        "log-level": "warning",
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
    os.execve(sys.executable, gunicorn, os.environ | {"QCADE_DATA_DIR": str(Path.cwd())})


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InputError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    listener.set_inheritable(True)
    return listener
