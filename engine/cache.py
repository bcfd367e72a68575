"""Where compiled kernels are kept between runs."""

import functools
import hashlib
import os
from pathlib import Path

import platformdirs

ROOT = Path(__file__).parents[1]


def cache_root() -> Path:
    return Path(os.environ.get("QCADE_CACHE_DIR") or platformdirs.user_cache_path("qcade"))


@functools.cache
def kernel_folder(package: str) -> Path:
    """The cache of the kernels in `engine` or `agents`.

    Numba does not notice an edited callee or constant in another file, so the folder is named after every
    source that these kernels could use.
    """
    digest = hashlib.sha256(f"{ROOT} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    for callee_package in sorted({"engine", package}):
        for path in sorted((ROOT / callee_package).rglob("*.py")):
            digest.update(path.read_bytes())
    return cache_root() / "kernels" / f"{package}-{digest.hexdigest()[:16]}"
