"""The matches in progress that anybody may watch."""

import heapq
from collections.abc import Iterable

from ...engine.game import Json
from ..matches.outcome import species_of
from . import frames
from .table import Table

MOST_LISTED = 6


def in_progress(tables: Iterable[Table]) -> Json:
    """Contests only, and no try at a challenge. The most watched come first, and then the longest open."""
    public = [table for table in tables if _is_public(table)]
    listed = heapq.nlargest(MOST_LISTED, public, key=lambda table: table.viewers.audience)
    return {"matches": [_described(table) for table in listed], "total": len(public)}


def together(listings: list[Json]) -> Json:
    """Those of several instances as one."""
    everywhere = (match for listing in listings for match in listing["matches"])
    listed = heapq.nlargest(MOST_LISTED, everywhere, key=lambda match: match["watching"])
    return {"matches": listed, "total": sum(listing["total"] for listing in listings)}


def _is_public(table: Table) -> bool:
    setup = table.match.setup
    return bool(setup.terms and not setup.challenge and table.phase in ("countdown", "playing"))


def _described(table: Table) -> Json:
    setup = table.match.setup
    seats = [
        {"name": name, "player": player, "species": species_of(seat), "rung": seat.rung}
        for seat, name, player in zip(setup.seats, table.names, setup.players, strict=True)
    ]
    # A spectator's, which tells a player nothing that is kept from them.
    lead = frames.frame(table, 0)["lead"]
    match = {"match": table.id, "game": table.match.game.name, "kind": setup.kind, "rated": setup.rated}
    return match | {"seats": seats, "lead": lead, "watching": table.viewers.audience}
