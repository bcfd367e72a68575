"""A Bayes filter: the chance of each place where an unseen ghost may be, given all that Pac-Man has observed.

No ghost's odds hang on another's place, bar the third arcade ghost's, so each has a filter of its own.
"""

from typing import NamedTuple

import numpy as np

from ...engine.bits import stack_words
from ...engine.game import Game
from ...engine.jit import Array, Record, inline, kernel, layout, widen
from ...engine.pacman import ghosts
from ...engine.pacman.board import (
    ARCADE_GHOSTS,
    CELL,
    GHOST,
    MOST_CELLS,
    MOST_GHOSTS,
    NONE,
    STATE,
    STOP,
    TRAIL,
    exits,
)
from ...engine.pacman.movement import junction, touches, turn_back, ways_on
from ...engine.pacman.paths import flood
from ...engine.pacman.rules import advance_ghost
from ...engine.pacman.sight import is_in_view, trail_cell, trail_heading
from .hindsight import ROUND, recall

GUESS = layout(ghost=GHOST, chance=np.float64)

_TRACK = layout(
    count=np.int64,  # of its guesses
    origin=GHOST,  # They follow from this,
    played=np.int64,  # and so many
    rounds=(ROUND, (TRAIL,)),  # of these.
)

_MIRRORING_GHOST, _MIRRORING_TENTHS = 2, 6
_NEGLIGIBLE = 1e-6
"""Under arcade rules a smaller chance is dropped, or there would be thousands of guesses."""


class Tracker(NamedTuple):
    tracks: Array
    guesses: Array
    """A row for each ghost. The chances of the first `tracks[ghost].count` add up to 1."""
    recalled: Array
    moved: Array
    slots: Array
    """Where in `moved` the guess with each cell, heading and progress is, or NONE."""
    board: Array
    """The maze and the level of the tracks, with Pac-Man where he stood in the round being played."""


def new_tracker(game: Game) -> Tracker:
    cells = int(game.tables["size"])
    room = cells * (STOP + 1) * CELL + 1
    return Tracker(
        np.zeros(MOST_GHOSTS, _TRACK),
        np.zeros((MOST_GHOSTS, room), GUESS),
        np.zeros(1, _TRACK),
        np.zeros(room, GUESS),
        np.full((cells, STOP + 1, CELL), NONE, np.int32),
        np.zeros(1, STATE),
    )


@inline
def _odds(board: Record, tables: Record, ghost: Record, number: int) -> tuple[int, int, int]:
    """As `ghosts.choices`. But the third arcade ghost aims by the first, of whose past there is no record."""
    ways, preferred, tenths = ghosts.choices(board, tables, ghost, number)
    is_chasing = tables.behaviour == ARCADE_GHOSTS and not ghost.scared and not ghosts.is_scattering(board)
    if is_chasing and number == _MIRRORING_GHOST:
        at = junction(ghost, tables, ghosts.speed_of(board, tables, ghost, number))
        return ways_on(board, ghost, at), preferred, _MIRRORING_TENTHS
    return ways, preferred, tenths


@kernel
def _predict(tracker: Tracker, tables: Record, number: int, this: Record) -> int:
    """Send each guess down every way open to it, but for those that meet Pac-Man. Returns how many moved."""
    board, moved, count = tracker.board[0], tracker.moved, 0
    for index in range(tracker.tracks[number].count):
        guess = tracker.guesses[number, index]
        if this.fright:
            guess.ghost.scared = this.fright
            if tables.arcade:
                turn_back(guess.ghost, tables)
        if touches(guess.ghost, tables, board.pacman):
            continue
        ways, preferred, tenths = _odds(board, tables, guess.ghost, number)
        for way in range(4):
            if not ways >> way & 1:
                continue
            moved[count] = guess
            ghost = moved[count].ghost
            advance_ghost(board, tables, ghost, number, way)
            if touches(ghost, tables, board.pacman):
                continue
            if ways & (ways - 1):
                moved[count].chance *= ghosts.probability(ways, preferred, tenths, way)
            twin = tracker.slots[ghost.cell, ghost.heading, ghost.progress]
            if twin == NONE:
                tracker.slots[ghost.cell, ghost.heading, ghost.progress] = count
                count += 1
            else:
                moved[twin].chance += moved[count].chance
    is_phase_over = this.ticks and this.phase_clock + 1 in ghosts.PHASE_ENDS
    for index in range(count):
        ghost = moved[index].ghost
        tracker.slots[ghost.cell, ghost.heading, ghost.progress] = NONE
        if is_phase_over and tables.arcade and tables.behaviour == ARCADE_GHOSTS:
            turn_back(ghost, tables)
    return count


