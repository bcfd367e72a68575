"""Snake positions written on one line, with / between the rows."""

from qcade.engine.grid import DIRECTIONS
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE
from qcade.engine.specs import join_spec


class Board:
    """A game of the position's size, played by the names of the directions."""

    def __init__(self, text, **options):
        lines = text.split("/")
        rows = [line for line in lines if ":" not in line]
        size = {} if options.get("levels") else {"width": len(rows[0]), "height": len(rows)}
        self.game = make_game(join_spec("snake", size | {"length": 2} | options))
        self.state = self.game.from_text("\n".join(lines))

    def play(self, moves):
        """In a duel, `up+left` is a move of each snake. Fruit that is due comes on the first free cell."""
        for move in moves.split():
            while self.game.to_move(self.state) == [CHANCE]:
                self.state = self.game.after(self.state, CHANCE, min(self.game.outcomes(self.state)))
            for player, action in enumerate(map(DIRECTIONS.index, move.split("+"))):
                before, self.state = self.state, self.game.after(self.state, player, action)
                self.events = self.game.events(before, player, action, self.state)
        return self

    @property
    def rows(self):
        return "/".join(line for line in self.game.to_text(self.state).splitlines() if ":" not in line)

    @property
    def view(self):
        return self.game.view(self.state)

    @property
    def stats(self):
        return self.game.stats(self.state)

    @property
    def fates(self):
        return [snake["fate"] for snake in self.view["snakes"]]

    @property
    def outcome(self):
        """None while the game goes on; then how it ended, and whether that is a win."""
        return (self.game.ending(self.state), self.game.won(self.state)) if self.view["over"] else None


def duel(text, **options):
    return Board(text, snakes=2, **options)
