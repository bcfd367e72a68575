"""What a run on one's own is, in each game: a few minutes, ranked by score."""

from dataclasses import dataclass

from ...engine.registry import make_visitors_game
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
    # From an empty board, any 200 moves score about the same.
    "2048": Format(
        "2048:start=crowded,crowd=3", "Dig out of a crowded board, and score all you can in 200 moves.", 200
    ),
    "tetris": Format("tetris:mode=attack", "Score all you can in two minutes, from the same pieces."),
    # With one life, a single slip would end the day's only try.
    "snake": Format(
        "snake:width=18,height=18,bonus=true,seconds=120,speed=7",
        "Eat all you can in two minutes. A crash costs three seconds and your length.",
    ),
    # The ghosts follow rules, so a route learned in a fixed maze would serve every day.
    "pacman": Format(
        "pacman:maze=random,lives=0,seconds=120,speed=7",
        "Two minutes in a maze that nobody has seen. Being caught costs three seconds.",
    ),
    "match3": Format("match3:level=arena,moves=30", "Clear all you can in 30 moves, with no clock."),
}
