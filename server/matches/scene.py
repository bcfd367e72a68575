"""One moment of a match as a picture: who plays, their scores and their boards."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from ...engine.game import Game, State
from . import captions, timeline
from .lettering import Align, can_write, write
from .match import Match

PAGE, LINE, INK, FAINT, ACCENT = "#16181c", "#363b44", "#e9ebee", "#a3a9b3", "#4fd1c0"
"""The dark theme of static/css/tokens.css."""
_LONGEST_NAME = 24  # an agent's spec can be far longer than a nickname


def drawable_names(names: Sequence[str]) -> list[str]:
    short = [name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…" for name in names]
    return [name if can_write(name) else f"Player {seat + 1}" for seat, name in enumerate(short)]


def board_picture(game: Game, state: State, width: int, height: int) -> Image.Image:
    """As large as fits."""
    picture = Image.fromarray(game.picture(state))
    scale = min(width / picture.width, height / picture.height)
    size = round(picture.width * scale), round(picture.height * scale)
    picture = picture.resize(size, Image.Resampling.HAMMING)
    ImageDraw.Draw(picture).rectangle((0, 0, size[0] - 1, size[1] - 1), outline=LINE)
    return picture


class Scene:
    """Boards up to `side` pixels square, under their seats' names. Of two legs, only the one in play."""

    def __init__(self, match: Match, names: Sequence[str], side: int) -> None:
        self.names = drawable_names(names)
        self._match, self._side = match, side
        self._type_size = side // 16
        self._head, self._gap = round(2.9 * self._type_size), side // 16
        width, height = board_picture(match.game, match.boards[0].state_at(0), side, side).size
        self._boards = 1 if match.layout == "legs" else len(match.boards)
        self._column = max(width, side * 3 // 5 * (len(names) // self._boards))
        self.size = self._boards * (self._column + self._gap) - self._gap, self._head + height

    def at(self, move: int) -> Image.Image:
        match, counts = self._match, timeline.steps_at(self._match, move)
        states = [board.state_at(count) for board, count in zip(match.boards, counts, strict=True)]
        picture = Image.new("RGB", self.size, PAGE)
        shown = [states[counts[1] > 0]] if match.layout == "legs" else states
        for column, state in enumerate(shown):
            board = board_picture(match.game, state, self._side, self._side)
            left = column * (self._column + self._gap) + (self._column - board.width) // 2
            picture.paste(board, (left, self._head))
        winner = match.result.winner if match.result and move == timeline.length(match) else None
        for seat, score in enumerate(captions.scores(match, states)):
            self._write_head(ImageDraw.Draw(picture), seat, score, ACCENT if seat == winner else INK)
        return picture

    def _write_head(self, pen: ImageDraw.ImageDraw, seat: int, score: str, colour: str) -> None:
        size, width, seats = self._type_size, self.size[0], len(self.names)
        room = (width + self._gap) / seats - self._gap
        align: Align = "right" if seat else "left"
        write(pen, self.names[seat], (seat * width, size), size, colour, room=room, align=align, bold=True)
        write(pen, score, (seat * width, 2.2 * size), round(0.8 * size), FAINT, room=room, align=align)
