"""The rating scale, and what one match does to two ratings."""

from typing import Literal, NamedTuple

from openskill.models import ThurstoneMostellerFull

from ...engine.game import Json
from ..matches.outcome import Species

START, WIDEST = 1500, 350
RUNG_STEP = 200
"""A rung starts this far above the one below it. That is a guess, so it is never shown."""
PROVISIONAL_ABOVE = 125
DAILY_LEAD = 5
FIRST_MATCHES, NEWCOMER_GAP = 5, 200

Exemption = Literal["streak", "newcomer"]

# With gamma at 1, a match between two updates as in TrueSkill. The default is far slower to grow sure.
_MODEL = ThurstoneMostellerFull(mu=START, sigma=WIDEST, beta=200, tau=5, epsilon=10, gamma=lambda *_: 1.0)


class Skill(NamedTuple):
    rating: float = START
    deviation: float = WIDEST

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE

    @property
    def floor(self) -> float:
        """The low end of the 95% interval. Boards rank by it, so that one lucky win tops none."""
        return self.rating - 2 * self.deviation

    def shown(self) -> Json:
        margin = round(2 * self.deviation)
        return {"rating": round(self.rating), "margin": margin, "provisional": self.is_provisional}


class Side(NamedTuple):
    species: Species
    skill: Skill
    played: int
    points: float


def first_skill(rung: int | None) -> Skill:
    return Skill() if rung is None else Skill(START + RUNG_STEP * (rung - 3))


def after(own: Side, other: Side) -> Skill:
    teams = [[_MODEL.rating(*side.skill)] for side in (own, other)]
    [rated], _ = _MODEL.rate(teams, ranks=[1 - own.points, 1 - other.points])
    return Skill(rated.mu, min(rated.sigma, WIDEST))


def exemption(own: Side, other: Side, lead: int) -> Exemption | None:
    """Why this match leaves `own` as it was, if it does. `lead` is its wins less its losses today."""
    if (own.points == 1 and lead >= DAILY_LEAD) or (own.points == 0 and lead <= -DAILY_LEAD):
        return "streak"
    # Anybody can be a newcomer again by clearing a cookie, and then lose on purpose.
    is_newcomer = other.species != "agent" and other.skill.is_provisional
    is_far_below = own.skill.rating - other.skill.rating > NEWCOMER_GAP
    return "newcomer" if is_newcomer and is_far_below and own.played >= FIRST_MATCHES else None
