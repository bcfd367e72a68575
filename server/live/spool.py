"""Files for what the database would not take, so that it outlasts this process. They block: use a thread."""

import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ..store.progress import Progress

_FORMAT = TypeAdapter(Progress)

_log = logging.getLogger(__name__)


class Spool:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, batch: Iterable[Progress]) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        for progress in batch:
            draft = self._folder / f"{progress.match_id}.{os.getpid()}.draft"
            try:
                draft.write_bytes(_FORMAT.dump_json(replace(progress, in_doubt=True)))
                draft.replace(self._path(progress.match_id))
            finally:
                draft.unlink(missing_ok=True)

    def ids(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob("*.json"))

    def get(self, match_id: str) -> Progress | None:
        try:
            return _FORMAT.validate_json(self._path(match_id).read_bytes())
        except FileNotFoundError:
            return None
        except ValidationError:
            self.set_aside(match_id)
            return None

    def remove(self, ids: Iterable[str]) -> None:
        for match_id in ids:
            self._path(match_id).unlink(missing_ok=True)

    def set_aside(self, match_id: str) -> None:
        kept = self._path(match_id).replace(self._folder / f"{match_id}.refused")
        _log.error("The unsaved moves of match %s cannot be stored, and are left in %s", match_id, kept)

    def _path(self, match_id: str) -> Path:
        return self._folder / f"{match_id}.json"
