"""A server of the benchmark's own, on loopback with a fresh data folder, and what it uses of the machine."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import requests


class Host:
    def __init__(self, port, process, folder):
        self.port, self._root, self.folder = port, psutil.Process(process.pid), folder
        self.url = f"http://127.0.0.1:{port}"

    def wait_until(self, enough=all):
        """Until all of its games are ready, or with `any` the first."""
        while not enough(game["ready"] for game in self._games()):
            if self._root.status() == psutil.STATUS_ZOMBIE:
                sys.exit("The server did not start.")
            time.sleep(0.05 if enough is any else 0.5)

    @property
    def cpu_seconds(self):
        return sum(self._of_each(lambda process: sum(process.cpu_times()[:4])))

    @property
    def megabytes(self):
        """Resident, with each page that its processes share counted once."""
        return sum(self._of_each(lambda process: process.memory_full_info().pss)) / 1e6

    @property
    def tracebacks(self):
        return (self.folder / "server.log").read_text().count('"level": "error"')

    def kill_worker(self):
        """gunicorn starts another."""
        self._root.children()[0].kill()

    def terminate(self):
        self._root.terminate()
        self._root.wait()

    def _games(self):
        with contextlib.suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=30).json()["games"].values()
        return [{"ready": False}]

    def _of_each(self, measure):
        for process in (self._root, *self._root.children(recursive=True)):
            with contextlib.suppress(psutil.NoSuchProcess):
                yield measure(process)


@contextlib.contextmanager
def serving(enough=all, **settings):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-c", "from qcade.server.cli.main import main; main()", "serve"]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "server.log").open("w+") as log:
        process = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", str(port)],
            env=os.environ | {"QCADE_DATA_DIR": folder} | settings,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        host = Host(port, process, Path(folder))
        try:
            host.wait_until(enough)
            yield host
        finally:
            has_failed = process.poll() is not None or host.tracebacks
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            process.wait()
            if has_failed:
                log.seek(0)
                print(log.read()[-4000:], file=sys.stderr)
