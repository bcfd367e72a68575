"""Which games can be played yet. They are prepared one after another while the server already answers."""

import gc
import importlib
import json
import logging
import sys
from collections.abc import Iterable
from dataclasses import dataclass

import gevent
from gevent import subprocess
from gunicorn.arbiter import Arbiter

from ..engine.errors import unknown
from ..engine.registry import GAMES, game_type
from ..engine.specs import split_spec
from . import bitcode, warmup
from .errors import NotFoundError, PreparingError
from .lab.registry import LABS
from .live.threads import Threads

_log = logging.getLogger(__name__)


@dataclass
class Preparation:
    total: int
    done: int = 0
    ready: bool = False


class Readiness:
    def __init__(self, names: Iterable[str]) -> None:
        in_order = sorted(names, key=lambda name: GAMES[name].lab)
        self.games = {name: Preparation(warmup.stage_count(name)) for name in in_order}
        self.arcade_games = [name for name in self.games if not GAMES[name].lab]
        self.labs = [name for name in LABS if name in self.games]
        self._asked_for: set[str] = set()
        self._preparing = gevent.spawn(self._prepare_all)
        # Stop the server: the error is in the log, and pages would otherwise say "preparing" for ever.
        self._preparing.link_exception(lambda _: sys.exit(Arbiter.WORKER_BOOT_ERROR))

    def require(self, game_spec: str) -> None:
        """Refuses a game that cannot be played in a match, yet or at all."""
        name, _ = split_spec(game_spec)
        self.refuse_if_off(name)
        if name not in self.arcade_games:
            raise unknown("game", name, self.arcade_games)
        if not self.ask_for(name):
            raise PreparingError(name)

    def refuse_if_off(self, name: str) -> None:
        if name in GAMES and name not in self.games:
            raise NotFoundError(
                f"{game_type(name).title} is switched off on this server. Its matches are kept, "
                "and their links will work again if the host switches it on"
            )

    def ask_for(self, name: str) -> bool:
        """Whether a game is ready. If not, it goes ahead of those that nobody waits for."""
        self.refuse_if_off(name)
        self._asked_for.add(name)
        return self.games[name].ready

    def close(self) -> None:
        self._preparing.kill()

    def _prepare_all(self) -> None:
        bitcode.keep_packed()
        loader = Threads(1)
        # Importing torch stalls the loop even from a thread, so it is done before anybody can be playing.
        importing = gevent.spawn(loader.run, importlib.import_module, "torch")
        while waiting := [name for name, preparation in self.games.items() if not preparation.ready]:
            name = next(filter(self._asked_for.__contains__, waiting), waiting[0])
            preparation = self.games[name]
            if not warmup.compiled_marker(name).exists():
                _compile_in_child(name, preparation)
            importing.get()
            loader.run(list, warmup.warm_up(name))
            preparation.done, preparation.ready = preparation.total, True
            gc.freeze()  # collections need never scan Numba's many objects again
            _log.info("%s is ready to play", name)


def _compile_in_child(name: str, preparation: Preparation) -> None:
    """Its progress bar is for a terminal. If it fails, this process meets the same error and logs it."""
    if not (on_terminal := sys.stderr.isatty()):
        _log.info("Compiling %s. This happens once", name)
    command, errors = (
        [sys.executable, "-P", "-m", warmup.__name__, name],
        None if on_terminal else subprocess.DEVNULL,
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as child:
        try:
            for line in child.stdout:
                preparation.done = json.loads(line)["done"]
        except gevent.GreenletExit:
            child.kill()
            raise
