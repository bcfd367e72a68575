"""The JSON API for training runs."""

from typing import Annotated

from flask import Blueprint, Response, request, send_file
from pydantic import Field, RootModel

from ...agents.learn.checkpoints import checkpoint_folder
from ...agents.weights_file import WEIGHTS_FILE
from ...engine.errors import unknown
from ...engine.game import Json
from ...engine.registry import make_visitors_game
from ..arcade import arcade, visitor
from ..errors import NotFoundError
from ..titles import reworded
from ..training.offers import offers
from .messages import Message, NewRun, parse

_MOST_LISTED = 20

training = Blueprint("training", __name__, url_prefix="/api")


class Changes(RootModel[dict[str, Annotated[float, Field(strict=True, allow_inf_nan=False)]]]):
    pass


@training.get("/training/<game>")
def overview(game: str) -> Json:
    arcade().readiness.refuse_if_off(game)
    if game not in (games := arcade().readiness.arcade_games):
        raise unknown("game", game, games)
    school, me, on_offer = arcade().school, visitor(), list(offers(game).values())
    if on_offer:
        school.trainers.ask_for(on_offer[0])  # they are likely to press Start next
    offered = [offer.describe(school.settings.train_seconds) for offer in on_offer]
    theirs = [r for r in reversed(school.shelf.records.values()) if me in r.visitors and r.names[0] == game]
    runs = [arcade().gallery.describe(record, me) for record in theirs[:_MOST_LISTED]]
    return {"learners": reworded(offered), "runs": runs, "most_seconds": school.settings.train_seconds}


@training.post("/runs")
def start() -> Json:
    wanted = parse(NewRun, request.get_json())
    arcade().readiness.require(wanted.game)
    game = arcade().hall.analysts.run(make_visitors_game, wanted.game)
    return _described(arcade().school.start(visitor(), game, wanted).id)


@training.get("/runs/<run_id>")
def run(run_id: str) -> Json:
    school = arcade().school
    points = school.points(school.shelf.record(run_id))
    return {"run": _described(run_id), "points": points}


@training.post("/runs/<run_id>/<any(pause, resume, stop):order>")
def control(run_id: str, order: str) -> Json:
    parse(Message, request.get_json())  # JSON, which another site's form cannot send
    school = arcade().school
    {"pause": school.pause, "resume": school.resume, "stop": school.stop}[order](visitor(), run_id)
    return _described(run_id)


@training.post("/runs/<run_id>/adjust")
def adjust(run_id: str) -> Json:
    arcade().school.adjust(visitor(), run_id, parse(Changes, request.get_json()).root)
    return _described(run_id)


@training.post("/runs/<run_id>/checkpoints/<int:number>/keep")
def keep(run_id: str, number: int) -> Json:
    parse(Message, request.get_json())
    shelf = arcade().school.shelf
    return shelf.record(run_id).describe_checkpoint(shelf.keep(run_id, number))


@training.get("/runs/<run_id>/checkpoints/<int:number>/weights")
def download(run_id: str, number: int) -> Response:
    shelf = arcade().school.shelf
    record, checkpoint = shelf.record(run_id), shelf.checkpoint(run_id, number)
    path = checkpoint_folder(record.folder, number) / WEIGHTS_FILE
    try:
        return send_file(path, as_attachment=True, download_name=record.file_name(checkpoint))
    except FileNotFoundError:
        raise NotFoundError("this checkpoint's file has been removed") from None


def _described(run_id: str) -> Json:
    return arcade().gallery.describe(arcade().school.shelf.record(run_id), visitor())
