"""The house: the bots' lines and the training runs, which live on whichever instance is first asked."""

from collections.abc import Iterable

from flask import request
from gevent.lock import Semaphore

from ...agents.learn.checkpoints import checkpoints_in
from ..bots.formats import NAMESPACE
from ..bots.switchboard import Switchboard
from ..live.company import HOUSE, Company
from ..training.gallery import Gallery
from ..training.school import School
from ..web.transport import Transport

_BLUEPRINTS = "bots", "training", "personal"


class House:
    def __init__(
        self,
        company: Company,
        school: School,
        gallery: Gallery,
        switchboard: Switchboard,
        transport: Transport,
    ) -> None:
        self._company, self._transport = company, transport
        self._school, self._gallery, self._switchboard = school, gallery, switchboard
        self._moving_in = Semaphore()
        self._is_here = company.courier is None
        if not self._is_here:
            school.shelf.records.clear()  # or it would sweep away runs that the house has since kept
        school.shelf.is_ours = lambda: company.holds_lease
        company.on_lost.append(self._move_out)

    def require(self) -> None:
        """Raises ElsewhereError if it is on another instance."""
        self._company.claim(HOUSE)
        with self._moving_in:
            if not self._is_here:
                self._school.shelf.reread()
                self._is_here = True

    def require_for_request(self) -> None:
        if request.blueprint in _BLUEPRINTS and request.path.startswith("/api/"):
            self.require()

    def keep_checkpoints(self, agents: Iterable[str | None]) -> None:
        """Keep every checkpoint that these agents play."""
        if trained := [agent for agent in agents if agent and any(checkpoints_in(agent))]:
            self.require()
            self._school.shelf.keep_those_of(trained)

    def _move_out(self, thing: str) -> None:
        if thing != HOUSE:
            return
        self._is_here = False
        for job in self._school.jobs.values():
            job.end("stopped", "The server went down while it was training.")
        self._school.shelf.records.clear()
        for line in list(self._switchboard.lines.values()):
            self._transport.drop(line.connection, NAMESPACE)
        for connection in self._gallery.followers:
            self._transport.drop(connection)
