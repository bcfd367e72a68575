"""Where compiled kernels are kept between runs."""

import contextlib
import functools
import hashlib
import importlib.metadata
import os
import shutil
import sys
import time
from pathlib import Path

import platformdirs

ROOT = Path(__file__).parents[1]
_GAME_FOLDERS = {path.parent.name for path in ROOT.glob("engine/*/game.py")}
_REGISTRY = Path("registry.py")  # no kernel reads it, so listing a new game need not compile the others again
_KEPT_SECONDS = 14 * 24 * 3600


def cache_root() -> Path:
    return Path(os.environ.get("QCADE_CACHE_DIR") or platformdirs.user_cache_path("qcade"))


def game_folder(module: str) -> str | None:
    """The game that a module belongs to: qcade.agents.snake.duel → snake."""
    package, *rest = module.split(".")
    return rest[1] if package == "qcade" and rest[1:] and rest[1] in _GAME_FOLDERS else None


@functools.cache
def kernel_folder(package: str, game: str | None) -> Path:
    """The cache of the kernels in `engine` or `agents`, as compiled for the game in this folder, or for none.

    Numba does not notice an edited callee or constant in another file, so the folder is named after every
    source that these kernels could use.
    """
    compiler = sys.version, importlib.metadata.version("numba"), os.environ.get("NUMBA_BOUNDSCHECK")
    digest = hashlib.sha256(repr(compiler).encode())
    for callee_package in sorted({"engine", package}):
        for path, source in _sources(ROOT / callee_package):
            if path != _REGISTRY and path.parts[0] not in _GAME_FOLDERS - {game}:
                digest.update(source)
    return cache_root() / "kernels" / f"{package}-{game or 'shared'}-{digest.hexdigest()[:16]}"


@functools.cache
def note_use(folder: Path) -> None:
    """Date a folder of kernels. One that is yet to be made clears away its forerunners that nobody uses."""
    with contextlib.suppress(OSError):  # the cache may be read-only, or another process may be clearing it
        if folder.exists():
            os.utime(folder)
            return
        for older in folder.parent.glob(folder.name.rpartition("-")[0] + "-*"):
            if older.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(older)


@functools.cache
def _sources(folder: Path) -> list[tuple[Path, bytes]]:
    """Read once, so that an edit made while a process runs cannot file its old code under the new name."""
    return [(path.relative_to(folder), path.read_bytes()) for path in sorted(folder.rglob("*.py"))]
