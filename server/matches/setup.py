"""Everything that is fixed when a match starts. With the log, it is the whole match."""

import secrets
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ...agents.agent import Agent
from ...agents.roster import Rung
from ...engine.contest import Contest
from ...engine.game import MAX_SEED

Kind = Literal["solo", "watch", "race", "duel"]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED, strict=True)]
Spec = Annotated[str, Field(max_length=2000)]
Name = Spec


def fresh_seed() -> int:
    return secrets.randbelow(MAX_SEED + 1)


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Seat(_Stored):
    name: Name
    holder: Name | None = None
    """The visitor who moves it. Never sent or exported."""
    agent: Spec | None = None
    """A resolved spec; none for a person."""
    fingerprint: Name = ""
    seed: Seed = 0
    rung: int | None = Field(None, ge=1, le=5)
    pace_ms: int = Field(0, ge=0, le=60_000)


class Terms(_Stored):
    """A copy of the contest's terms, so that tuning a contest leaves stored matches as they were."""

    move_cap: int = Field(ge=1)
    turn_ms: int = Field(ge=1)
    countdown_ms: int = Field(3000, ge=0)
    measures: tuple[Name, ...] = Field(min_length=1, max_length=4)
    lead: Name


class Setup(_Stored):
    kind: Kind
    game: Spec
    seed: Seed
    seed_chosen: bool = False
    position: str | None = None
    seats: tuple[Seat, ...] = Field(min_length=1, max_length=2)
    terms: Terms | None = None
    imported: bool = False


def person_seat(visitor: str) -> Seat:
    return Seat(name="Player", holder=visitor)


def agent_seat(agent: Agent, seed: int) -> Seat:
    return Seat(name=agent.spec, agent=agent.resolved_spec, fingerprint=agent.fingerprint, seed=seed)


def rung_seat(agent: Agent, rung: Rung, number: int, seed: int) -> Seat:
    ranked = {"name": rung.name, "rung": number, "pace_ms": round(1000 * rung.pace)}
    return agent_seat(agent, seed).model_copy(update=ranked)


def terms_of(contest: Contest) -> Terms:
    return Terms(
        move_cap=contest.move_cap,
        turn_ms=1000 * contest.turn_seconds,
        measures=contest.measures,
        lead=contest.lead,
    )
