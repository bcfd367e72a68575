"""What the viewers of a table are sent: the protocol's Header and Frame."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict

from ...engine.game import Json
from ..matches import secrecy, timeline, verdict
from ..matches.board import Board
from .table import Phase, Table


def header(table: Table, visitor: str | None) -> Json:
    match = table.match
    seats = [
        seat.model_dump(include={"agent", "rung"})
        | {
            "name": table.names[number],
            "player": None if match.setup.challenge and seat.holder else match.setup.players[number],
            "bot": seat.bot is not None,
            "pace": 1000 / seat.pace_ms if seat.pace_ms else None,
            "places": [p._asdict() for p in match.places(number)],
        }
        for number, seat in enumerate(match.setup.seats)
    ]
    return {
        "id": table.id,
        "kind": match.setup.kind,
        "game": match.game.spec,
        "solo_game": match.game.solo_spec,
        "layout": match.layout,
        "real_time": match.game.timing is not None,
        "ticks": match.boards[0].beat is not None,
        "seats": seats,
        "you": table.seat_of(visitor),
        "owner": visitor == table.owner,
        "seed": None if match.seed_is_secret else match.setup.seed,
        "imported": match.setup.imported,
        "rated": match.setup.rated,
        "challenge": match.setup.challenge,
    }


def signature(table: Table) -> tuple[object, ...]:
    """Changes whenever there is a new frame to send."""
    match, phase = table.match, table.phase
    arriving = [match.garbage_due(board, table.clock) for board in range(len(match.boards))]
    crowd = round(20 * math.log1p(table.viewers.audience))  # a large one is told of changes of 5%
    is_on_a_beat = match.boards[0].beat and phase == "playing"  # its next frame can carry a remark
    remarks = [] if is_on_a_beat else [(r["board"], r["step"]) for r in table.remarks.values()]
    people = crowd, table.viewers.absent_seats
    return len(match.log), match.skipped, arriving, phase, table.pacer.pace, people, remarks


def addressed(table: Table, seq: int, connections: Iterable[str]) -> Iterator[tuple[Json, set[str]]]:
    """Each different frame that these viewers are due, with those who get it. Players come first."""
    seats = table.match.holders
    audiences: dict[int | None, set[str]] = {seat: set() for seat in (*seats.values(), None)}
    for connection in connections:
        audiences[seats.get(table.viewers[connection].visitor or "")].add(connection)
    for seat, audience in audiences.items():
        if audience:
            yield frame(table, seq, seat), audience


def frame(table: Table, seq: int, seat: int | None = None) -> Json:
    """For whoever holds this seat, or else for a spectator."""
    match = table.match
    counts, phase, is_guarded = secrecy.visible_steps(match, seat), table.phase, secrecy.is_guarded(match)
    boards = [_live_board(table, number, count, seat, is_guarded) for number, count in enumerate(counts)]
    return {
        "match": table.id,
        "seq": seq,
        "phase": phase,
        "timer": _timer(table, phase, seat),
        "attendance": table.attendance_for(seat),
        "clock": max((match.tick if phase == "over" else table.clock) - match.opens_at, 0),
        "skipped": match.skipped,
        "length": timeline.length(match, counts),
        "active": match.active,
        "boards": boards,
        "lead": timeline.lead(match, counts),
        "result": _result(table),
        "assisted": match.assisted,
        "counted_score": None if match.setup.terms else match.counted_score,
        "timeouts": 0 if seat is None else match.timeouts[seat],
        "lapses": list(map(dict, match.lapses)) if any(each.bot for each in match.setup.seats) else None,
        "pace": table.pacer.pace,
        "viewers": table.viewers.audience,
        "delay": secrecy.delay(match, "decision"),
        "embargo": [
            {study: secrecy.embargo(match, board, study) for study in secrecy.STUDIES}
            for board in range(len(boards))
        ],
        "thinking": list(table.remarks.values()) if seat is None else [],
    }


def forget_drawings(table: Table) -> None:
    for board in table.match.boards:
        board.drawn.clear()


def _live_board(table: Table, number: int, count: int, viewer: int | None, is_guarded: bool) -> Json:
    match, board = table.match, table.match.boards[number]
    moment = count, board.version if count == len(board.steps) else None, match.skipped
    shown = _drawn(board, "board", (moment, is_guarded), lambda: secrecy.visible_board(match, number, count))
    if count < len(board.steps):
        return shown | {"held": True}
    shown = shown | {"version": board.version, "arriving": match.garbage_due(number, table.clock)}
    if board.was_undone:
        shown["last"] = None
    if viewer is None or board.beat or match.game.timing or match.setup.seats[viewer].is_machine:
        return shown
    if (place := match.place_to_move(viewer)) and place.board == number:
        shown |= _drawn(board, "choices", (moment, place), lambda: _choices(board, place.player))
    return shown


def _drawn(board: Board, part: str, occasion: object, draw: Callable[[], Json]) -> Json:
    """Most frames change one board only, and players and spectators share both."""
    if part not in board.drawn or board.drawn[part][0] != occasion:
        board.drawn[part] = occasion, draw()
    return board.drawn[part][1]


def _choices(board: Board, player: int) -> Json:
    legal = board.legal_actions(player)
    return {"choices": [timeline.choice(board.game, board.state, player, action) for action in legal]}


def _timer(table: Table, phase: Phase, viewer: int | None) -> Json | None:
    match, terms = table.match, table.match.setup.terms
    if phase == "over":
        return None
    if terms and phase != "playing":
        return table.waiting_timer(viewer)
    if table.metronome and (left := table.metronome.time_left(table.clock)):
        return {"ms": left[0], "of": left[1]}
    timed_seats = range(len(match.setup.seats)) if viewer is None else [viewer]
    deadlines = [deadline for seat in timed_seats if (deadline := match.deadline(seat))]
    if terms and deadlines:
        return {"ms": min(deadlines) - table.clock, "of": terms.turn_ms}
    return (
        {"ms": match.ends_at - table.clock, "of": match.ends_at - match.opens_at} if match.ends_at else None
    )


def _result(table: Table) -> Json | None:
    match = table.match
    if match.setup.imported and not match.result:
        return asdict(verdict.result(match.boards, match.setup.terms, None, "Exported before the end"))
    return asdict(match.result) if match.result else None
