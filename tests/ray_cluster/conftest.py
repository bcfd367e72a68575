"""One cluster for all of these tests. Ray is only ever imported by child processes."""

import contextlib
import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from qcade.server.cli.main import main

PATIENCE = 300


@dataclass
class Outcome:
    code: int
    out: str
    err: str
    tasks: int

    @property
    def json(self):
        assert self.code == 0, self.err
        assert self.tasks, "nothing went to the cluster"
        return json.loads(self.out)


class Cluster:
    def __init__(self, folder, stack):
        self._stack = stack
        self._token = secrets.token_hex(32)
        stack.callback(self._kill_what_is_left)
        self._nodes = self._talk_to("nodes.py", folder)
        self.address = self._nodes.stdout.readline().strip()
        assert self.address, "the cluster did not start"
        self._driver = self._talk_to("driver.py", self.address)

    def start(self, *arguments, **settings):
        environment = os.environ | {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": self._token}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen(
            [sys.executable, *arguments], env=environment, start_new_session=True, **pipes, **settings
        )

    def send(self, words, edition=None):
        command = [str(Path.cwd()), [*words.split(), "--ray", self.address], edition or {}]
        print(json.dumps(command), file=self._driver.stdin, flush=True)

    def outcome(self):
        return Outcome(*json.loads(self._driver.stdout.readline()))

    def run(self, words, edition=None):
        self.send(words, edition)
        return self.outcome()

    def replace_second_node(self):
        print(file=self._nodes.stdin, flush=True)
        assert self._nodes.stdout.readline() == "replaced\n"

    def processes(self):
        """Those of the nodes, and the command."""
        nodes = psutil.Process(self._nodes.pid)
        return [nodes, *nodes.children(recursive=True), psutil.Process(self._driver.pid)]

    def _talk_to(self, script, argument):
        return self._stack.enter_context(self.start(Path(__file__).with_name(script), argument))

    def _kill_what_is_left(self):
        """All that the cluster starts is in its session, orphans of a killed node included."""
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error, OSError, AttributeError):
                if os.getsid(process.pid) == self._nodes.pid:
                    process.kill()


@pytest.fixture(scope="module")
def cluster():
    # Not tmp_path, since Ray keeps sockets there, whose paths must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, contextlib.ExitStack() as stack:
        yield Cluster(folder, stack)


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def alone(capsys):
    """The JSON of a command that runs here, with no cluster."""

    def run(words):
        with pytest.raises(SystemExit) as ending:
            main(words.split())
        out, err = capsys.readouterr()
        assert ending.value.code == 0, err
        return json.loads(out)

    return run


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return found

    return wait
