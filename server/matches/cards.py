"""The pictures of link previews."""

import functools
import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from ...agents.roster import make_agent, roster
from ...engine.game import Game, State
from ...engine.registry import make_visitors_game
from . import captions, timeline
from .lettering import wrap, write
from .match import Match
from .scene import ACCENT, FAINT, INK, PAGE, Scene, board_picture, drawable_names

WIDTH, HEIGHT = 1200, 630
_MARGIN = 60
_SHOWN_RUNG, _SHOWN_MOVES = 3, 190


def site_card(games: Sequence[str], pitch: str) -> bytes:
    card = Image.new("RGB", (WIDTH, HEIGHT), PAGE)
    pen, room = ImageDraw.Draw(card), WIDTH - 2 * _MARGIN
    write(pen, "Qcade", (WIDTH / 2, 150), 96, ACCENT, room=room, align="centre", bold=True)
    write(pen, pitch, (WIDTH / 2, 222), 32, INK, room=room, align="centre")
    boards = [board_picture(*_in_play(name), 226, 250) for name in games]
    left = (WIDTH + 24 - sum(board.width + 24 for board in boards)) // 2
    for name, board in zip(games, boards, strict=True):
        card.paste(board, (left, 405 - board.height // 2))
        middle = left + board.width / 2
        write(pen, _in_play(name)[0].title, (middle, 574), 24, FAINT, room=200, align="centre")
        left += board.width + 24
    return _png(card)


def game_card(name: str, heading: str, words: str) -> bytes:
    """Its board is from a game played for the purpose, so it gives nothing away."""
    card, side = Image.new("RGB", (WIDTH, HEIGHT), PAGE), HEIGHT - 2 * _MARGIN
    board = board_picture(*_in_play(name), side, side)
    card.paste(board, (WIDTH - _MARGIN - (side + board.width) // 2, (HEIGHT - board.height) // 2))
    pen, room = ImageDraw.Draw(card), WIDTH - side - 3 * _MARGIN
    write(pen, "Qcade", (_MARGIN, 100), 40, ACCENT, room=room, bold=True)
    write(pen, heading, (_MARGIN, 280), 68, INK, room=room, bold=True)
    for row, line in enumerate(wrap(words, 32, room)[:5]):
        write(pen, line, (_MARGIN, 350 + 46 * row), 32, FAINT, room=room)
    return _png(card)


def unfinished_card(name: str, title: str, names: Sequence[str]) -> bytes:
    return game_card(name, title, " against ".join(drawable_names(names)))


def result_card(match: Match, names: Sequence[str]) -> bytes:
    card, scene = Image.new("RGB", (WIDTH, HEIGHT), PAGE), Scene(match, names, 400)
    pen, room = ImageDraw.Draw(card), WIDTH / 2 - _MARGIN
    card.paste(scene.at(timeline.length(match)), ((WIDTH - scene.size[0]) // 2, 130))
    verdict, title = str(captions.verdict(match, scene.names)), captions.format_title(match)
    write(pen, verdict, (_MARGIN, 84), 52, ACCENT, room=room + 100, bold=True)
    write(pen, f"{title} · Qcade", (WIDTH - _MARGIN, 80), 30, FAINT, room=room - 130, align="right")
    return _png(card)


@functools.cache
def _in_play(name: str) -> tuple[Game, State]:
    """A middling agent's game, some way in."""
    game = make_visitors_game(name)
    state = game.new_state(1)
    agent = make_agent(game, roster(name).ladders["race"][_SHOWN_RUNG - 1].agent)
    agent.play(state, [0], 0, _SHOWN_MOVES)
    return game, state


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
