"""The JSON API: creating matches, seeking in them, and asking agents."""

import contextlib

from flask import Blueprint, request

from ...agents.roster import check_visitors_agent
from ...engine.errors import InputError
from ...engine.game import Game, Json, State
from ...engine.registry import game_type, make_visitors_game
from ...engine.specs import split_spec
from ..arcade import arcade, visitor
from ..errors import ForbiddenError
from ..live.table import Table
from ..matches import analysis, secrecy, timeline
from ..matches.export import import_with_reasons
from ..matches.match import Match
from .access import open_table
from .messages import Ask, AskBranches, MazeFile, Message, MoveRange, NewMatch, Place, parse
from .new_match import setup_for

api = Blueprint("api", __name__, url_prefix="/api")


@api.post("/matches")
def create_match() -> Json:
    wanted, owner, hall = parse(NewMatch, request.get_json()), visitor(), arcade().hall
    arcade().readiness.require(wanted.game)
    hall.check_room(owner)
    setup = hall.analysts.run(setup_for, wanted, owner)
    arcade().house.keep_checkpoints(seat.agent for seat in setup.seats)
    table = hall.create(Match(setup), owner)
    if wanted.kind == "watch":
        table.set_pace(owner, wanted.pace)
    return {"id": table.id}


@api.post("/queue/leave")
def leave_the_queue() -> Json:
    parse(Message, request.get_json())
    arcade().hall.door.leave(visitor())
    return {}


@api.post("/imports")
def import_file() -> Json:
    hall = arcade().hall
    match, said = hall.importers.run(import_with_reasons, request.get_data(), arcade().readiness.require)
    for seat in match.setup.seats:
        with contextlib.suppress(InputError):  # its moves replay without its weights
            arcade().house.keep_checkpoints([seat.agent])
    table = hall.create(match, visitor())
    arcade().switchboard.notebook.keep_imported(table.id, said)
    return {"id": table.id}


@api.get("/matches/<match_id>/moves")
def moves(match_id: str) -> Json:
    wanted, table = parse(MoveRange, request.args.to_dict()), open_table(match_id)
    return {
        "moves": secrecy.visible_moments(table.match, table.seat_of(visitor()), wanted.start, wanted.count)
    }


@api.post("/positions")
def position() -> Json:
    place = parse(Place, request.get_json())
    if place.match is None:
        game, state = _written_position(place)
    else:
        table = _table_in_sight(place)
        game, state = table.match.game, analysis.state_in_match(table.match, place.board, place.step)
        _clear(table, place, "opinion")
    return {"text": game.to_text(state), "board": timeline.lone_board(game, state)}


@api.post("/mazes")
def maze() -> Json:
    file = parse(MazeFile, request.get_json())
    return {"maze": game_type(split_spec(file.game)[0]).maze_option(file.text)}


@api.post("/decisions")
def decision() -> Json:
    asked = parse(Ask, request.get_json())
    if asked.match is not None and asked.agent is None:
        table = _table_in_sight(asked)
        if said := arcade().switchboard.decision(table, asked.board, asked.step):
            return secrecy.abridged(said, _clear(table, asked, "decision"))
    question, reach = _question(asked)
    return secrecy.abridged(arcade().hall.analysts.run(analysis.describe_decision, question), reach)


@api.post("/branches")
def branches() -> Json:
    asked = parse(AskBranches, request.get_json())
    question, reach = _question(asked)
    if reach is not None and len(asked.path) >= reach:
        raise ForbiddenError("this match is live, so a search tree opens only as deep as play has gone since")
    return {"branches": arcade().hall.analysts.run(analysis.describe_branches, question, asked.path)}


def _question(asked: Ask) -> tuple[analysis.Question, int | None]:
    """With how many moves ahead its answer may look, if there is a limit."""
    if asked.match is None:
        return analysis.ask_of_position(*_written_position(asked), asked.agent), None
    table = _table_in_sight(asked)
    question = analysis.ask_of_match(
        table.match, asked.board, asked.step, asked.agent, table.seat_of(visitor())
    )
    if asked.agent is not None:
        check_visitors_agent(question.game, asked.agent)  # a refused request is no hint
        _note_hint(table)
    return question, _clear(table, asked, "decision" if asked.agent is None else "opinion")


def _table_in_sight(place: Place) -> Table:
    table = open_table(str(place.match), to_study=True)
    secrecy.check_visible(table.match, table.seat_of(visitor()), place.board, place.step)
    return table


def _clear(table: Table, place: Place, study: secrecy.Study) -> int | None:
    """What is refused to a stranger is a hint to a player. Returns how far ahead the answer may look."""
    match, step = table.match, analysis.deciding_step(table.match, place.board, place.step)
    if objection := secrecy.objection(match, place.board, step, study):
        if table.seat_of(visitor()) is None:
            raise ForbiddenError(objection)
        _note_hint(table)
    return secrecy.reach(match, place.board, step, study)


def _note_hint(table: Table) -> None:
    table.note_hint(visitor())
    arcade().hall.attend(table)


def _written_position(place: Place) -> tuple[Game, State]:
    arcade().readiness.require(str(place.game))
    game = make_visitors_game(str(place.game))
    return game, game.new_state(place.seed, place.position)
