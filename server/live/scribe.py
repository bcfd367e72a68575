"""Keeping the database level with the tables, in spite of outages and of any match that it refuses."""

import contextlib
import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import gevent
from gevent.lock import Semaphore

from ..errors import DatabaseDownError
from ..matches.outcome import outcomes
from ..matches.setup import Setup
from ..matches.standing import standing_of
from ..store.progress import Opening, Progress
from .clerk import Clerk
from .company import Company
from .spool import Spool
from .table import Table
from .threads import Threads

_RETRY_SECONDS = 5  # for a match that the database refuses
_SUSPENSE_SECONDS = 1  # a result waits this long for the database, and then as long for the spool
_LAST_SAVE_SECONDS = 1.5

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Page:
    """How much of one table's match the database has."""

    table: Table
    epoch: int
    entries: int
    setup: Setup
    opening: Opening | None
    in_doubt: bool
    retry_at: float = 0
    is_spooled: bool = False
    secured_entries: int = -1
    securing: gevent.Greenlet | None = None

    @property
    def is_saved(self) -> bool:
        match = self.table.match
        return self.entries == len(match.log) and self.setup is match.setup and not self.opening

    def progress(self) -> Progress:
        match = self.table.match
        new_setup = None if match.setup is self.setup else match.setup
        first = 0 if new_setup else self.entries
        return Progress(
            self.table.id,
            self.epoch,
            first,
            match.log[first:],
            bool(match.result),
            match.counted_score,
            new_setup,
            outcomes(match),
            standing_of(match),
            self.opening,
            in_doubt=self.in_doubt or self.is_spooled,  # another server may have restored it
        )


