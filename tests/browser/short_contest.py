"""A contest that ends in seconds, which no visitor can ask for."""

import contextlib

from qcade.engine.specs import split_spec
from qcade.server.matches.match import Match
from qcade.server.settings import Settings
from qcade.server.store.store import Store


def store_short_contest(visitor, server, kind, game, rung=5, **terms):
    """Stores the visitor's copy of a real contest with a rung, on another game, and returns its id."""
    name, _ = split_spec(game)
    visitor.open(f"/versus/{name}")
    wish = {"kind": kind, "game": name, "rung": rung, "practice": True}
    real = visitor.page.request.post("/api/matches", data=wish).json()["id"]
    with contextlib.closing(Store(Settings(data_dir=server.data_dir).database_url)) as store:
        stored = store.adopt(real)
        changes = {"game": game, "terms": stored.setup.terms.model_copy(update=terms)}
        store.create(real[::-1], stored.owner, Match(stored.setup.model_copy(update=changes)))
    return real[::-1]
