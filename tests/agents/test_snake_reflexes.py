"""Snake's two agents that see no further than the next cell: `manhattan` and `qlearning`."""

import statistics

import pytest

from qcade.agents.evaluation import Trial
from qcade.agents.roster import make_agent, make_learner
from qcade.engine.registry import make_game


def decide(agent, rows, options="", player=0):
    """Returns the decision, and the value of each move by its label."""
    lines = rows.split()
    game = make_game(f"snake:width={len(lines[0])},height={len(lines)},length=2,{options}")
    decision = make_agent(game, agent).decide(game.new_state(0, "\n".join(lines)), player, 0)
    return decision, {game.label(player, c.action): c.value for c in decision.candidates}


def mean_score(agent):
    return statistics.fmean(e.score for e in Trial("snake:tail=solid", agent).play(range(10**6, 10**6 + 200)))


def test_manhattan_counts_steps_to_the_fruit_and_shuns_death():
    assert decide("manhattan", "..... >R#.* .....")[1] == {"up": -4, "down": -4, "right": -102}
    assert decide("manhattan", "..*.. ...>R .....")[1] == {"up": -2, "down": -4, "right": -104}


def test_manhattan_takes_the_short_way_round_a_board_that_wraps():
    assert decide("manhattan", "..... *..>R .....", "wrap=true")[1] == {"right": 0, "up": -2, "down": -2}


def test_manhattans_weights_are_options():
    decision, values = decide("manhattan:distance=-3,death=0", "..... >R#.* .....")
    assert values == {"right": -6, "up": -12, "down": -12}
    terms = [(term.option, term.feature, term.weight) for term in decision.candidates[0].terms]
    assert terms == [("distance", 2, -3), ("death", 1, 0)]


@pytest.mark.parametrize("agent", ["manhattan", "qlearning"])
def test_a_tail_is_safe_to_follow_unless_it_is_solid(agent):
    def is_shunned(tail):
        values = decide(agent, "*>v. .L<. ....", f"tail={tail}")[1]
        return values["up"] < values["down"] - 50

    assert is_shunned("solid")
    assert not is_shunned("free")


@pytest.mark.parametrize("agent", ["manhattan", "qlearning"])
def test_either_seat_of_a_duel_decides_alike(agent):
    first = decide(agent, "..N.* >Rn.. ..n..", "snakes=2", 0)[1]
    second = decide(agent, "..U.* eE^.. ..^..", "snakes=2", 1)[1]
    assert first == second
    assert min(first, key=first.get) == "right"


def test_qlearning_sees_one_state_in_a_position_turned_a_quarter():
    facing_right, right_values = decide("qlearning", "....* ..... .>R#. ..... .....")
    facing_down, down_values = decide("qlearning", "..... ..v.. ..D.. ..#.. ....*")
    assert (
        facing_right.note == facing_down.note == "It sees danger ahead, and the fruit ahead and to the left."
    )
    turned = {"up": "right", "right": "down", "down": "left"}
    assert {turned[move]: value for move, value in right_values.items()} == down_values


def test_qlearning_draws_what_it_read():
    decision, _ = decide("qlearning", ">R#. .... ...*")
    assert [(overlay.name, overlay.kind, overlay.cells) for overlay in decision.overlays] == [
        ("safe cells", "cells", [5]),
        ("deadly cells", "cells", [2]),
        ("where the fruit lies", "area", [6, 7, 10, 11]),
    ]
    assert decision.note == "It sees danger to its left and ahead, and the fruit ahead and to the right."
    assert all(candidate.visits for candidate in decision.candidates)


def test_qlearning_finds_the_fruit_across_an_edge_that_wraps():
    assert "fruit straight ahead" in decide("qlearning", "..... *..>R .....", "wrap=true")[0].note


@pytest.mark.parametrize(("axes", "lowest", "highest"), [("snake", 25, 400), ("board", 0, 20)])
def test_qlearning_learns_well_only_in_the_snakes_own_axes(tmp_path, axes, lowest, highest):
    learner = make_learner(make_game("snake:tail=solid"), f"qlearning:axes={axes}", 1)
    learner.start(2**52)
    for _ in range(400):
        learner.practise(10_000)
    learner.save(tmp_path)
    assert lowest <= mean_score(f"qlearning:weights={tmp_path}") <= highest


def test_the_shipped_table_eats_25_fruit_a_game():
    assert mean_score("qlearning") >= 25
