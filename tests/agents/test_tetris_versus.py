"""The champion of the modern rules."""

import pytest

from qcade.agents.roster import make_agent
from qcade.engine.registry import make_game

WELL = "#.........\n" + "#########.\n" * 4


def first_move(spec, position, mode="endless"):
    game = make_game(f"tetris:mode={mode}")
    state = game.from_text(f"hole: 1\n{position}")
    action = make_agent(game, spec).choose(state, 0, 0)
    return game.events(state, 0, action, game.after(state, 0, action))


def test_it_takes_an_i_out_of_hold_for_a_tetris():
    events = first_move("champion:previews=0", f"piece: S\nnext: ZSZSZ\nhold: I\n{WELL}")
    assert (events["swapped"], events["sent"]) == (True, 4)


def test_it_spins_a_t_into_its_slot():
    events = first_move(
        "champion:previews=0", "piece: T\nnext: OOOOO\n####......\n###...####\n####.#####\n#########."
    )
    assert (events["spin"], events["sent"]) == ("full", 4)


def test_its_plan_reaches_an_i_in_the_previews():
    game = make_game("tetris:mode=endless")
    decision = make_agent(game, "champion").decide(
        game.from_text(f"piece: O\nnext: OOIOO\nhole: 1\n{WELL}"), 0, 0
    )
    assert next(term for term in decision.candidates[0].terms if term.option == "garbage").feature == 4


def test_it_sends_far_more_garbage_than_an_agent_that_only_survives():
    game = make_game("tetris:mode=endless")

    def sent(spec):
        state = game.new_state(1)
        assert len(make_agent(game, spec).play(state, [0], 0, 500)) == 500
        return game.stats(state)["sent"]

    assert sent("champion") > 4 * sent("bcts")


@pytest.mark.parametrize(("rules", "option"), [("modern", "previews"), ("simple", "width")])
def test_each_set_of_rules_has_its_own_champion(rules, option):
    assert f"{option}=" in make_agent(make_game(f"tetris:rules={rules}"), "champion").resolved_spec


@pytest.mark.parametrize("spec", ["champion", "champion:previews=0"])
def test_it_finishes_a_sprint_at_once(spec):
    events = first_move(spec, "piece: I\nnext: OTSZL\nlines: 39\n#.........\n######....", "sprint")
    assert events["cleared"] == [0]


def test_it_takes_a_perfect_clear():
    assert first_move("champion", "piece: O\nnext: TSZLJ\n########..\n########..")["sent"] == 10


def test_it_knows_which_placements_let_waiting_garbage_top_it_out():
    game = make_game("tetris:mode=endless")
    state = game.from_text("piece: O\nnext: TSZLJ\nhole: 1\npending: 6\n" + "#########.\n" * 13)
    fates = set()
    for candidate in make_agent(game, "champion:previews=0").decide(state, 0, 0).candidates:
        after = state.copy()
        game.step(after, 0, candidate.action)
        fates.add((game.is_over(after), candidate.terms[-1].name == "tops out"))
    assert fates == {(True, True), (False, False)}


def test_a_plans_terms_light_the_board_at_the_end_of_its_line():
    game = make_game("tetris:mode=endless")
    state = game.from_text("piece: S\nnext: ZSZSZ\nhole: 1\n#.#.#.#.#.\n.#########")
    decision = make_agent(game, "champion").decide(state, 0, 0)
    candidate = decision.candidates[-1]
    for step in decision.line(candidate.action)[: candidate.rated_after]:
        state = game.after(state, step.player, step.action)
    rows, holes = game.view(state)["rows"], next(term for term in candidate.terms if term.option == "holes")
    covered = {
        10 * y + x
        for y, row in enumerate(rows)
        for x in range(10)
        if row[x] == "." and any(above[x] != "." for above in rows[y:])
    }
    assert (set(holes.cells), holes.feature, game.stats(state)["moves"]) == (covered, len(covered), 5)
    assert covered


def test_a_beam_finds_better_plans_and_explains_them():
    game = make_game("tetris")
    greedy, wide = make_agent(game, "champion"), make_agent(game, "champion:beam=16")
    state, gains = game.new_state(0), []
    for _ in range(10):
        decision = wide.decide(state, 0, 0)
        best = decision.candidates[0]
        assert sum(term.value for term in best.terms) == pytest.approx(best.value)
        assert len([step for step in decision.line(best.action) if step.player == 0]) == 5
        gains.append(best.value - greedy.values(state, 0, 0).max())
        game.step(state, 0, decision.action)
    assert sum(gains) > 0
