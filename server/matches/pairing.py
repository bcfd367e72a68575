"""Putting two seats into a contest."""

from ...agents.roster import Rung, make_visitors_agent, roster
from ...engine.contest import Contest
from ...engine.errors import InputError, unknown
from ...engine.game import Game
from ...engine.registry import make_visitors_game
from .setup import Seat, Setup, fresh_seed, rung_seat, terms_of

GUESTS_RUNG = 2
"""A match off the ladder is played at this rung's speed, which a newcomer can keep."""


class Pairing:
    """A contest as it is played at one rung of its ladder. Its seats may load weights, so use a thread."""

    def __init__(self, game_spec: str, kind: str, number: int | None = None) -> None:
        plain = make_visitors_game(game_spec)
        contests = {contest.name: contest for contest in plain.contests}
        if kind not in contests:
            raise unknown(f"{plain.name} contest", kind, contests)
        if plain.spec != plain.name:
            raise InputError(f"a contest sets the game's options itself, so ask for just {plain.name}")
        self.contest: Contest = contests[kind]
        self.number = number or GUESTS_RUNG
        self.rung: Rung = roster(plain.name).ladders[kind][self.number - 1]
        self.game: Game = make_visitors_game(self.rung.game or self.contest.game)

    def ladder_seat(self) -> Seat:
        return rung_seat(
            make_visitors_agent(self.game, self.rung.agent), self.rung, self.number, fresh_seed()
        )

    def setup(self, first: Seat, second: Seat, *, rated: bool) -> Setup:
        return Setup(
            kind=self.contest.name,
            game=self.game.resolved_spec,
            seed=fresh_seed(),
            seats=(first, second),
            terms=terms_of(self.contest),
            rated=rated,
        )
