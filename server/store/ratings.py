"""What a rated match changes: two ratings, a ladder's record and the tally."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from ...engine.game import Json
from ..matches.outcome import SeatOutcome
from ..players import scale
from ..players.rungs import ladder_agent
from . import players
from .schema import climbs, ratings, results, tallies
from .upsert import upsert


def settle(connection: Connection, match_id: str, seats: Sequence[SeatOutcome], when: datetime) -> list[Json]:
    """Returns what each seat's row of results says about its rating."""
    sides = _sides(connection, seats)
    lead = _lead_today(connection, seats, when)
    notes = []
    for seat, own, other in zip(seats, sides, sides[::-1], strict=True):
        exemption = scale.exemption(own, other, -lead if seat.seat else lead)
        skill = own.skill if exemption else scale.after(own, other)
        is_listed = seat.species == "agent" or bool(players.names(connection, [seat.player]))
        standing = {"species": seat.species, "floor": skill.floor, "listed": is_listed, "match_id": match_id}
        key = {"player": seat.player, "game": seat.game}
        upsert(connection, ratings, key, standing | skill._asdict(), _counts(seat))
        change = round(skill.rating) - round(own.skill.rating)
        notes.append(skill._asdict() | {"change": change, "exemption": exemption})
    for seat, rival in seats, seats[::-1]:
        if rival.species == "agent":
            _note_climb(connection, match_id, seat, str(rival.player))
        if seat.species == "person" and rival.species != "person":
            winner = "draws" if seat.points == rival.points else "humans" if seat.points else "machines"
            key = {"game": seat.game, "side": winner}
            upsert(connection, tallies, key, {"match_id": match_id}, {"matches": 1})
    return notes


def _counts(seat: SeatOutcome) -> dict[str, int]:
    return {"wins": int(seat.points == 1), "draws": int(seat.points == 0.5), "losses": int(seat.points == 0)}


def _sides(connection: Connection, seats: Sequence[SeatOutcome]) -> list[scale.Side]:
    both = select(ratings).where(
        ratings.c.game == seats[0].game, ratings.c.player.in_([seat.player for seat in seats])
    )
    stored = {row.player: row for row in connection.execute(both.order_by("player").with_for_update())}
    sides = []
    for seat in seats:
        agent = ladder_agent(seat.player)
        skill, played = scale.first_skill(agent.rung if agent else None), 0
        if row := stored.get(seat.player):
            skill, played = scale.Skill(row.rating, row.deviation), row.wins + row.draws + row.losses
        sides.append(scale.Side(seat.species, skill, played, seat.points or 0))
    return sides


def _lead_today(connection: Connection, seats: Sequence[SeatOutcome], when: datetime) -> int:
    """The first seat's wins less its losses against the second, in the last day's matches that counted."""
    # An agent plays everybody, so it is quicker to look through its opponent's day.
    near, far = sorted(seats, key=lambda seat: seat.species == "agent")
    theirs = results.alias()
    rival = select(theirs.c.player).where(
        theirs.c.match_id == results.c.match_id, theirs.c.seat == 1 - results.c.seat
    )
    margin = select(func.sum(2 * results.c.points - 1)).where(
        results.c.player == near.player,
        results.c.game == near.game,
        results.c.finished_at > when - timedelta(days=1),
        results.c.rated,
        func.coalesce(results.c.exemption, "") != "streak",
        rival.scalar_subquery() == far.player,
    )
    lead = round(connection.scalar(margin) or 0)
    return -lead if near.seat else lead


def _note_climb(connection: Connection, match_id: str, seat: SeatOutcome, rung: str) -> None:
    key = {"player": seat.player, "rung": rung}
    was_beaten = connection.scalar(select(climbs.c.wins).filter_by(**key))
    upsert(connection, climbs, key, {} if was_beaten else {"match_id": match_id}, _counts(seat))
