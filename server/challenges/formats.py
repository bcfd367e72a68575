"""What a run on one's own is, in each game: a few minutes, ranked by score."""

import tomllib
from dataclasses import dataclass

from ...engine.cache import ROOT
from ...engine.registry import GAMES, make_visitors_game
from ..matches.setup import Setup, fresh_seed, person_seat


@dataclass(frozen=True)
class Format:
    game: str
    summary: str
    move_cap: int | None = None

    def setup(self) -> Setup:
        """On a new seed, with nobody in its seat yet."""
        spec = make_visitors_game(self.game).resolved_spec
        return Setup(
            kind="solo", game=spec, seed=fresh_seed(), seats=(person_seat(""),), move_cap=self.move_cap
        )


FORMATS = {
    name: Format(**tomllib.loads(file.read_text("utf-8")))
    for name, listing in GAMES.items()
    if (file := ROOT / "engine" / listing.folder / "challenge.toml").exists()
}
