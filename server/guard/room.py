"""How full the database is. Nothing is deleted to make room: the server takes in less instead."""

import contextlib
import shutil

import gevent

from ...engine.errors import InputError
from ..errors import NoRoomError
from ..live.clerk import Clerk
from ..settings import MEGABYTE, Settings
from ..store import sizes
from .limits import IMPORTED_BYTES_EACH

SPARE_DISK_BYTES = 500 * MEGABYTE
_MEASURED_EVERY_SECONDS = 10


class Room:
    def __init__(self, settings: Settings, clerk: Clerk) -> None:
        self._clerk, self._folder, self._most = clerk, settings.data_dir, settings.storage_mb * MEGABYTE
        self._used, self._free = 0, SPARE_DISK_BYTES

    def takes_extras(self) -> bool:
        """Imports and bots' candidates stop first, which leaves the other half to play."""
        return self._used < self._most / 2 and self._free >= SPARE_DISK_BYTES

    def require_for_match(self) -> None:
        if self._used >= self._most:
            raise NoRoomError("this arcade has no room to store more matches, until its host makes some")

    def require_for_import(self, visitor: str, size: int) -> None:
        self._measure()
        if not self.takes_extras():
            raise NoRoomError("this arcade has no room for imports; `qcade replay` reads the same file")
        if self._clerk.read(sizes.imported_by, visitor) + size > IMPORTED_BYTES_EACH:
            most = IMPORTED_BYTES_EACH // MEGABYTE
            raise NoRoomError(f"your imports may fill {most} MB; `qcade replay` reads the same file")

    def keep_measuring(self) -> None:
        while True:
            with contextlib.suppress(InputError, OSError):  # an outage is reported by those who save
                self._measure()
            gevent.sleep(_MEASURED_EVERY_SECONDS)

    def _measure(self) -> None:
        self._used, self._free = self._clerk.read(sizes.in_all), shutil.disk_usage(self._folder).free
