"""Pac-Man positions written on one line, with / between the lines."""

from qcade.engine.pacman.text import ACTIONS
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE
from qcade.engine.specs import join_spec

_AS_A_MAZE = str.maketrans("_x ", ".o_")


class Board:
    """A game on the position's maze, played by the names of the actions."""

    def __init__(self, text, **options):
        lines = text.split("/")
        maze = "/".join(line for line in lines if ":" not in line).translate(_AS_A_MAZE)
        self.game = make_game(join_spec("pacman", {"maze": maze} | options))
        self.state = self.game.new_state(0, "\n".join(lines))

    def play(self, moves, times=1):
        """In a duel, `up+left` is Pac-Man's move and the ghost's wish."""
        for move in moves.split() * times:
            for player, action in enumerate(map(ACTIONS.index, move.split("+"))):
                before = self.state.copy()
                self.game.step(self.state, player, action)
                self.events = self.game.events(before, player, action, self.state)
        return self

    def odds(self, number=1):
        """Of this ghost's next move, if Pac-Man stops."""
        state = self.game.after(self.state, 0, ACTIONS.index("stop"))
        while state["mover"] < number - 1:
            state = self.game.after(state, CHANCE, min(self.game.outcomes(state)))
        return {ACTIONS[way]: round(share, 9) for way, share in self.game.outcomes(state).items()}

    def __getitem__(self, key):
        """The value of a line of the position's text, or None."""
        lines = self.game.to_text(self.state).splitlines()
        return dict(line.split(": ") for line in lines if ":" in line).get(key)

    @property
    def score(self):
        return self.stats["score"]

    @property
    def view(self):
        return self.game.view(self.state)

    @property
    def stats(self):
        return self.game.stats(self.state)

    @property
    def outcome(self):
        """None while the game goes on; then how it ended, and whether that is a win."""
        return (self.game.ending(self.state), self.game.won(self.state)) if self.view["over"] else None


def classroom(text, **options):
    return Board(text, rules="classroom", **options)


def corridor(row, *headings):
    """The text of a maze that is this one row between two walls."""
    return "/".join([*headings, "%" * len(row), row, "%" * len(row)])


def play_on(game, state, dice, turns):
    """Yields (before, player, action, after) for a random game, with chance's turns."""
    for _ in range(turns):
        if game.is_over(state):
            return
        player = dice.choice(game.to_move(state))
        action = dice.choice(game.legal_actions(state, player))
        before, state = state, game.after(state, player, action)
        yield before, player, action, state
