"""Real-time play and garbage at a table, driven by a made-up clock."""

import json

import pytest

from qcade.engine.errors import InputError
from qcade.engine.rules import RIVAL
from qcade.server.live import frames
from qcade.server.live.table import Table
from qcade.server.matches import analysis, timeline
from qcade.server.matches.export import export_match, import_match
from qcade.server.matches.match import Entry, Match
from qcade.server.web.messages import NewMatch
from qcade.server.web.new_match import setup_for

OPEN = 3000
TETRIS_READY = "piece: I\nnext: OOOOO\nhole: 1\n#.........\n" + "#########.\n" * 4
TO_THE_WELL = [(0, "cw"), *[(0, "right")] * 4]


def table_for(game="tetris", start=None, **request):
    setup = setup_for(NewMatch(game=game, **request), "ann").model_copy(update={"seed": 1, "position": start})
    table = Table("id", Match(setup), "ann", now=0)
    table.join("tab", "ann")
    table.viewers["tab"].away = False
    return table


def drop(table, now, ms, keys=(), received=0):
    table.pass_time(now)
    table.press_keys("ann", 0, table.match.boards[0].moves, received, [*keys, (ms, "drop")])


def run(table, start, end):
    for now in range(start, end + 1, 25):
        table.pass_time(now)
        if thought := table.start_thought(1):
            table.finish_thought(1, thought, thought.actions())


def stats(table, board):
    return table.match.game.stats(table.match.boards[board].state)


def after_the_agent_scores_a_tetris():
    table = table_for(kind="duel", rung=1, start=TETRIS_READY)
    table.pass_time(OPEN)
    action, _ = table.match.game.timing.play_keys(table.match.boards[1].state, [*TO_THE_WELL, (0, "drop")])
    table.match.record(Entry(OPEN, 1, 0, action))
    return table


def test_a_solo_game_waits_for_its_person_and_is_never_forfeited():
    table = table_for(kind="solo")
    table.join("tab", "ann")
    table.pass_time(10**9)
    assert (table.phase, table.match.log, frames.frame(table, 0)["clock"]) == ("paused", [], 0)


def test_the_keys_decide_the_placement_and_a_bare_action_is_refused():
    table = table_for(kind="solo", start=TETRIS_READY)
    with pytest.raises(InputError, match="send keys"):
        table.move("ann", 0, 0, table.match.game.legal_actions(table.match.boards[0].state, 0)[0])
    drop(table, 300, 300, TO_THE_WELL)
    assert stats(table, 0)["lines"] == 4


def test_a_resent_turn_is_played_once():
    table = table_for(kind="solo")
    drop(table, 100, 100)
    with pytest.raises(InputError, match="has changed"):
        table.press_keys("ann", 0, 0, 0, [(100, "drop")])


def test_turns_held_up_by_the_network_still_count():
    table = table_for(kind="solo")
    drop(table, 500, 500)
    for _ in range(4):
        drop(table, 4500, 1000)
    assert (stats(table, 0)["moves"], table.match.timeouts[0]) == (5, 0)


def test_playing_in_slow_motion_is_caught():
    table = table_for(kind="solo")
    drop(table, 2000, 100)
    drop(table, 4000, 100)
    with pytest.raises(InputError, match="too late"):
        drop(table, 6000, 100)
    with pytest.raises(InputError, match="has changed"):  # and so is a turn that was played on top of it
        table.press_keys("ann", 0, 3, 0, [(100, "drop")])
    assert stats(table, 0)["moves"] == 2


def test_a_turn_cannot_take_longer_than_the_clock_has_run():
    table = table_for(kind="solo")
    drop(table, 100, 100)
    with pytest.raises(InputError, match="more time than has passed"):
        drop(table, 200, 2500)
    assert stats(table, 0)["moves"] == 1


def test_a_turn_that_spans_a_pause_is_accepted():
    table = table_for(kind="solo")
    drop(table, 100, 100)
    table.pass_time(9000)
    table.viewers["tab"].away = True
    table.pass_time(500_000)
    table.viewers["tab"].away = False
    drop(table, 500_100, 9000)
    drop(table, 500_400, 300)
    assert (stats(table, 0)["moves"], table.match.timeouts[0]) == (3, 0)


def test_a_silent_persons_piece_falls_by_itself():
    table = table_for(kind="solo")
    table.pass_time(45_000)
    assert table.match.log == []
    table.pass_time(45_001)
    assert (stats(table, 0)["moves"], table.match.timeouts[0]) == (1, 1)


