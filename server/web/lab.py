"""The labs' pages, and their one API: a question in, its answer out."""

from flask import Blueprint, current_app, request

from ...engine.game import Json
from ..arcade import arcade
from ..errors import NotFoundError, PreparingError
from ..guard.fair import FairThreads
from ..lab.lab import Lab
from ..lab.registry import LABS
from ..titles import reworded
from .messages import parse
from .pages import render_page

lab = Blueprint("lab", __name__)
# One thread of their own: a class that presses Run then queues there, and not ahead of anybody's match.
lab.record_once(lambda state: state.app.extensions.update(lab_threads=FairThreads(1)))


def _served(game: str) -> Lab:
    arcade().readiness.refuse_if_off(game)
    if game not in (labs := arcade().readiness.labs):
        raise NotFoundError(f"there is no such lab; choose from: {', '.join(labs) or 'none'}")
    return LABS[game]


def _listing() -> list[Json]:
    return [
        {"name": name, "title": reworded(LABS[name].title), "blurb": reworded(LABS[name].blurb)}
        for name in arcade().readiness.labs
    ]


@lab.get("/lab", strict_slashes=False)
def index() -> str:
    return render_page("labs", "Lab · Qcade", labs=_listing())


@lab.get("/lab/<game>")
def page(game: str) -> str:
    title = f"{reworded(_served(game).title)} lab · Qcade"
    if not arcade().readiness.ask_for(game):
        return render_page("preparing", title, lab=game)
    return render_page("lab", title, labs=_listing(), lab=game)


@lab.post("/api/lab/<game>/<question>")
def ask(game: str, question: str) -> Json:
    questions = _served(game).questions
    if question not in questions:
        raise NotFoundError(f"this lab has no such question; choose from: {', '.join(questions)}")
    if not arcade().readiness.ask_for(game):
        raise PreparingError(game)
    shape, answer = questions[question]
    threads: FairThreads = current_app.extensions["lab_threads"]
    return threads.run(answer, parse(shape, request.get_json()))
