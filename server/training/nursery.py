"""The process that runs are forked from, so that none waits for Numba or torch to load.

It answers the server's requests, a JSON line each, on the socket that is its standard input. It leads a
process group, and kills that group, itself included, as soon as the server is gone.
"""

import contextlib
import gc
import json
import os
import resource
import signal
import socket
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

from ...agents.learn.run import Run
from ...agents.roster import make_agent, make_learner
from ...engine.game import Json
from ...engine.registry import make_game
from .. import bitcode, logs
from ..cli.main import main
from ..cli.train_live import report
from ..matches.timeline import choice
from ..settings import read_settings

_STDIN, _STDOUT = 0, 1
_LOWEST_PRIORITY = 19


def _rehearse(game_spec: str, learner_spec: str, *, play: bool) -> None:
    """Do once all that a run does, and with `play`, all that the server asks of its checkpoints."""
    game = make_game(game_spec)
    learner = make_learner(game, learner_spec, 1)
    with tempfile.TemporaryDirectory() as folder, Run(learner, Path(folder), 0) as run:
        next(run.train(1))
        _, weights = run.checkpoint()
        if play:
            agent, start = make_agent(game, f"{learner.name}:weights={weights}"), game.new_state(0)
            agent.decide(start, 0, 0)
            choice(game, start, 0, agent.choose(start, 0, 0))
            game.step(start, 0, int(agent.play(start.copy(), [0], 0, 1)["action"][0]))


def _limit(memory: int) -> None:
    """A file may be as large as its memory, since a run saves all that it knows.

    The server limits its time. RLIMIT_CPU would make Linux's CPU clock too coarse to size its first slices.
    """
    limits = {resource.RLIMIT_FSIZE: memory}
    with contextlib.suppress(FileNotFoundError):  # only Linux says, or enforces, how much is in use
        pages = int(Path("/proc/self/statm").read_text(encoding="ascii").split()[5])
        limits[resource.RLIMIT_DATA] = pages * resource.getpagesize() + memory
    for kind, most in (limits | {resource.RLIMIT_CORE: 0}).items():
        with contextlib.suppress(ValueError):  # the host's own limit is lower
            resource.setrlimit(kind, (most, most))


def _be_child(request: Json, line: int) -> NoReturn:
    """With `line` as both standard input and output."""
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.set_blocking(line, True)
        os.dup2(line, _STDIN)
        os.dup2(line, _STDOUT)
        sys.stdout = os.fdopen(_STDOUT, "w")  # the old one may believe that it can seek
        if "compile" in request:
            _rehearse(*request["compile"], play=True)
            report("compiled")
        else:
            _limit(request["memory"])
            main(request["command"])
    except MemoryError:
        report("end", state="failed", reason="it needs more memory than a visitor's run may have")
    except (SystemExit, ConnectionError):
        pass
    except BaseException:  # noqa: BLE001 - whatever happens, it must not return into the nursery's loop
        logs.report(sys.exception(), "A training run crashed")
    finally:
        os._exit(0)


def _answer(request: Json, lines: list[int]) -> Json:
    if "load" in request:
        _rehearse(*request["load"], play=False)
        gc.collect()
        gc.freeze()  # a child's collections would otherwise copy the pages that it shares
        return {}
    try:
        return {"pid": os.fork() or _be_child(request, lines[0])}
    finally:
        os.close(lines[0])


def _serve(server: socket.socket) -> None:
    message = b""
    lines: list[int] = []
    while (received := socket.recv_fds(server, 2**16, 1))[0]:
        message, lines = message + received[0], lines + received[1]
        if message.endswith(b"\n"):
            server.sendall(json.dumps(_answer(json.loads(message), lines)).encode() + b"\n")
            message, lines = b"", []


if __name__ == "__main__":
    logs.set_up(read_settings())
    bitcode.keep_packed()
    os.nice(_LOWEST_PRIORITY)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that the system reaps them
    os.set_blocking(_STDIN, True)
    try:
        _serve(socket.socket(fileno=sys.stdin.fileno()))
    except ConnectionError:
        pass
    except BaseException:  # noqa: BLE001 - the kill below would come before the report
        logs.report(sys.exception(), "The process that starts runs crashed")
    os.killpg(os.getpid(), signal.SIGKILL)
