"""Special tiles: the runs that make them, and what they clear."""

from ..bits import count_ones
from ..jit import Record, inline, kernel
from .board import (
    BOMB,
    CELL,
    COLOUR_BOMB,
    COLUMN_CLEARER,
    EVERY_ROW,
    FIRED,
    MARGIN,
    ROW_CLEARER,
    SIDE,
    SWAPS,
    cell_mask,
    first_row,
    mask_of,
    special_at,
    swapped_cells,
    tile_at,
)
from .runs import completing_colours

NO_SWAP = SWAPS
"""In place of an action, for a wave that fell into place by itself."""

_CLEARER = ROW_CLEARER | COLUMN_CLEARER
_SPENT = 16  # in `made`: this cell's run has made its special


@inline
def _reach(state: Record, column: int, row: int, across: int, down: int) -> int:
    """How many more of this cell's colour follow it in one direction."""
    tile, count = tile_at(state, column, row), 0
    column, row = column + across, row + down
    while 0 <= row < SIDE and tile & tile_at(state, column, row):  # the margin ends a row
        column, row, count = column + across, row + down, count + 1
    return count


@kernel
def _make_at(state: Record, column: int, row: int, wanted: int) -> None:
    """Leave a special here if the runs through this cell earn one of the `wanted` kinds."""
    if not state.doomed[column] & cell_mask(row) or state.made[column] & cell_mask(row):
        return
    left, right = _reach(state, column, row, -1, 0), _reach(state, column, row, 1, 0)
    above, below = _reach(state, column, row, 0, -1), _reach(state, column, row, 0, 1)
    wide, tall = left + 1 + right, above + 1 + below
    if max(wide, tall) >= 5:
        earned = COLOUR_BOMB
    elif min(wide, tall) >= 3:
        earned = BOMB
    else:
        earned = ROW_CLEARER if wide == 4 else COLUMN_CLEARER if tall == 4 else 0
    if earned & wanted:
        for spent in range(column - left, column + right + 1 if wide >= 3 else 0):
            state.made[spent] |= _SPENT << CELL * row
        for spent in range(row - above, row + below + 1 if tall >= 3 else 0):
            state.made[column] |= _SPENT << CELL * spent
        state.made[column] |= earned << CELL * row


@inline
def _kinds_in_reach(state: Record) -> int:
    """The specials that the runs on the board could earn. Most waves have none, and skip the slow search."""
    fives = crossings = fours = 0
    for column in range(SIDE):
        left, right, beside, above, below, between = completing_colours(state, column)
        tiles = state.tiles[MARGIN + column]
        fives |= tiles & (left & right | above & below)
        crossings |= tiles & (left | right | beside) & (above | below | between)
        fours |= tiles & (left & beside | above & between)
    return COLOUR_BOMB * (fives != 0) | BOMB * (crossings != 0) | _CLEARER * (fours != 0)


@kernel
def _make(state: Record, action: int, wanted: int) -> None:
    """Each special lands on a swapped cell if it can, else on its run's first."""
    if action != NO_SWAP:
        column, row, other_column, other_row = swapped_cells(action)
        _make_at(state, column, row, wanted)
        _make_at(state, other_column, other_row, wanted)
    for column in range(SIDE):
        cells = state.doomed[column]
        while cells:
            row, cells = first_row(cells)
            _make_at(state, column, row, wanted)


@inline
def _doom_area(state: Record, column: int, row: int, across: int, down: int) -> None:
    """Every tile up to so many columns and rows away. A blast passes through fixed cells."""
    rows = 0
    for reached in range(max(row - down, 0), min(row + down + 1, SIDE)):
        rows |= cell_mask(reached)
    for reached in range(max(column - across, 0), min(column + across + 1, SIDE)):
        state.doomed[reached] |= rows & state.movable[reached]


@inline
def _doom_colour(state: Record, tile: int, turning_into: int) -> None:
    """Every tile of a colour. Plain ones may first become specials, with clearers taking turns."""
    for column in range(SIDE):
        cells = mask_of(state.tiles[MARGIN + column] & tile * EVERY_ROW)
        state.doomed[column] |= cells
        kind = turning_into ^ _CLEARER if turning_into & _CLEARER and column % 2 else turning_into
        state.specials[column] |= cells & ~mask_of(state.specials[column]) & kind * EVERY_ROW


@inline
def _commonest_colour(state: Record) -> int:
    """Among the tiles that are not yet doomed. The first colour wins a tie."""
    best, most = 0, 0
    for colour in range(state.colours):
        count = 0
        for column in range(SIDE):
            count += count_ones(state.tiles[MARGIN + column] & ~state.doomed[column] & EVERY_ROW << colour)
        if count > most:
            best, most = 1 << colour, count
    return best


@kernel
def _set_off(state: Record) -> None:
    """Fire each doomed special, and those that its blast reaches."""
    column = 0
    while column < SIDE:
        specials = state.specials[column] & state.doomed[column]
        waiting = specials & ~mask_of(specials & FIRED * EVERY_ROW) if specials else 0
        if not waiting:
            column += 1
            continue
        row, _ = first_row(waiting)
        kind = special_at(state, column, row)
        state.specials[column] |= FIRED << CELL * row
        if kind == COLOUR_BOMB:
            _doom_colour(state, _commonest_colour(state), 0)
        else:
            across = SIDE if kind == ROW_CLEARER else int(kind == BOMB)
            down = SIDE if kind == COLUMN_CLEARER else int(kind == BOMB)
            _doom_area(state, column, row, across, down)
        column = 0


@kernel
def add_specials(state: Record, action: int) -> None:
    """With the runs doomed: note the specials that they make, strongest first, and fire those they hold."""
    kinds = _kinds_in_reach(state)
    if kinds:
        for wanted in (COLOUR_BOMB, BOMB, _CLEARER):
            if kinds & wanted:
                _make(state, action, wanted)
        for column in range(SIDE):
            state.made[column] &= ~(_SPENT * EVERY_ROW)
    _set_off(state)


@inline
def is_combination(state: Record, action: int) -> bool:
    column, row, other_column, other_row = swapped_cells(action)
    first, second = special_at(state, column, row), special_at(state, other_column, other_row)
    return (first != 0 and second != 0) or (first | second) == COLOUR_BOMB


@kernel
def combine(state: Record, action: int) -> None:
    """Spend two swapped specials, or a colour bomb and a tile, on one blast about the swap's first cell."""
    column, row, other_column, other_row = swapped_cells(action)
    first, second = special_at(state, column, row), special_at(state, other_column, other_row)
    tiles = tile_at(state, column, row) | tile_at(state, other_column, other_row)
    kinds = first | second
    for spent_column, spent_row, kind in ((column, row, first), (other_column, other_row, second)):
        state.doomed[spent_column] |= cell_mask(spent_row)
        if kind == COLOUR_BOMB or not kinds & COLOUR_BOMB:  # a colour bomb's partner fires with its colour
            state.specials[spent_column] |= FIRED << CELL * spent_row

    if first == second == COLOUR_BOMB:
        _doom_area(state, column, row, SIDE, SIDE)
    elif kinds & COLOUR_BOMB:
        _doom_colour(state, tiles, kinds ^ COLOUR_BOMB)
    elif kinds == BOMB:
        _doom_area(state, column, row, 2, 2)
    else:
        spread = int(kinds & BOMB != 0)  # a cross, which a bomb makes three cells thick
        _doom_area(state, column, row, SIDE, spread)
        _doom_area(state, column, row, spread, SIDE)
    _set_off(state)
