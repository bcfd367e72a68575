"""Boards that step to a beat, at a table driven by a made-up clock."""

import json

import pytest

from qcade.engine.errors import InputError
from qcade.engine.grid import DOWN, LEFT, RIGHT, UP
from qcade.server.live import frames
from qcade.server.live.metronome import SILENCE_MS
from qcade.server.live.table import AWAY_LIMIT_MS, Table
from qcade.server.matches import analysis, timeline
from qcade.server.matches.export import export_match, import_match
from qcade.server.matches.match import Match
from qcade.server.web.messages import NewMatch

from .sitting import OPEN, Sitting, watch_to_the_end


def go_straight_to_the_end(sitting):
    while not sitting.match.result:
        sitting.keep_the_beat(sitting.match.game.view(sitting.match.boards[0].state)["snakes"][0]["heading"])


def test_a_persons_snake_moves_only_when_they_step():
    sitting = Sitting(kind="solo")
    sitting.wait(1000)
    assert sitting.moves == [0]
    sitting.step(UP)
    sitting.step(LEFT)
    assert [entry.event for entry in sitting.match.log] == [UP, LEFT]


def test_silence_pauses_the_game_until_its_person_says_that_they_are_back():
    sitting = Sitting(kind="solo")
    sitting.wait(4000)
    sitting.step(UP)
    sitting.wait(SILENCE_MS)
    assert sitting.table.phase == "playing"
    sitting.wait(200)
    assert sitting.table.phase == "paused"
    sitting.step(LEFT)  # it was on its way
    assert (sitting.table.phase, sitting.moves) == ("paused", [2])
    sitting.table.viewers["tab"].away = False
    sitting.wait(1000)
    assert sitting.table.phase == "playing"


def test_a_minute_of_silence_forfeits_a_contest():
    sitting = Sitting(kind="duel", rung=1)
    sitting.wait(AWAY_LIMIT_MS + 6000)
    assert (sitting.match.result.winner, sitting.moves) == (1, [0])


@pytest.mark.parametrize(
    ("action", "beats_ahead", "problem"),
    [
        (LEFT, 0, "left is not legal"),
        (9, 0, "0 to 3"),
        (UP, 1, "skips a beat"),
        (UP, 99, "ahead of the clock"),
    ],
)
def test_a_bad_step_is_refused_and_changes_nothing(action, beats_ahead, problem):
    sitting = Sitting(kind="solo")
    with pytest.raises(InputError, match=problem):
        sitting.step(action, beats_ahead)
    sitting.step(DOWN)
    assert [entry.event for entry in sitting.match.log] == [DOWN]


def test_a_resent_step_is_played_once():
    sitting = Sitting(kind="solo")
    sitting.step(UP)
    sitting.step(UP, beats_ahead=-1)
    assert sitting.moves == [1]


def test_steps_cannot_outrun_the_clock():
    sitting = Sitting("snake:wrap=true", kind="solo")
    for _ in range(17):
        sitting.step(RIGHT)
    with pytest.raises(InputError, match="ahead of the clock"):
        sitting.step(RIGHT)


def test_each_game_takes_its_own_kind_of_input_and_a_beat_has_no_undo():
    sitting = Sitting(kind="solo")
    sitting.step(UP)
    with pytest.raises(InputError, match="send steps"):
        sitting.table.move("ann", 0, 1, UP)
    with pytest.raises(InputError, match="no undo"):
        sitting.table.undo("ann")
    with pytest.raises(InputError, match="send a move"):
        Sitting("2048", kind="solo").table.step("ann", 0, 0, 0)


def test_a_timed_game_starts_with_all_of_its_time():
    table = Table("id", Sitting("snake:seconds=90", kind="solo").match, "ann", now=0)
    assert frames.frame(table, 0)["timer"] == {"ms": 90_000, "of": 90_000}


def test_a_solo_game_says_how_it_ended():
    sitting = Sitting(kind="solo")
    go_straight_to_the_end(sitting)
    assert sitting.match.result.reason == "Hit a wall"


def test_an_agents_move_in_a_duel_is_in_no_frame_or_position_until_the_person_has_moved():
    sitting = Sitting(kind="duel", rung=1)
    assert (sitting.match.log, sitting.table.start_thought(1)) == ([], None)
    sitting.step(UP)
    assert [(entry.board, entry.player) for entry in sitting.match.log] == [(0, 0), (0, 1)]
    assert frames.frame(sitting.table, 0)["boards"][0]["turn"] == [0, 1]


