"""Tetris positions for tests, and translations between the engine and the reference."""

from qcade.engine import rules
from qcade.engine.registry import make_game
from qcade.engine.tetris.pieces import NAMES, box_cells

from .srs_reference import Piece

MODERN, SIMPLE = make_game("tetris:mode=endless"), make_game("tetris:rules=simple")

FOUR_READY = "#........./#########./#########./#########./#########."
"""An upright I on the right clears four lines, and leaves a cell."""
T_SLOT = "##......../#...######/##.#######"
"""A T spun in clears two lines."""


def position(rows="", game=MODERN, seed=0, **headings):
    """Rows are top first, with / between them."""
    lines = [f"{key}: {value}" for key, value in headings.items()]
    return game.new_state(seed, "\n".join([*lines, *rows.split("/")]))


def rows_of(state, game=MODERN):
    return "/".join(game.view(state)["rows"][::-1])


def filled_cells(state, game=MODERN):
    rows = game.view(state)["rows"]
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}


def rows_with(cells):
    height = 1 + max((y for _, y in cells), default=0)
    return "/".join("".join(".#"[(x, y) in cells] for x in range(10)) for y in reversed(range(height)))


def random_stack(dice, tallest=22):
    """Ragged and full of caves, with no full row."""
    height, density = dice.randint(0, tallest), dice.uniform(0.3, 0.8)
    tops = [height - dice.randint(0, 4) for _ in range(10)]
    gaps = {(dice.randrange(10), y) for y in range(height)}
    return {(x, y) for x in range(10) for y in range(tops[x]) if dice.random() < density} - gaps


def played(state, action, game=MODERN):
    """The state and the events after an action."""
    after = state.copy()
    game.step(after, 0, action)
    return after, game.events(state, 0, action, after)


def choices(state, game=MODERN):
    """What `played` gives for every legal action."""
    return [played(state, action, game) for action in game.legal_actions(state, 0)]


def best_clear(state, game=MODERN, spin=None):
    """Play the piece, without hold and with this spin, where it clears the most lines; lowest on a tie."""
    fitting = [each for each in choices(state, game) if not each[1]["swapped"] and each[1]["spin"] == spin]
    return max(fitting, key=lambda each: (len(each[1]["cleared"]), -sum(y for _, y in each[1]["cells"])))


def attacked(state, lines):
    rules.step(state, MODERN.tables, rules.RIVAL, lines)
    return state


def reference_piece(letter, rotation, x, y):
    """The reference's piece that covers the same cells as the engine's box at (x, y)."""
    cells = {(x + across, y + up) for across, up in box_cells(NAMES.index(letter), rotation)}
    (left, low), (own_left, own_low) = min(cells), min(Piece(letter, rotation, 0, 0).cells())
    piece = Piece(letter, rotation, left - own_left, low - own_low)
    assert piece.cells() == cells
    return piece
