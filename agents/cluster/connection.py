"""Joining a Ray cluster that is already running. Qcade never starts one."""

import contextlib
import importlib.util
import os
import socket
from collections.abc import Iterator
from urllib.parse import urlsplit

import psutil

from ...engine.errors import InputError, shorten
from ..workers import ClusterError, sending_to

_AUTO = "auto"
_CONNECT_SECONDS = 10
_SETTINGS_FRAME = 4  # the type of an HTTP/2 server's first frame, which is its fourth byte
_GREETING = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + bytes([0, 0, 0, _SETTINGS_FRAME, 0, 0, 0, 0, 0])
_SETTINGS = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # or it finds its own address by opening a socket to 8.8.8.8
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_AUTO_CONNECT": "0",  # or a call that came after the end would start a cluster here
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # or under `uv run` it uploads the working folder
    "RAY_NUM_REDIS_GET_RETRIES": "3",  # tries at the head, of which there would be 20
}


@contextlib.contextmanager
def cluster_at(address: str) -> Iterator[int]:
    """Meanwhile, `workers` runs every task on the cluster. It yields the number of the cluster's cores."""
    if not importlib.util.find_spec("ray"):
        raise InputError("--ray needs Ray; install it with: pip install 'qcade[ray]'")
    if address != _AUTO:
        _knock(address)
    if not any(process.info["name"] in {"raylet", "raylet.exe"} for process in psutil.process_iter(["name"])):
        raise ClusterError(
            "this machine is not a node of a Ray cluster; run the command on one, or join with: "
            f"ray start --address {'HOST:PORT' if address == _AUTO else address} --num-cpus 0"
        )
    os.environ.update(_SETTINGS | dict(os.environ))  # Ray reads them as it is imported
    import ray

    from .executor import RayExecutor, cores

    try:
        try:
            ray.init(address, logging_level="ERROR")
        except (ConnectionError, RuntimeError, ray.exceptions.RayError) as error:
            raise ClusterError(f"cannot join the Ray cluster at {address}: {_reason(error)}") from None
        if not cores():
            raise ClusterError(f"no node of the Ray cluster at {address} offers a core")
        with RayExecutor() as executor, sending_to(executor):
            yield cores()
    finally:
        ray.shutdown()  # which also ends our workers, even one that is stuck in an endless loop


def _knock(address: str) -> None:
    """Ray itself would keep trying a wrong address for minutes. The head speaks gRPC, and so HTTP/2."""
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not (host and port) or "/" in address:
        raise InputError(
            f"--ray takes the head's HOST:PORT, such as 10.0.0.5:6379, or {_AUTO}; not {shorten(address)}"
        )
    try:
        with socket.create_connection((host, port), _CONNECT_SECONDS) as head:
            if os.environ.get("RAY_USE_TLS", "").lower() not in {"1", "true"}:
                head.sendall(_GREETING)
                if head.recv(4, socket.MSG_WAITALL)[3:] != bytes([_SETTINGS_FRAME]):
                    raise OSError("something else is on that port. The head's is 6379 by default")
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ClusterError(f"no Ray cluster answers at {address}: {reason}") from None


def _reason(error: BaseException) -> str:
    text = str(error.__cause__ or error).strip()
    return text.splitlines()[-1] if "Traceback" in text else text
