"""A real server under gunicorn, on a free loopback port with its own data folder."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
import time

import pytest
import requests

_FAILURE = re.compile(r'"level": "(error|critical)"|^(Error|Critical):|Traceback')
_PATIENT = {"QCADE_DATABASE_PATIENCE": "60"}  # a busy machine is no outage


class Server:
    flags = ()

    def __init__(self, data_dir, **settings):
        self.data_dir = data_dir
        self.log_file = data_dir / "server.log"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._environment = (
            os.environ | {"QCADE_DATA_DIR": str(data_dir), "QCADE_TRAIN_AHEAD": "false"} | _PATIENT | settings
        )
        self.process, self._forgiven = None, []

    def start(self):
        command = [sys.executable, "-c", "from qcade.server.cli.main import main; main()"]
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", str(self.port), *self.flags],
                env=self._environment,
                cwd=self.data_dir,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        deadline = time.monotonic() + 900  # every game may have to compile
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(requests.RequestException):
                games = requests.get(f"{self.url}/healthz", timeout=30).json()["games"]
                if all(game["ready"] for game in games.values()):
                    return self
            time.sleep(0.1)
        self.stop(signal.SIGKILL)
        pytest.fail(f"the server did not start:\n{self.log_file.read_text()}")

    def stop(self, how=signal.SIGTERM):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, how)
        return self.process.wait(60)

    @contextlib.contextmanager
    def running(self):
        self.start()
        try:
            yield self
        finally:
            self.stop()
        assert not self.failures(), "QCADE_LOG_TRACEBACKS=true says more.\n" + self.log_file.read_text()

    def failures(self):
        """The errors in its log, and any traceback that got past the log."""
        lines = self.log_file.read_text().splitlines()
        return [line for line in lines if _FAILURE.search(line) and line not in self._forgiven]

    def forgive(self, words):
        """The errors so far that hold these words, which the test has caused on purpose."""
        found = [line for line in self.failures() if words in line and not line.startswith("Traceback")]
        self._forgiven += found
        return found


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")).running() as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """Starts a server that the test may stop, restart or configure. It serves 2048 alone unless told."""
    with contextlib.ExitStack() as servers:
        yield lambda **settings: servers.enter_context(
            Server(tmp_path, **{"QCADE_GAMES": "2048"} | settings).running()
        )


@pytest.fixture(scope="session")
def server_type():
    """For a module that shares a server with settings of its own."""
    return Server
