"""What the viewers of a table are sent: the protocol's Header and Frame."""

from dataclasses import asdict

from ...engine.game import Json
from ..matches import timeline
from .table import AWAY_LIMIT_MS, Table


def header(table: Table, visitor: str | None) -> Json:
    match = table.match
    seats = [
        seat.model_dump(include={"name", "agent", "rung"})
        | {"places": [p._asdict() for p in match.places(number)]}
        for number, seat in enumerate(match.setup.seats)
    ]
    return {
        "id": table.id,
        "kind": match.setup.kind,
        "game": match.game.spec,
        "solo_game": match.game.solo_spec,
        "layout": "legs" if match.in_legs else "parallel",
        "seats": seats,
        "you": table.seat_of(visitor),
        "owner": visitor == table.owner,
        "seed": None if match.seed_is_secret else match.setup.seed,
        "imported": match.setup.imported,
    }


def signature(table: Table) -> tuple[object, ...]:
    """Changes whenever there is a new frame to send."""
    return len(table.match.log), table.phase, table.pace, len(table.viewers)


def frame(table: Table, seq: int) -> Json:
    match = table.match
    boards = [_live_board(table, number) for number in range(len(match.boards))]
    return {
        "match": table.id,
        "seq": seq,
        "phase": table.phase,
        "timer": _timer(table),
        "length": timeline.length(match),
        "active": match.active,
        "boards": boards,
        "lead": timeline.lead(match, boards),
        "result": _result(table),
        "assisted": match.assisted,
        "counted_score": match.counted_score,
        "timeouts": match.timeouts,
        "pace": table.pace,
        "viewers": len(table.viewers),
    }


def _live_board(table: Table, number: int) -> Json:
    match, board = table.match, table.match.boards[number]
    shown = timeline.board_at(board, len(board.steps)) | {"version": board.version}
    if board.was_undone:
        shown["last"] = None
    for player in board.turn:
        seat = match.seat_at(number, player)
        if match.setup.seats[seat].holder and match.place_to_move(seat) == (number, player):
            legal = match.game.legal_actions(board.state, player)
            shown["choices"] = [timeline.choice(match.game, board.state, player, action) for action in legal]
    return shown


def _timer(table: Table) -> Json | None:
    match, terms = table.match, table.match.setup.terms
    if terms is None or table.phase == "over":
        return None
    if table.phase == "paused":
        return {"ms": AWAY_LIMIT_MS - table.away_ms, "of": AWAY_LIMIT_MS}
    if table.phase == "countdown":
        return {"ms": match.opens_at - table.clock, "of": terms.countdown_ms}
    deadlines = [deadline for seat in range(len(match.boards)) if (deadline := match.deadline(seat))]
    return {"ms": min(deadlines) - table.clock, "of": terms.turn_ms} if deadlines else None


def _result(table: Table) -> Json | None:
    if table.match.result:
        return asdict(table.match.result)
    if table.match.setup.imported:
        return {"winner": None, "reason": "Exported before the end", "standings": table.match.standings()}
    return None
