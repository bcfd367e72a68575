"""Which matches a visitor may open. Every route and event that is given a match's id comes through here."""

from ..arcade import arcade
from ..live.table import Table


def open_table(match_id: str) -> Table:
    return arcade().hall.table(match_id)
