"""The compiled classroom rules against plain Python, move for move and probability for probability."""

import random
from collections import Counter

import pytest

from qcade.engine.pacman.board import CELL
from qcade.engine.pacman.text import ACTIONS
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

from .pacman_reference import Classroom, apart, moved

MAZES = [
    "%%%%%%%%%/%Po__%_G%/%o%%_o__%/%_o_%%%_%/%%_____.%/%G_%_%3_%/%%%%%%%%%",  # dead ends
    "%%%%%%%%%%/%oP_o____%/%_o______%/%o___%%_2%/%____G_1.%/%%%%%%%%%%",  # open floor
    "%%%%%%/%P.oG%/%%%%%%",
    "parlour",
    "nook",
]


def as_the_reference_has_it(game, state):
    def place(cell):
        return cell % game.width, game.height - 1 - cell // game.width

    view = game.view(state)
    ghosts = []
    for ghost in view["ghosts"]:
        heading = None if ghost["heading"] is None else ACTIONS[ghost["heading"]]
        at = moved(place(ghost["cell"]), heading or "stop", ghost["progress"] / CELL)
        ghosts.append((at, heading, ghost["scared"]))
    marks = "".join(view["rows"])
    dots, capsules = ({place(cell) for cell, mark in enumerate(marks) if mark == wanted} for wanted in ".o")
    result = ("won" if game.won(state) else "lost") if view["over"] else None
    return place(view["pacman"]["cell"]), ghosts, dots, capsules, game.stats(state)["score"], result


def play_both(game, dice, met):
    state = game.new_state(0)
    reference = Classroom(game.view(state)["rows"], directional=game.options.ghosts == "directional")
    for turn in range(300):
        player, mover = (0, None) if (number := turn % (1 + len(reference.ghosts))) == 0 else (CHANCE, number)
        assert game.to_move(state) == [player]
        score = reference.score
        if mover:
            ghost = reference.ghosts[mover - 1]
            odds = reference.ghost_odds(ghost)
            assert {ACTIONS[way]: share for way, share in game.outcomes(state).items()} == pytest.approx(odds)
            (move,) = dice.choices(list(odds), list(odds.values()))
            met["rounded"] += ghost.timer == 1 and apart(ghost.at, (0, 0)) % 1 == 0
            reference.move_ghost(ghost, move)
        else:
            assert [ACTIONS[action] for action in game.legal_actions(state, 0)] == reference.pacman_moves()
            move = dice.choice(reference.pacman_moves())
            reference.move_pacman(move)
        state = game.after(state, player, ACTIONS.index(move))
        ghosts = [(ghost.at, ghost.heading, ghost.timer) for ghost in reference.ghosts]
        expected = reference.pacman, ghosts, reference.dots, reference.capsules, reference.score
        assert as_the_reference_has_it(game, state) == (*expected, reference.result)
        met["eaten"] += 190 < reference.score - score < 490
        if reference.result:
            met[reference.result] += 1
            return


@pytest.mark.parametrize("ghosts", ["random", "directional"])
def test_the_classroom_plays_as_the_reference_does(ghosts):
    met, dice = Counter(), random.Random(0)
    for maze in MAZES:
        for _ in range(20):
            play_both(make_game(f"pacman:rules=classroom,maze={maze},ghosts={ghosts}"), dice, met)
    assert min(met[kind] for kind in ("won", "lost", "eaten", "rounded")) >= 3, met
