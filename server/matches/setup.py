"""Everything that is fixed when a match starts. With the log, it is the whole match."""

import hashlib
import secrets
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from ...agents.agent import Agent
from ...agents.roster import Rung
from ...engine.contest import Contest, Layout
from ...engine.errors import InputError, unknown
from ...engine.game import MAX_SEED, RIVALS, Game, State
from ...engine.specs import split_spec

Kind = Literal["solo", "watch", "race", "duel"]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED, strict=True)]
Spec = Annotated[str, Field(max_length=2000)]
Name = Spec
_Position = Annotated[str, Field(max_length=100_000)]
_Rng = Annotated[list[Annotated[int, Field(ge=0, lt=2**64)]], Field(max_length=64, fail_fast=True)]


def fresh_seed() -> int:
    return secrets.randbelow(MAX_SEED + 1)


def player_id(visitor: str) -> str:
    """What the public knows a visitor by. The visitor's own id cannot be worked out from it."""
    return hashlib.sha256(visitor.encode()).hexdigest()[:12]


def rung_id(game: str, contest: str, rung: int) -> str:
    return f"{game}-{contest}-{rung}"


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Seat(_Stored):
    name: Name
    holder: Name | None = None
    """The visitor who moves it. Never sent or exported."""
    agent: Spec | None = None
    """A resolved spec; none for a person or a bot."""
    bot: Name | None = None
    """The player id of an outside bot."""
    fingerprint: Name = ""
    seed: Seed = 0
    rung: int | None = Field(None, ge=1, le=5)
    pace_ms: int = Field(0, ge=0, le=60_000)

    @property
    def is_machine(self) -> bool:
        return bool(self.agent or self.bot)


class Terms(_Stored):
    """A copy of the contest's terms, so that tuning a contest leaves stored matches as they were."""

    layout: Layout
    measures: tuple[Name, ...] = Field(min_length=1, max_length=4, fail_fast=True)
    lead: Name
    countdown_ms: int = Field(3000, ge=0)
    move_cap: int | None = Field(None, ge=1)
    turn_ms: int | None = Field(None, ge=1)
    limit_ms: int | None = Field(None, ge=1)
    garbage_rises_after_ms: int | None = Field(None, ge=0)
    fresh_dice: bool = False
    """Each move draws from a stream of its own, so a board that has drawn more gives nothing away."""


class Stretch(_Stored):
    """Where the log of a very long match takes up: each board's position, and the words of its RNG."""

    skipped: int = Field(ge=1, le=MAX_SEED)
    positions: list[_Position] = Field(max_length=2, fail_fast=True)
    rngs: list[_Rng] = Field(max_length=2, fail_fast=True)

    @classmethod
    def of(cls, game: Game, states: list[State], skipped: int) -> Self:
        rngs = [state["rng"].tolist() for state in states]
        return cls(skipped=skipped, positions=list(map(game.to_text, states)), rngs=rngs)

    def states(self, game: Game, boards: int) -> list[State]:
        if [len(rng) for rng in self.rngs] != [len(game.blank["rng"])] * boards or len(
            self.positions
        ) != boards:
            raise InputError("the last stretch does not fit this match's boards")
        states = [game.new_state(0, position) for position in self.positions]
        for state, rng in zip(states, self.rngs, strict=True):
            state["rng"] = rng
        return states


class Setup(_Stored):
    kind: Kind
    game: Spec
    seed: Seed
    seed_chosen: bool = False
    pace_chosen: bool = False
    position: _Position | None = None
    seats: tuple[Seat, ...] = Field(min_length=1, max_length=2, fail_fast=True)
    terms: Terms | None = None
    move_cap: int | None = Field(None, ge=1)
    """Ends a match that has no terms after this many moves."""
    stretch: Stretch | None = None
    imported: bool = False
    rated: bool = False
    """Settled at the start, so that nobody can slip out of a losing match by taking a hint."""
    challenge: Name | None = None
    """The challenge that this is a try at."""

    @property
    def players(self) -> list[str | None]:
        """Each seat's public id; none for an agent off the ladder, or anybody in an imported match."""

        def player(seat: Seat) -> str | None:
            if seat.rung:
                return rung_id(split_spec(self.game)[0], self.kind, seat.rung)
            return player_id(seat.holder) if seat.holder else seat.bot

        return [None if self.imported else player(seat) for seat in self.seats]

    @property
    def is_customised(self) -> bool:
        return self.seed_chosen or self.pace_chosen or self.position is not None

    def starts(self, game: Game) -> list[State]:
        boards = 1 if self.terms and self.terms.layout == "shared" else len(self.seats)
        if self.stretch:
            return self.stretch.states(game, boards)
        # Only boards that move in step may share a seed. On any others, one could be played from the other.
        apart = self.terms is not None and self.terms.layout != "parallel"
        seeds = ((self.seed + number * apart) % (MAX_SEED + 1) for number in range(boards))
        return [game.new_state(seed, self.position) for seed in seeds]

    def check(self, game: Game) -> None:
        kind, terms, seats = self.kind, self.terms, len(self.seats)
        if (terms is None) != (kind in ("solo", "watch")):
            raise InputError("a race or a duel has terms, and no other match does")
        players = 2 if terms and terms.layout in ("legs", "shared") else 1
        if game.players != players:
            raise InputError(f"this {kind} match needs a game for {players}, and {game.spec} is not one")
        if seats not in {"solo": (1,), "watch": (1, 2)}.get(kind, (2,)):
            raise InputError(f"a {kind} match cannot have {seats} seats")
        if terms is None:
            return
        if terms.garbage_rises_after_ms is not None and terms.layout != "timed":
            raise InputError("only boards that each run at their own pace trade garbage")
        garbage = () if terms.garbage_rises_after_ms is None else ("sent", "received")
        start = game.new_state(0)
        if terms.layout == "abreast" and game.beat(start) is None:
            raise InputError(f"{game.spec} has no beat for two boards to keep")
        stats, measures = game.stats(start), (*terms.measures, terms.lead)
        rivals = [RIVALS + measure for measure in measures if terms.layout == "shared"]
        for measure in (*measures, *rivals, *garbage):
            if measure not in stats:
                raise unknown("measure", measure, stats)


def person_seat(visitor: str) -> Seat:
    return Seat(name="Player", holder=visitor)


def bot_seat(bot: str, pace_ms: int = 0) -> Seat:
    return Seat(name="Bot", bot=bot, pace_ms=pace_ms)


def agent_seat(agent: Agent, seed: int) -> Seat:
    return Seat(name=agent.spec, agent=agent.resolved_spec, fingerprint=agent.fingerprint, seed=seed)


def rung_seat(agent: Agent, rung: Rung, number: int, seed: int) -> Seat:
    ranked = {"name": rung.name, "rung": number, "pace_ms": round(1000 * rung.pace)}
    return agent_seat(agent, seed).model_copy(update=ranked)


def terms_of(contest: Contest) -> Terms:
    def ms(seconds: int | None) -> int | None:
        return None if seconds is None else 1000 * seconds

    return Terms(
        layout=contest.layout,
        measures=contest.measures,
        lead=contest.lead,
        move_cap=contest.move_cap,
        turn_ms=ms(contest.turn_seconds),
        limit_ms=ms(contest.seconds),
        garbage_rises_after_ms=ms(contest.garbage_rises_after),
        fresh_dice=contest.layout == "parallel",
    )
