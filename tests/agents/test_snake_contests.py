"""The racer, the duelist and their ladders."""

import functools

import pytest

from qcade.agents.roster import make_agent
from qcade.agents.snake.ladder import LADDERS
from qcade.agents.snake.maximin import play_tick
from qcade.agents.snake.territory import rate, rate_ending
from qcade.engine.registry import make_game

RACE = "snake:bonus=true,seconds=90"
DUEL = "snake:snakes=2"


def decide(game_spec, agent_spec, rows, player=0, **headings):
    """The game, the position and the decision, for rows of a board set apart by spaces."""
    rows = rows.split()
    game = make_game(f"{game_spec},width={len(rows[0])},height={len(rows)}")
    lines = [f"{key.replace('_', '-')}: {value}" for key, value in headings.items()]
    state = game.from_text("\n".join(lines + rows))
    return game, state, make_agent(game, agent_spec).decide(state, player, 0)


def best_moves(*position, **headings):
    game, _, decision = decide(*position, **headings)
    top = decision.candidates[0].value
    return {game.label(0, candidate.action) for candidate in decision.candidates if candidate.value == top}


def test_the_racers_path_leads_through_a_cell_that_its_tail_will_have_left():
    _, _, decision = decide(RACE, "racer", "....... .*..... .>>>v.. ...L<.. .......")
    assert len(decision.candidates[0].overlays[0].cells) == 1 + 4
    assert decision.candidates[0].overlays[0].cells[-1] == 8
    assert "fruit" in decision.note


def test_a_one_cell_racer_does_not_plan_to_reverse():
    assert best_moves("snake:grow=false", "racer", "..... *.R.. .....") == {"up", "down"}


@pytest.mark.parametrize(
    ("agent", "left", "move"), [("racer", 4, "down"), ("racer", 3, "up"), ("racer:bonus=false", 4, "up")]
)
def test_the_racer_goes_for_a_bonus_only_in_time(agent, left, move):
    rows = "..*.. ..... >>R.. ..... ..... ..... ..$.."
    assert best_moves(RACE, agent, rows, bonus=left) == {move}


@pytest.mark.parametrize(
    ("agent", "clock", "goes_in"),
    [("racer", 0, False), ("racer:room=false", 0, True), ("racer", 89_750, True)],
)
def test_the_racer_enters_a_dead_end_only_if_careless_or_as_time_runs_out(agent, clock, goes_in):
    rows = "...... ...### >>R.*# ...### ......"
    assert (best_moves(RACE, agent, rows, clock=clock) == {"right"}) == goes_in


@pytest.mark.parametrize(
    ("agent", "hunger", "move"),
    [("racer:reaction=3", 2, "right"), ("racer:reaction=3", 3, "up"), ("racer:reaction=3,sight=3", 0, "up")],
)
def test_a_slow_racer_carries_on_until_it_notices_the_fruit(agent, hunger, move):
    assert best_moves(RACE, agent, "..*.. ..... ..... >>R.. .....", hunger=hunger) == {move}


def test_the_duelist_contests_a_fruit_only_when_longer_and_bold():
    longer, shorter = "....... ....... >>R*Ww. ....... .......", "....... ....... .>R*Www ....... ......."
    greedy = "duelist:depth=1,territory=0,centre=0"
    assert best_moves(DUEL, greedy, longer) == {"right"}
    assert "right" not in best_moves(DUEL, greedy, shorter)
    assert "right" not in best_moves(DUEL, f"{greedy},bold=false", longer)


def test_the_duelist_risks_a_clash_rather_than_crash():
    assert best_moves(DUEL, "duelist", "U.Www. ^..... ...... .....* ......") == {"right"}


def test_the_duelist_finds_a_forced_win_that_a_shallow_search_cannot_see():
    rows = "eE..... >>>R... ....... ....... *......"
    _, _, deep = decide(DUEL, "duelist", rows)
    _, _, shallow = decide(DUEL, "duelist:depth=1", rows)
    assert [term.name for term in deep.candidates[0].terms] == ["round won"]
    assert shallow.candidates[0].value < 1000


