"""Turning and reaching, against the reference in srs_reference.py."""

import itertools
import random

import numpy as np
import pytest

from qcade.engine.tetris import movement
from qcade.engine.tetris.pieces import NAMES

from . import srs_reference as reference
from .stacks import MODERN, choices, filled_cells, position, random_stack, reference_piece, rows_with

TURNS = {1: movement.CLOCKWISE, -1: movement.ANTICLOCKWISE}


def columns_of(cells):
    return np.array([sum(1 << y for x, y in cells if x == column) for column in range(10)], np.uint32)


def engines_turn(filled, letter, pose, direction):
    arguments = NAMES.index(letter), movement.pose_at(*pose), TURNS[direction]
    turned, _ = movement.move(columns_of(filled), MODERN.tables, *arguments)
    return None if turned == movement.BLOCKED else reference_piece(letter, *movement.pose_parts(turned))


def landings(state, *, swapped=False):
    events = [events for _, events in choices(state) if events["swapped"] == swapped]
    return [(frozenset(map(tuple, each["cells"])), each["spin"]) for each in events]


@pytest.mark.parametrize("letter", NAMES)
def test_a_piece_appears_flat_and_left_of_centre_above_the_visible_rows(letter):
    pose = movement.spawn(columns_of(set()), MODERN.tables, NAMES.index(letter))
    assert reference_piece(letter, *movement.pose_parts(pose)) == reference.spawned(letter)


@pytest.mark.parametrize("letter", NAMES)
def test_the_browsers_table_holds_every_kick_of_the_offset_tables_in_order(letter):
    kicks = MODERN.browser_tables()["pieces"][letter]["kicks"]
    for rotation, (way, direction) in itertools.product(range(4), enumerate(TURNS)):
        tried = [reference_piece(letter, (rotation + direction) % 4, x, y) for x, y in kicks[rotation][way]]
        expected = reference.kick_candidates(reference_piece(letter, rotation, 0, 0), direction)
        assert list(dict.fromkeys(tried)) == expected


@pytest.mark.parametrize("letter", NAMES)
def test_a_turn_takes_the_first_kick_that_fits_or_fails(letter):
    for rotation, direction in itertools.product(range(4), TURNS):
        pose = rotation, 3, 8
        piece = reference_piece(letter, *pose)
        candidates = reference.kick_candidates(piece, direction)
        for size in range(len(candidates) + 1):
            for open_kicks in itertools.combinations(candidates, size):
                room = piece.cells().union(*(each.cells() for each in open_kicks))
                filled = set(itertools.product(range(10), range(20))) - room
                expected = reference.turn(filled, piece, direction)
                assert engines_turn(filled, letter, pose, direction) == (expected and expected[0])


@pytest.mark.parametrize(("letter", "count"), [*zip("IJLOSTZ", [17, 34, 34, 9, 17, 34, 17], strict=True)])
def test_poses_that_cover_the_same_cells_are_one_placement(letter, count):
    assert len(landings(position(piece=letter))) == count


def test_a_piece_can_be_tucked_under_an_overhang_but_not_into_a_closed_cave():
    corner = frozenset({(0, 0), (1, 0), (0, 1), (1, 1)}), None
    assert corner in landings(position("##......../........../..........", piece="O"))
    assert corner not in landings(position("###......./..#......./..#.......", piece="O"))


@pytest.mark.parametrize("seed", range(42))
def test_the_legal_placements_are_those_that_keys_can_reach(seed):
    dice = random.Random(seed)
    letter, held = NAMES[seed % 7], dice.choice("TTT" + NAMES)
    filled = random_stack(dice, 24 if seed % 2 else 8) - reference.spawned(letter).cells()
    state = position(rows_with(filled), piece=letter, hold=held)
    for piece, swapped in (letter, False), (held, True):
        found = landings(state, swapped=swapped)
        assert len(found) == len(set(found))
        assert set(found) == reference.placements(filled, piece)


@pytest.mark.parametrize("seed", range(21))
def test_each_path_is_legal_play_from_the_spawn_to_its_placement(seed):
    dice, letter = random.Random(seed), NAMES[seed % 7]
    filled = random_stack(dice, 24) - reference.spawned(letter).cells()
    for after, events in choices(position(rows_with(filled), piece=letter, hold="T")):
        path, spins = [reference_piece(events["piece"], *pose) for pose in events["path"]], [None]
        assert path[0] == reference.spawned(events["piece"])
        for piece, following in itertools.pairwise(path):
            spins = [spin for moved, spin in reference.moves(filled, piece) if moved == following]
            assert spins
        assert events["spin"] in spins
        assert path[-1].cells() == set(map(tuple, events["cells"]))
        assert (filled_cells(after), events["cleared"]) == reference.cleared(filled | path[-1].cells())


def test_a_piece_with_no_room_to_move_locks_where_it_appears():
    spawn = reference.spawned("T").cells()
    filled = set(itertools.product(range(1, 10), range(24))) - spawn
    [(_, events)] = choices(position(rows_with(filled), piece="T", hold="O"))
    assert (len(events["path"]), events["spin"], events["swapped"]) == (1, None, False)
