"""Ways to run `qcade` from an empty folder: in this process, and as a real command."""

import contextlib
import json
import os
import signal
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path

import pytest

from qcade.server.cli.main import main


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))

    def refuses(self, cause):
        return self.code == 2 and cause in self.err and "Traceback" not in self.err and not self.out


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def qcade(capsys):
    """Takes the words of a command line, then any arguments that hold spaces."""

    def run(words, *more):
        with pytest.raises(SystemExit) as ending:
            main([*words.split(), *more])
        return Outcome(ending.value.code, *capsys.readouterr())

    return run


class Command(subprocess.Popen):
    def wait_for(self, words):
        assert any(words in line for line in self.stderr), f"it ended without saying {words!r}"

    def press_ctrl_c(self):
        os.killpg(self.pid, signal.SIGINT)

    def outcome(self, stdin=None):
        """Returns only once every process that shares the command's output has ended."""
        out, err = self.communicate(stdin, timeout=300)
        return Outcome(self.returncode, out, err)


@pytest.fixture
def start():
    def kill(command):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(command.pid, signal.SIGKILL)

    with contextlib.ExitStack() as commands:

        def launch(words):
            program = Path(sysconfig.get_path("scripts")) / "qcade"
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            command = commands.enter_context(
                Command(
                    [program, *words.split()],
                    encoding="utf-8",
                    start_new_session=True,
                    # A test run in the background inherits an ignored SIGINT.
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                    **pipes,
                )
            )
            commands.callback(kill, command)
            return command

        yield launch
