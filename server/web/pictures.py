"""Link previews' pictures, and a match as a GIF. Whoever asks is an onlooker, so all get the same."""

import io
import time
from collections.abc import Callable, Hashable, Iterator
from functools import partial

from flask import Blueprint, Response

from ..arcade import arcade
from ..errors import ConflictError, UnavailableError
from ..live.darkroom import Darkroom
from ..live.table import Table
from ..matches import animation, captions, cards
from ..matches.match import Entry, Match
from ..settings import MEGABYTE
from .access import open_table
from .catalogue import listing
from .pages import check_game
from .previews import PITCH, shows_its_end

pictures = Blueprint("pictures", __name__)

MOST_SECONDS, MOST_GIF_BYTES = 30, 12 * MEGABYTE
_CARDS = Darkroom(most_waiting=250, most_bytes=16 * MEGABYTE)
_GIFS = Darkroom(most_waiting=4, most_bytes=48 * MEGABYTE)
_BRIEFLY = {"Cache-Control": "private, max-age=60"}  # a name can change, and a match can be deleted


@pictures.get("/preview.png")
def site() -> Response:
    readiness = arcade().readiness
    ready = tuple(name for name in readiness.arcade_games if readiness.games[name].ready)
    return _card(ready, partial(cards.site_card, ready, PITCH))


@pictures.get("/preview/<game>.png")
def game(game: str) -> Response:
    arcade().readiness.require(check_game(game))
    return _card(game, partial(cards.game_card, game, listing(game)["title"], listing(game)["blurb"]))


@pictures.get("/preview/<game>/invitation.png")
def invitation(game: str) -> Response:
    arcade().readiness.require(check_game(game))
    words = f"You are invited to play {listing(game)['title']}. Open the link to join. There is no sign-up."
    return _card(("invitation", game), partial(cards.game_card, game, "A challenge!", words))


@pictures.get("/match/<match_id>/preview.png")
def match_card(match_id: str) -> Response:
    table = open_table(match_id)
    names = tuple(table.names)
    if not shows_its_end(table):
        about = table.match.game.name, captions.format_title(table.match), names
        return _card(about, partial(cards.unfinished_card, *about))
    return _card(_version(table), _from_a_copy(table, lambda match, _: cards.result_card(match, names)))


@pictures.get("/match/<match_id>/replay.gif")
def gif(match_id: str) -> Response:
    table = open_table(match_id, to_keep=True)
    if table.match.seed_is_secret:
        raise ConflictError("a GIF of this match can be made once it ends")
    drawn = _GIFS.picture(_version(table), _from_a_copy(table, partial(_gif, tuple(table.names))))
    disposition = f'inline; filename="qcade-{table.match.game.name}-{table.id}.gif"'
    return Response(drawn, mimetype="image/gif", headers=_BRIEFLY | {"Content-Disposition": disposition})


def _card(key: Hashable, draw: Callable[[], bytes]) -> Response:
    return Response(_CARDS.picture(key, draw), mimetype="image/png", headers=_BRIEFLY)


def _version(table: Table) -> Hashable:
    return table.id, table.match.skipped, len(table.match.log), tuple(table.names)


def _from_a_copy(table: Table, draw: Callable[[Match, Callable[[], None]], bytes]) -> Callable[[], bytes]:
    """Work for a thread, which play at the table cannot disturb. `draw` is given a check of its time."""
    setup, log = table.match.setup, list(table.match.log)

    def work() -> bytes:
        deadline = time.monotonic() + MOST_SECONDS

        def check_time() -> None:
            if time.monotonic() > deadline:
                raise UnavailableError("this match took too long to draw; export it and use `qcade replay`")

        def entries() -> Iterator[Entry]:
            for entry in log:
                check_time()
                yield entry

        return draw(Match(setup, entries()), check_time)

    return work


def _gif(names: tuple[str, ...], match: Match, check_time: Callable[[], None]) -> bytes:
    moves = animation.drawn_moves(match)
    while True:
        file = io.BytesIO()
        animation.write_gif(match, names, moves, file, lambda _: check_time())
        if file.tell() <= MOST_GIF_BYTES:
            return file.getvalue()
        moves = moves[::-2][::-1]