def test_a_score_attack_ends_after_two_minutes_for_good():
    table = table_for("tetris:mode=attack", kind="solo")
    drop(table, 100, 100)
    assert frames.frame(table, 0)["timer"] == {"ms": 119_900, "of": 120_000}
    table.pass_time(120_010)
    assert (table.match.result.reason, frames.frame(table, 0)["clock"]) == ("Time is up", 120_000)
    with pytest.raises(InputError, match="over"):
        table.undo("ann")


@pytest.mark.parametrize(("received", "rows"), [(0, 0), (4, 4), (99, 4)])
def test_garbage_lands_only_under_a_turn_that_counted_it(received, rows):
    table = after_the_agent_scores_a_tetris()
    assert frames.frame(table, 0)["boards"][0]["arriving"] == 4
    drop(table, OPEN + 100, 100, received=received)
    board = frames.frame(table, 0)["boards"][0]
    assert (board["last"]["events"]["risen"], board["arriving"]) == (rows, 4 - rows)


def test_garbage_that_is_ignored_lands_anyway():
    table = after_the_agent_scores_a_tetris()
    for now, received in (OPEN, 0), (OPEN + 1499, 0), (OPEN + 1500, 4):
        table.pass_time(now)
        assert stats(table, 0)["received"] == received


def test_each_attack_has_its_own_grace():
    table = table_for(kind="duel", rung=1, start=TETRIS_READY.replace("OOOOO", "IOOOO") + "#########.\n" * 4)
    for tick in OPEN, OPEN + 1490:
        table.pass_time(tick)
        action, _ = table.match.game.timing.play_keys(
            table.match.boards[1].state, [*TO_THE_WELL, (0, "drop")]
        )
        table.match.record(Entry(tick, 1, 0, action))
        table.pass_time(tick)
    table.pass_time(OPEN + 1500)
    assert (stats(table, 0)["received"], stats(table, 1)["sent"]) == (4, 9)


def test_garbage_rises_by_itself_after_two_minutes():
    match = table_for(kind="duel", rung=1).match
    assert [match.garbage_due(1, OPEN + 1000 * seconds) for seconds in (0, 131, 132, 180)] == [0, 0, 1, 25]
    assert table_for(kind="race", rung=1).match.garbage_due(1, OPEN + 150_000) == 0


def test_a_timed_replay_keeps_the_order_of_play_and_explains_past_garbage():
    table = after_the_agent_scores_a_tetris()
    drop(table, OPEN + 100, 100, received=4)
    match = import_match(export_match(table.match).encode())
    assert [timeline.steps_at(match, move) for move in range(4)] == [[0, 0], [0, 1], [1, 1], [2, 1]]
    assert timeline.moment(match, 2)["boards"][0]["last"]["label"] == "4 garbage"
    assert analysis.ask_of_match(match, 0, 0, "greedy").played == match.boards[0].steps[1].action


def test_an_import_cannot_invent_garbage():
    file = json.loads(export_match(after_the_agent_scores_a_tetris().match))
    file["log"].append([OPEN, 0, RIVAL, 5])
    with pytest.raises(InputError, match="not due"):
        import_match(json.dumps(file).encode())


def test_the_seats_of_a_timed_contest_draw_separately():
    first, second = (
        board["view"]["queue"] for board in frames.frame(table_for(kind="race", rung=1), 0)["boards"]
    )
    assert first != second


def test_an_opponent_keeps_its_pace_and_a_chosen_pace_is_practice():
    table = table_for(kind="race", rung=1, pace=3)
    run(table, 0, OPEN + 3000)
    assert (stats(table, 1)["moves"], table.match.assisted) == (9, True)
    assert not table_for(kind="race", rung=1).match.assisted


def test_the_first_to_forty_lines_wins_a_sprint():
    table = table_for(kind="race", rung=1, start=f"lines: 36\n{TETRIS_READY}")
    drop(table, OPEN + 100, 100, TO_THE_WELL)
    assert (table.match.result.winner, table.match.result.reason) == (0, "First to finish")


@pytest.mark.parametrize("kind", ["race", "duel"])
def test_topping_out_loses(kind):
    table = table_for(kind=kind, rung=1)
    while not table.match.result:
        drop(table, OPEN, 0)
    assert (table.match.result.winner, table.match.result.reason) == (1, "Last one standing")