class Scribe:
    def __init__(
        self, clerk: Clerk, spool: Spool | None, company: Company, on_lost: Callable[[str], None]
    ) -> None:
        self._company = company
        self._clerk, self._spool, self._on_lost = clerk, spool, on_lost
        self._pages: dict[str, _Page] = {}
        self._due: set[_Page] = set()
        self._next_round: gevent.Greenlet | None = None
        self._turn, self._disk = Semaphore(), Threads(1)

    @property
    def backlog(self) -> int:
        """The matches that a failed save has left waiting."""
        is_down = self._clerk.writer.trouble is not None
        failed = (p for p in self._pages.values() if is_down or p.retry_at or p.opening or p.is_spooled)
        return sum(not page.is_saved for page in failed)

    @property
    def has_unstored_matches(self) -> bool:
        return any(page.opening and not page.retry_at for page in self._pages.values())

    def follow(self, table: Table, epoch: int, opening: Opening | None = None) -> None:
        """With an opening, the database has yet to hear of the match."""
        match = table.match
        self._pages[table.id] = _Page(table, epoch, len(match.log), match.setup, opening, bool(opening))

    def follows(self, match_id: str) -> bool:
        return match_id in self._pages

    def forget(self, match_id: str) -> None:
        self._pages.pop(match_id, None)

    def note_setup(self, table: Table) -> None:
        """The database has been given this table's new setup some other way."""
        self._pages[table.id].setup = table.match.setup

    def is_saved(self, table: Table) -> bool:
        return self._pages[table.id].is_saved

    def save(self) -> bool:
        """Whether the database took it. Nobody waits for one that is known to be down."""
        if self._clerk.writer.trouble:
            return False
        saving = self._ask(self._pages.values())
        return self._clerk.writer.wait_for(saving) and bool(saving.value)

    def keep_saving(self) -> None:
        """One round, however long it takes."""
        if self._ask(self._pages.values()).get() and self._clerk.writer.trouble:
            self._clerk.probe_writing()

    def may_show(self, table: Table) -> bool:
        """No result is shown that a crash could take back. If this one could, it is secured meanwhile."""
        page = self._pages.get(table.id) if table.match.result else None
        if page is None or page.is_saved or page.secured_entries == len(table.match.log):
            return True
        if page.securing is None:
            page.securing = gevent.spawn(self._secure, page)
        return False

    def wait_to_show(self, table: Table) -> None:
        while not self.may_show(table):
            gevent.wait([self._pages[table.id].securing])

    def restore(self, match_id: str | None = None) -> None:
        """Give the database what an earlier server left in the spool: of one match, or of all."""
        if (spool := self._spool) is None:
            return
        ids = [match_id] if match_id else self._disk.run(spool.ids)
        for each in self._company.unowned(ids) if ids else ():
            if each not in self._pages and (progress := self._disk.run(spool.get, each)):
                try:
                    self._clerk.writer.run(self._clerk.store.append, [progress])
                except DatabaseDownError:
                    raise
                except Exception:  # noqa: BLE001 - it must not keep the others out
                    self._disk.run(spool.set_aside, each)
                else:
                    self._disk.run(spool.remove, [each])

    def close(self) -> None:
        self._ask(self._pages.values()).join(_LAST_SAVE_SECONDS)
        if unsaved := [page for page in self._pages.values() if not page.is_saved]:
            fate = "wait in the data folder" if self._put_in_spool(unsaved) else "are lost"
            _log.warning("The last moves of %d matches could not be saved, and %s", len(unsaved), fate)

    def _ask(self, pages: Iterable[_Page]) -> gevent.Greenlet:
        """All who ask during one round share the next."""
        self._due.update(page for page in pages if not page.is_saved)
        if self._next_round is None:
            self._next_round = gevent.spawn(self._round)
        return self._next_round

    def _round(self) -> bool:
        with self._turn:
            due, self._due, self._next_round = self._due, set(), None
            now = time.monotonic()
            pages = [
                page for page in due if self._is_open(page) and not page.is_saved and page.retry_at < now
            ]
            try:
                self._write_apart(pages)
            except DatabaseDownError:
                return False
            return True

    def _write_apart(self, pages: list[_Page]) -> None:
        """Halves a batch that fails, until the match at fault is alone."""
        try:
            self._write(pages)
        except DatabaseDownError:
            raise
        except Exception:  # noqa: BLE001 - it must not keep the others out
            if half := len(pages) // 2:
                self._write_apart(pages[:half])
                self._write_apart(pages[half:])
                return
            if not pages[0].retry_at:
                _log.exception("Match %s cannot be saved, and will be tried again", pages[0].table.id)
            pages[0].retry_at = time.monotonic() + _RETRY_SECONDS

    def _write(self, pages: list[_Page]) -> None:
        if not (batch := [page.progress() for page in pages]):
            return
        for page in pages:
            page.in_doubt = True
        lost = self._clerk.writer.persist(lambda: self._clerk.store.append(batch))
        for page, progress in zip(pages, batch, strict=True):
            if page.table.id not in lost:
                page.entries = progress.first_entry + len(progress.entries)
                page.setup = progress.new_setup or page.setup
                page.opening, page.in_doubt, page.retry_at = None, False, 0
            elif self._is_open(page):
                _log.warning("Another server has taken over match %s", page.table.id)
                self._on_lost(page.table.id)
        if self._spool and (stale := [page for page in pages if page.is_spooled and page.is_saved]):
            for page in stale:
                page.is_spooled = False
            with contextlib.suppress(OSError):  # restoring them would change nothing
                self._disk.run(self._spool.remove, [page.table.id for page in stale])

    def _secure(self, page: _Page) -> None:
        """With a full disk there is nowhere to put it, and it is shown all the same."""
        entries = len(page.table.match.log)
        if not self._clerk.writer.trouble:
            self._ask([page]).join(_SUSPENSE_SECONDS)
        if self._is_open(page) and not page.is_saved:
            self._put_in_spool([page])
        page.secured_entries, page.securing = entries, None

    def _put_in_spool(self, pages: list[_Page]) -> bool:
        batch = []
        for page in pages:
            page.is_spooled = True
            with contextlib.suppress(Exception):  # saving it has raised the same, and logged it
                batch.append(page.progress())
        with gevent.Timeout(_SUSPENSE_SECONDS, False), contextlib.suppress(OSError):
            if self._spool:
                self._disk.run(self._spool.put, batch)
                return True
        return False

    def _is_open(self, page: _Page) -> bool:
        return self._pages.get(page.table.id) is page