def test_steps_wait_in_order_for_an_agent_that_is_still_thinking():
    sitting = Sitting(kind="duel", rung=1)
    sitting.dawdling = True
    sitting.step(UP)
    sitting.step(RIGHT)
    sitting.step(LEFT, beats_ahead=1)  # illegal by the time that it comes up
    sitting.wait(10_000)
    assert (sitting.moves, sitting.table.phase) == ([1], "playing")
    sitting.dawdling = False
    sitting.let_agent_think()
    assert [entry.event for entry in sitting.match.log if entry.player == 0] == [UP, RIGHT]


def test_a_step_sent_before_news_of_a_crash_does_not_move_the_fresh_snake():
    sitting = Sitting(kind="race", rung=1)
    while not sitting.match.seats_stats[0]["crashes"]:
        beat = sitting.beat
        sitting.step(UP)
        sitting.wait(beat.tick)
    moves = sitting.moves[0]
    sitting.table.step("ann", 0, beat.due + beat.tick, UP)
    assert (sitting.moves[0], sitting.beat.due) == (moves, beat.due + beat.tick + 3000)
    sitting.wait(2500)
    assert sitting.match.boards[1].beat.due > beat.due + 2500  # the agent plays on through the rest


def test_a_racing_agent_keeps_step_with_a_person_who_is_late():
    sitting = Sitting(kind="race", rung=1, practice=True)
    for action in UP, LEFT, DOWN:
        sitting.wait(1000)
        sitting.step(action)
        assert sitting.moves[0] == sitting.moves[1]
    assert sitting.match.moments == [(0, 0), (1, 1), (2, 2), (3, 3)]
    assert 89_000 < frames.frame(sitting.table, 0)["timer"]["ms"] < 90_000


@pytest.mark.parametrize(("kind", "reason"), [("race", "Higher score"), ("duel", "Ahead on rounds won")])
def test_a_contest_is_played_out_and_survives_export(kind, reason):
    sitting = Sitting(kind=kind, rung=4)
    go_straight_to_the_end(sitting)
    match = sitting.match
    assert (match.result.winner, match.result.reason) == (1, reason)
    last = timeline.moment(match, timeline.length(match))
    assert last["lead"]["values"] == [standing[match.setup.terms.lead] for standing in match.result.standings]
    assert [board["turn"] for board in last["boards"]] == [[]] * len(match.boards)
    if kind == "race":
        assert 89_000 <= match.tick - OPEN <= 93_000
    copy = import_match(export_match(match).encode())
    assert (copy.result, copy.moments) == (match.result, match.moments)
    json.dumps(frames.frame(sitting.table, 0), allow_nan=False)


def test_a_duelling_agents_decision_is_recomputed_without_the_persons_move():
    sitting = Sitting(kind="duel", rung=5)
    sitting.step(LEFT)
    decision = analysis.describe_decision(analysis.ask_of_match(sitting.match, 0, 1, None))
    assert (decision["player"], decision["reanalysis"]) == (1, False)
    assert all(candidate["survey"]["value"] > 100 for candidate in decision["candidates"])


def test_a_move_of_a_duels_timeline_is_both_snakes_steps():
    sitting = Sitting(kind="duel", rung=1)
    for action in UP, LEFT, UP:
        sitting.step(action)
        sitting.wait(sitting.beat.tick)
    assert timeline.length(sitting.match) == 3
    boards = [timeline.moment(sitting.match, move)["boards"][0] for move in range(4)]
    assert [(board["step"], board["stats"]["moves"]) for board in boards] == [(0, 0), (2, 1), (4, 2), (6, 3)]
    assert [len(board["last"]["events"]["moves"]) for board in boards[1:]] == [2, 2, 2]


@pytest.mark.parametrize("agents", [["hamilton", "champion"], ["champion", "hamilton"]])
def test_of_two_watched_agents_that_fill_the_board_the_quicker_wins(agents):
    request = NewMatch(kind="watch", game="snake:width=6,height=6", agents=agents, seed=0)
    result = watch_to_the_end(request).result
    assert [standing["score"] for standing in result.standings] == [33, 33]
    assert (agents[result.winner], result.reason) == ("champion", "Won in fewer moves")


def test_resigning_a_shared_board_loses_it():
    sitting = Sitting(kind="duel", rung=1)
    sitting.table.resign("ann")
    assert Match(sitting.match.setup, sitting.match.log).result.winner == 1


def test_a_match_resumes_from_its_log_on_the_same_beat():
    sitting = Sitting(kind="race", rung=1)
    for action in UP, LEFT, DOWN, RIGHT:
        sitting.step(action)
        sitting.wait(sitting.beat.tick)
    sitting.restart_server()
    sitting.wait(500)
    sitting.step(UP)
    assert sitting.moves == [5, 5]
