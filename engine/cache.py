"""Where compiled kernels are kept between runs."""

import functools
import hashlib
import os
import re
from pathlib import Path

import platformdirs

ROOT = Path(__file__).parents[1]
_DEFINES_KERNELS = re.compile(rb"^@(kernel|inline|implements|_instruction)\b", re.MULTILINE)


def cache_root() -> Path:
    return Path(os.environ.get("QCADE_CACHE_DIR") or platformdirs.user_cache_path("qcade"))


@functools.cache
def kernel_folder(package: str) -> Path:
    """The cache of the kernels in `engine` or `agents`.

    Numba does not notice an edited callee in another file, so the folder is named after every source that
    these kernels could call.
    """
    digest = hashlib.sha256(f"{ROOT} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    digest.update((ROOT / "engine" / "jit.py").read_bytes())
    for callee_package in sorted({"engine", package}):
        for path in sorted((ROOT / callee_package).rglob("*.py")):
            source = path.read_bytes()
            if _DEFINES_KERNELS.search(source):
                digest.update(source)
    return cache_root() / "kernels" / f"{package}-{digest.hexdigest()[:16]}"
