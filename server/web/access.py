"""Which matches a visitor may open. Every route and event that is given a match's id comes through here."""

from ..arcade import arcade, visitor
from ..challenges.steward import stop
from ..errors import ForbiddenError
from ..live.table import Table
from ..store import challenges


def open_table(match_id: str, *, to_study: bool = False) -> Table:
    """`to_study` is for whatever leads to an agent's advice, which a try must go without until it ends."""
    table = arcade().hall.table(match_id)
    if table.match.setup.challenge:
        _guard_try(table, table.match.setup.challenge, to_study)
    return table


def _guard_try(table: Table, challenge_id: str, to_study: bool) -> None:
    """A replay shows what a seed holds, so while others may play it, only its player and teacher see it."""
    clerk, match = arcade().clerk, table.match
    challenge = clerk.read(challenges.find, challenge_id)  # none, once its teacher has erased it
    if challenge is None or not arcade().steward.is_open(challenge):
        stop(table)
        match.is_sealed = False
    elif table.seat_of(visitor()) is None and visitor() != challenge.teacher:
        until = "its class closes" if challenge.teacher else "the day ends at midnight, UTC"
        raise ForbiddenError(f"this match is part of a challenge, so it stays hidden until {until}")
    elif to_study and table.seat_of(visitor()) is not None and not match.result:
        raise ForbiddenError("a try has no hints; you can study it once it ends")
    if challenge and challenge.teacher:
        entrant = clerk.read(challenges.entrant, challenge_id, str(match.setup.players[0]))
        table.names[0] = entrant.name if entrant and not entrant.removed else match.setup.seats[0].name
