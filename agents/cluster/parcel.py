"""A spec together with the user's files that it names, for a node that has none of them."""

import contextlib
import hashlib
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ...engine.cache import cache_root
from ...engine.errors import InputError

_KEPT_SECONDS = 7 * 24 * 3600
_DIGITS = 24


class Parcel(NamedTuple):
    spec: str
    files: Mapping[str, bytes]
    """By their paths within the parcel."""
    working_folder: str = "."
    """Where the spec's paths start from."""

    @contextlib.contextmanager
    def opened(self) -> Iterator[str]:
        """Meanwhile the spec can be used."""
        with contextlib.chdir(self._unpacked() / self.working_folder if self.files else "."):
            yield self.spec

    def _unpacked(self) -> Path:
        """A folder named after the contents, which the node's workers and later commands share."""
        digest = hashlib.sha256(self.working_folder.encode())
        for name, contents in sorted(self.files.items()):
            digest.update(name.encode() + hashlib.sha256(contents).digest())
        folder = _shelf() / digest.hexdigest()[:_DIGITS]
        if not folder.exists():
            _shelf().mkdir(parents=True, exist_ok=True)
            _discard_old()
            draft = Path(tempfile.mkdtemp(dir=_shelf()))
            (draft / self.working_folder).mkdir(parents=True, exist_ok=True)
            for name, contents in self.files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(contents)
            try:
                draft.rename(folder)
            except OSError:  # another worker was quicker
                shutil.rmtree(draft)
        folder.touch()
        return folder


def packed(spec: str, files: Mapping[str, Path], working_folder: str = ".") -> Parcel:
    try:
        return Parcel(spec, {name: path.read_bytes() for name, path in files.items()}, working_folder)
    except OSError as error:
        raise InputError(f"cannot send {error.filename} to the cluster: {error.strerror}") from None


def without_parcels(message: str) -> str:
    """A message from a node, with the user's own paths in it."""
    return re.sub(rf"{re.escape(str(_shelf()))}.[0-9a-f]{{{_DIGITS}}}", "", message)


def _shelf() -> Path:
    return cache_root().resolve() / "parcels"


def _discard_old() -> None:
    for folder in _shelf().iterdir():
        with contextlib.suppress(OSError):
            if time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder)
