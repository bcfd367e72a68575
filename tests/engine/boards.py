"""2048 positions on one line: "2 2 . . / . 4 . ." has two rows written and the rest empty."""

from qcade.engine.registry import make_game

GAME = make_game("2048")
UP, RIGHT, DOWN, LEFT = range(4)
STUCK = "2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2"


def text_of(board):
    rows = board.split(" / ")
    return "\n".join(rows + [". . . ."] * (4 - len(rows)))


def position(board, game=GAME, seed=0):
    return game.new_state(seed, text_of(board))


def written(state, game=GAME):
    tiles = [str(2**exponent) if exponent else "." for exponent in game.exponents(state)]
    rows = [" ".join(tiles[start : start + 4]) for start in range(0, 16, 4)]
    while rows[-1] == ". . . .":
        rows.pop()
    return " / ".join(rows)