@kernel
def _condition(tracker: Tracker, tables: Record, number: int, count: int) -> None:
    """Bayes' rule: he saw nothing, so keep the moved guesses that are out of view, and scale them to 1."""
    guesses, kept, total = tracker.guesses[number], 0, 0.0
    least = _NEGLIGIBLE if tables.arcade else 0.0
    for index in range(count):
        guess = tracker.moved[index]
        if guess.chance > least and not is_in_view(tables, tracker.board[0].pacman, guess.ghost.cell):
            guesses[kept] = guess
            kept += 1
            total += guess.chance
    for index in range(kept):
        guesses[index].chance /= total
    tracker.tracks[number].count = kept


@kernel
def _spread(tracker: Tracker, tables: Record, number: int, scared: int) -> int:
    """The prior: every way of having come to any cell that the ghost can reach is as likely as another.

    That is where a random ghost's wanderings settle. Returns how many guesses it put in `moved`.
    """
    board, reached, count = tracker.board[0], stack_words(MOST_CELLS), 0
    flood(board, tables, widen(board.ghosts[number].gate), np.bool_(False), reached)
    for cell in range(tables.size):
        for way in range(4 if reached[cell] != NONE else 0):
            if not exits(board, cell) >> way & 1:
                continue
            for is_half_way in range(2 if scared else 1):
                ghost = tracker.moved[count].ghost
                ghost.cell = cell if is_half_way else tables.neighbours[cell, way]
                ghost.heading, ghost.progress, ghost.scared = way, is_half_way * CELL // 2, scared
                tracker.moved[count].chance = 1
                count += 1
    return count


@kernel
def _play(tracker: Tracker, tables: Record, number: int, this: Record) -> None:
    board, track = tracker.board[0], tracker.tracks[number]
    board.pacman, board.heading = trail_cell(this.entry), trail_heading(this.entry)
    board.phase_clock = this.phase_clock
    _condition(tracker, tables, number, _predict(tracker, tables, number, this))
    track.rounds[track.played] = this
    track.played += 1


@inline
def _leads_up_to(track: Record, recalled: Record) -> bool:
    """Whether a track was worked out from the same origin, and from the first of the same rounds."""
    old, new = track.origin, recalled.origin
    is_same = 0 < track.played <= recalled.played and old.cell == new.cell and old.heading == new.heading
    is_same &= old.progress == new.progress and old.scared == new.scared
    for index in range(track.played if is_same else 0):
        then, now = track.rounds[index], recalled.rounds[index]
        is_same &= then.entry == now.entry and then.ticks == now.ticks and then.phase_clock == now.phase_clock
    return bool(is_same)


@kernel
def _follow(tracker: Tracker, state: Record, tables: Record, number: int) -> None:
    track, recalled = tracker.tracks[number], tracker.recalled[0]
    recalled.played = recall(state, tables, number, recalled.origin, recalled.rounds)
    if not _leads_up_to(track, recalled):
        track.origin, track.played, track.count = recalled.origin, 0, 1
        tracker.guesses[number, 0].ghost, tracker.guesses[number, 0].chance = track.origin, 1
        if track.origin.cell == NONE:
            track.count = _spread(tracker, tables, number, widen(track.origin.scared))
            for index in range(track.count):
                tracker.guesses[number, index] = tracker.moved[index]
    while track.played < recalled.played:
        _play(tracker, tables, number, recalled.rounds[track.played])
    if track.count == 0 or (track.played == 0 and track.origin.cell == NONE):
        # Nothing fits, as in a position written by hand. All that he knows is that it is out of view.
        tracker.board[0].pacman, track.played = state.pacman, 0
        scared = widen(state.ghosts[number].scared)
        _condition(tracker, tables, number, _spread(tracker, tables, number, scared))


@kernel
def track_ghosts(tracker: Tracker, state: Record, tables: Record) -> None:
    """Bring the guesses up to date. A ghost that is not hidden has none.

    They are a function of the maze, the level, the origin and the rounds. So the last call's are carried on
    only where all of those match, and then the sums are the very ones that starting afresh would do.
    """
    board = tracker.board[0]
    differences = board.cleared ^ state.cleared
    for cell in range(tables.size):
        differences |= exits(board, cell) ^ exits(state, cell)
    for number in range(state.ghost_count):
        differences |= board.ghosts[number].gate ^ state.ghosts[number].gate
    tracker.board[0] = state
    board.ghosts[0].cell = NONE  # where it is now says nothing of where the third ghost aimed
    for number in range(state.ghost_count):
        track = tracker.tracks[number]
        is_hidden = state.ghosts[number].cell == NONE
        if differences or not is_hidden:
            track.played = track.count = 0
        if is_hidden:
            _follow(tracker, state, tables, number)


@inline
def put(board: Record, number: int, guess: Record) -> None:
    """Put a hidden ghost where a guess has it."""
    ghost = board.ghosts[number]
    ghost.cell, ghost.heading, ghost.progress = guess.ghost.cell, guess.ghost.heading, guess.ghost.progress


def whereabouts(tracker: Tracker, number: int) -> Array:
    """The chance that a hidden ghost is on each cell."""
    guesses = tracker.guesses[number, : tracker.tracks[number]["count"]]
    return np.bincount(guesses["ghost"]["cell"], guesses["chance"], len(tracker.slots))