def test_a_starving_duelist_gives_up_the_centre_to_eat():
    rows = "..*.... ....... .>R.... ....... ....... ....... ....Www"
    homebody = "duelist:depth=3,length=0,claim=0"
    assert "right" in best_moves(DUEL, homebody, rows)
    assert best_moves(DUEL, homebody, rows, hunger=98) == {"up"}


def test_a_duelist_too_long_to_be_nimble_cannot_turn_twice_running():
    rows = "....U*. ..>>^.. ....... ....... ....Www"
    assert best_moves(DUEL, "duelist:depth=1,nimble=4", rows) == {"right"}
    assert best_moves(DUEL, "duelist:depth=1,nimble=3", rows) == {"up"}


def test_territory_goes_to_whoever_is_nearer_and_ties_to_the_longer_snake():
    rows = "*...... ....... >>R.Ww. ....... ......."
    for player in range(2):
        own, rivals = decide(DUEL, "duelist", rows, player)[2].overlays
        longer, shorter = (own, rivals) if player == 0 else (rivals, own)
        assert {cell % 7 for cell in longer.cells} == {0, 1, 2, 3}
        assert {cell % 7 for cell in shorter.cells} == {4, 5, 6}


def test_a_ring_that_is_about_to_close_is_nobodys_territory():
    rows = "....... .*..... .>R.Ww. ....... ......."
    closes = 45 * 8
    early, late = (decide(DUEL, "duelist", rows, age=age)[2].overlays for age in (closes - 16, closes - 15))
    assert sum(len(overlay.cells) for overlay in early) == 7 * 5
    assert sum(len(overlay.cells) for overlay in late) == 5 * 3


def test_pruning_changes_no_value():
    game = make_game("snake:width=7,height=7,snakes=2")
    agent, state = make_agent(game, "duelist:depth=3"), game.new_state(3)
    judge = agent.new_brain().judge

    def after_both(board, player, ticks_left, ticks, move, reply):
        after = board.copy()
        play_tick(after, game.tables, player, move, reply)
        if after["crashes"] > board["crashes"]:
            return rate_ending(judge, after, player, ticks)
        if ticks_left == 1:
            return rate(judge, after, game.tables, player, ticks)
        return max(worst_cases(after, player, ticks_left - 1, ticks + 1).values())

    def worst_cases(board, player, ticks_left, ticks):
        value = functools.partial(after_both, board, player, ticks_left, ticks)
        moves, replies = (
            [move for move in range(4) if move ^ 2 != board["cells"][board["head"][snake]] % 4]
            for snake in (player, 1 - player)
        )
        return {move: min(value(move, reply) for reply in replies) for move in moves}

    compared = 0
    for turn in range(20):
        decision = agent.decide(state, turn % 2, 0)
        if "3 moves" in decision.note:
            values = {candidate.action: candidate.value for candidate in decision.candidates}
            assert values[decision.action] == pytest.approx(max(worst_cases(state, turn % 2, 3, 1).values()))
            compared += 1
        agent.play(state, [0, 1], 0, 6)
    assert compared >= 10


def test_the_duelist_keeps_to_its_budget_and_looks_further_with_more():
    game = make_game(DUEL)
    small, large = (make_agent(game, f"duelist:nodes={n}").decide(game.new_state(0), 0, 0) for n in (9, 500))
    assert small.nodes <= 9 < large.nodes <= 500
    assert len(small.line(small.action)) == 2 < len(large.line(large.action))


@pytest.mark.parametrize("contest", LADDERS)
def test_a_rungs_pace_is_the_beat_of_its_game(contest):
    for rung in LADDERS[contest]:
        game = make_game(rung.game)
        assert 1000 * rung.pace == game.beat(game.new_state(0)).tick


def test_each_racer_outscores_the_one_below():
    game = make_game(LADDERS["race"][-1].game)

    def points(rung):
        agent, states = make_agent(game, rung.agent), [game.new_state(seed) for seed in range(10)]
        for state in states:
            agent.play(state, [0], 0, 1000)
        return sum(state["scores"][0] for state in states)

    totals = list(map(points, LADDERS["race"]))
    assert totals == sorted(set(totals))
