"""Clocks, absences and agents' pace at a table, driven by a made-up clock."""

import pytest

from qcade.engine.errors import InputError
from qcade.server.live import frames
from qcade.server.live.table import Table
from qcade.server.live.viewers import Viewer
from qcade.server.matches.match import Match
from qcade.server.web.messages import NewMatch
from qcade.server.web.new_match import setup_for


def table_for(**request):
    setup = setup_for(NewMatch(game="2048", **request), "ann").model_copy(update={"seed": 1})
    table = Table("id", Match(setup), "ann", now=0)
    table.viewers["tab"] = Viewer("ann")
    return table


def run(table, start, end):
    for now in range(start, end + 1, 25):
        table.pass_time(now)
        for seat in range(len(table.match.boards)):
            while thought := table.start_thought(seat):
                table.finish_thought(seat, thought, thought.actions())


def move(table):
    board = frames.frame(table, 0, seat=0)["boards"][0]
    table.move("ann", 0, board["version"], board["choices"][0]["action"])


def test_the_turn_clock_stands_still_while_the_person_is_away():
    table = table_for(kind="race", rung=1)
    table.pass_time(7000)
    table.viewers["tab"].away = True
    table.pass_time(66_000)
    with pytest.raises(InputError, match="paused"):
        move(table)
    table.viewers["tab"].away = False
    assert frames.frame(table, 0)["timer"] == {"ms": 6000, "of": 10_000}


def test_a_minute_away_forfeits_and_a_spectator_does_not_stand_in():
    table = table_for(kind="duel", rung=1)
    table.viewers.clear()
    table.viewers["other"] = Viewer("bob")
    table.pass_time(59_999)
    assert table.phase == "paused"
    table.pass_time(60_000)
    assert (table.match.result.winner, table.match.result.reason) == (1, "By forfeit, for staying away")


def test_one_visible_tab_keeps_the_match_running():
    table = table_for(kind="race", rung=1)
    table.viewers["hidden"] = Viewer("ann", away=True)
    assert table.phase == "countdown"


def test_a_solo_game_waits_for_ever():
    table = table_for(kind="solo")
    table.viewers.clear()
    table.pass_time(10**9)
    assert (table.match.result, table.is_idle) == (None, True)


def test_a_rung_replies_at_its_pace_but_never_falls_far_behind():
    table = table_for(kind="race", rung=1)
    pace, agents_board = table.match.setup.seats[1].pace_ms, table.match.boards[1]
    table.pass_time(4000)
    move(table)
    run(table, 4000, 4000 + pace - 25)
    assert agents_board.moves == 0
    run(table, 4000 + pace, 6000)
    assert agents_board.moves == 1
    for _ in range(3):
        move(table)
    run(table, 6000, 6000)
    assert agents_board.moves == 3


@pytest.mark.parametrize(("pace", "moves"), [(0, 0), (0.25, 1), (4, 16), (100, 402)])
def test_a_watched_agent_keeps_the_pace(pace, moves):
    table = table_for(kind="watch", agents=["expectimax:depth=2"], seed=1)
    table.set_pace("ann", pace)
    run(table, 0, 4025)
    assert table.match.boards[0].moves == moves


def test_at_full_speed_a_quick_agent_waits_for_a_slow_one():
    table = table_for(kind="watch", agents=["ntuple", "ntuple"])
    table.set_pace("ann", None)
    while thought := table.start_thought(0):
        table.finish_thought(0, thought, thought.actions())
    assert [board.moves for board in table.match.boards] == [50, 0]
    assert frames.frame(table, 0)["lead"]["values"] == [0, 0]
    table.set_pace("ann", 0)
    run(table, 0, 0)
    assert [board.moves for board in table.match.boards] == [50, 50]


@pytest.mark.parametrize("pace", [4, None])
def test_agents_rest_while_nobody_watches(pace):
    table = table_for(kind="watch", agents=["greedy"])
    table.set_pace("ann", pace)
    table.viewers.clear()
    run(table, 0, 4000)
    assert (table.match.log, table.is_idle) == ([], True)


def test_an_agent_that_fails_loses_its_match():
    table = table_for(kind="race", rung=1)
    table.pass_time(4000)
    move(table)
    table.pass_time(5000)
    table.finish_thought(1, table.start_thought(1), None)
    assert table.match.result.winner == 0
    assert table.match.result.reason.endswith("ran into an error")


def test_a_move_thought_of_before_a_resignation_is_dropped():
    table = table_for(kind="race", rung=1)
    table.pass_time(4000)
    move(table)
    table.pass_time(5000)
    thought = table.start_thought(1)
    table.resign("ann")
    table.finish_thought(1, thought, thought.actions())
    assert (table.match.boards[1].moves, table.match.result.winner) == (0, 1)
