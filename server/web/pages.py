"""The pages. Each is the same template, told by `boot` what to show."""

import contextlib
from typing import Any

from flask import Blueprint, Response, render_template, request

from ...engine.errors import InputError
from .. import titles
from ..arcade import arcade, visitor
from ..errors import ConflictError, NotFoundError, PreparingError
from ..matches.export import export_match
from .access import open_table
from .catalogue import catalogue, listing
from .links import full_url
from .previews import Preview, match_preview, page_preview

pages = Blueprint("pages", __name__)


def render_page(
    page: str, title: str, game: str | None = None, preview: Preview | None = None, /, **boot: object
) -> str:
    defaults = {
        "page": page,
        "games": [listing(name) for name in arcade().readiness.arcade_games],
        "served": list(arcade().readiness.games),
        "renamed": titles.new_words(),
        "match": None,
        "best": 0,
        "booth": arcade().booth is not None,
        "error": None,
    }
    if game is not None and not arcade().readiness.ask_for(game):
        defaults["page"] = "preparing"
    boot = defaults | {"game": catalogue(game) if game else None} | boot
    shared = {
        "preview": preview or page_preview(title, game),
        "origin": full_url(""),
        "address": full_url(request.url.removeprefix(request.host_url[:-1])),
    }
    return render_template("page.html", title=title, boot=boot, **shared)


def render_match_page(page: str, match_id: str, **boot: Any) -> str:
    try:
        table = open_table(match_id)
    except PreparingError as preparing:
        title = f"{listing(preparing.game)['title']} match · Qcade"
        return render_page(page, title, preparing.game, match=match_id, **boot)
    preview = match_preview(table)
    return render_page(
        page, f"{preview.title} · Qcade", table.match.game.name, preview, match=match_id, **boot
    )


def check_game(game: str) -> str:
    arcade().readiness.refuse_if_off(game)
    if game not in (games := arcade().readiness.arcade_games):
        offered = ", ".join(listing(name)["title"] for name in games)
        raise NotFoundError(f"there is no such game; this arcade has: {offered or 'only its lab'}")
    return game


@pages.get("/tour")
def tour() -> str:
    return render_page("tour", "Tour · Qcade")


@pages.get("/<any(play, versus, watch, train):page>/<game>")
def game_page(page: str, game: str) -> str:
    title = f"{page.capitalize()} {listing(check_game(game))['title']} · Qcade"
    if page not in ("play", "train"):
        return render_page(page, title, game)
    if page == "train" and "run" in request.args:
        _keep_if_shared(request.args["run"], request.args.get("checkpoint", type=int))
    record = arcade().hall.solo_record(visitor(), game)
    to_resume = {"match": record.unfinished, "left_off": record.left_off} if page == "play" else {}
    return render_page(page, title, game, best=record.best, **to_resume)


def _keep_if_shared(run_id: str, number: int | None) -> None:
    """A link that reaches a stranger has been shared, even if it was copied from the address bar."""
    shelf = arcade().school.shelf
    with contextlib.suppress(InputError):  # the page says what has become of it
        arcade().house.require()
        record = shelf.record(run_id)
        usable = [checkpoint.number for checkpoint in record.checkpoints if not checkpoint.expired]
        if visitor() not in record.visitors and usable:
            shelf.keep(run_id, number if number in usable else usable[-1])


@pages.get("/match/<match_id>")
def match_page(match_id: str) -> str:
    return render_match_page("match", match_id)


@pages.get("/match/<match_id>/export")
def export(match_id: str) -> Response:
    table = open_table(match_id, to_keep=True)
    if table.match.seed_is_secret:
        raise ConflictError(
            "this match can be exported once it ends; until then its file would show the future"
        )
    disposition = f'attachment; filename="qcade-{table.match.game.name}-{table.id}.json"'
    said = arcade().switchboard.notebook.everything(table.id)
    return Response(
        export_match(table.match, said),
        mimetype="application/json",
        headers={"Content-Disposition": disposition},
    )
