"""What must be the same on every node for the numbers to be the same."""

import functools
import hashlib
import importlib.metadata

from ...engine.cache import ROOT

_SUFFIXES = {".py", ".txt", ".lay", ".safetensors"}  # code, levels, mazes and shipped weights
_LIBRARIES = "numba", "numpy", "torch"


@functools.cache
def edition() -> dict[str, str]:
    """Qcade goes by its contents, since an edited checkout keeps its version number."""
    digest = hashlib.sha256()
    for path in sorted(path for package in ("engine", "agents") for path in (ROOT / package).rglob("*")):
        if path.suffix in _SUFFIXES:
            digest.update(path.relative_to(ROOT).as_posix().encode() + path.read_bytes())
    versions = {name: importlib.metadata.version(name).partition("+")[0] for name in _LIBRARIES}
    return {"Qcade": digest.hexdigest()[:12], **versions}
