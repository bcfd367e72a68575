"""Match-3 positions written on one line, with / between the rows."""

from qcade.engine.match3.level import LETTERS
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE
from qcade.engine.specs import join_spec


class Board:
    """A position of seven colours, unless it says otherwise. Chance moves only when told to."""

    def __init__(self, text, **options):
        self.game = make_game(join_spec("match3", options))
        self.state = self.game.from_text("colors: 7\n" * ("colors" not in text) + text.replace("/", "\n"))

    def _play(self, player, action):
        before, self.state = self.state, self.game.after(self.state, player, action)
        self.events = self.game.events(before, player, action, self.state)
        return self

    def swap(self, label):
        (player,) = self.game.to_move(self.state)
        return self._play(player, [self.game.label(player, action) for action in range(144)].index(label))

    def refill(self, letters):
        """The holes fill column by column, from the top."""
        for letter in letters:
            self._play(CHANCE, LETTERS.index(letter))
        return self

    def shuffle(self, way=0):
        return self._play(CHANCE, len(LETTERS) + way)

    @property
    def lines(self):
        return self.game.to_text(self.state).splitlines()

    @property
    def rows(self):
        return "/".join(line for line in self.lines if ":" not in line)

    @property
    def headings(self):
        return dict(line.split(": ") for line in self.lines if ":" in line)

    @property
    def swaps(self):
        return {self.game.label(0, action) for action in self.game.valid_swaps(self.state).nonzero()[0]}

    @property
    def turn(self):
        return self.game.to_move(self.state)

    @property
    def stats(self):
        return self.game.stats(self.state)
