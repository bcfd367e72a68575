"""Two people at one table: every contest, their pauses, and a seat that is late."""

import pytest

from qcade.engine.errors import InputError
from qcade.engine.grid import DOWN, LEFT, RIGHT, UP
from qcade.server.live.attendance import ALLOWANCE_MS, LEAST_CHARGE_MS, READY_MS, START_LIMIT_MS
from qcade.server.live.table import AWAY_LIMIT_MS, Table
from qcade.server.live.tempo import ALONE, TOGETHER
from qcade.server.matches.export import export_match, import_match
from qcade.server.matches.match import Match
from qcade.server.matches.outcome import outcomes
from qcade.server.matches.pairing import Pairing

from .midgame import CONTESTS
from .pair import PEOPLE, TICK, Pair
from .sitting import Sitting
from .test_real_time import TETRIS_READY, TO_THE_WELL

SECOND = 1000


def play_on(pair, seat, sent):
    """Makes the seat's next move if it is time to. The two seats choose differently."""
    match, table, place = pair.match, pair.table, pair.match.place_to_move(seat)
    if place is None or table.phase != "playing":
        return
    board = match.boards[place.board]
    if match.game.timing:
        table.press_keys(PEOPLE[seat], seat, board.moves, 0, [*[(0, "left")] * seat, (100, "drop")])
    elif not board.beat:
        action = pair.frame(seat)["boards"][place.board]["choices"][-seat]["action"]
        table.move(PEOPLE[seat], place.board, board.version, action)
    elif table.metronome.awaits(seat) and table.clock - match.opens_at >= board.beat.due:
        pair.step(seat, match.game.legal_actions(board.state, place.player)[-seat])
    else:
        return
    sent[seat] += 1


@pytest.mark.parametrize(("game", "kind"), CONTESTS)
def test_every_contest_is_played_to_a_result_by_two_people(game, kind):
    pair, sent = Pair(game, kind), [0, 0]
    while not pair.match.result:
        assert pair.table.phase != "paused"
        play_on(pair, 0, sent)
        play_on(pair, 1, sent)
        pair.wait(100, tick=100)
    match = pair.match
    assert all(isinstance(entry.event, int) for entry in match.log)
    assert [len(pair.steps_of(seat)) for seat in (0, 1)] == sent
    assert min(sent) > 2
    assert sum(outcome.points for outcome in outcomes(match) if outcome.rated) == 1
    assert import_match(export_match(match).encode()).result == match.result


def test_a_match_that_one_of_them_never_sees_begin_is_void():
    pair = Pair("2048", "race", ready=False)
    pair.come(1)
    pair.wait(READY_MS - SECOND, tick=SECOND)
    assert pair.frame(1)["attendance"] == {"absent": [0], "begun": False, "allowance": ALLOWANCE_MS}
    pair.wait(START_LIMIT_MS - READY_MS, tick=SECOND)
    assert pair.table.phase == "paused"
    pair.wait(SECOND)
    assert (pair.match.result.void, outcomes(pair.match)) == (True, [])
    assert Match(pair.match.setup, pair.match.log).result.void


def test_somebody_who_was_ready_long_ago_is_asked_again():
    pair = Pair("tetris", "duel", ready=False)
    pair.come(0)
    pair.wait(READY_MS + SECOND, tick=SECOND)
    pair.come(1)
    pair.wait(5 * SECOND)
    assert (pair.table.phase, pair.table.viewers.absent_seats) == ("paused", [0])


@pytest.mark.parametrize(("ready", "winner"), [(False, None), (True, 0)])
def test_resigning_calls_a_match_off_only_before_it_begins(ready, winner):
    pair = Pair("match3", "duel", ready=ready)
    pair.table.resign("bob")
    assert (pair.match.result.winner, pair.match.result.void) == (winner, not ready)


def test_one_absence_stops_both_turn_clocks_and_both_are_counted_back_in():
    pair = Pair("2048", "race")
    pair.wait(2 * SECOND)
    play_on(pair, 0, [0, 0])
    pair.wait(SECOND)
    clocks = [pair.frame(seat)["timer"] for seat in (0, 1)]
    assert [round(clock["ms"], -3) for clock in clocks] == [9000, 7000]
    pair.go(1)
    pair.wait(20 * SECOND)
    seen = pair.frame(0)
    assert (seen["phase"], seen["attendance"]["absent"], seen["timer"]["ms"]) == ("paused", [1], 40_000)
    pair.come(1)
    pair.wait(SECOND)
    assert (pair.table.phase, pair.frame(0)["timer"]["ms"]) == ("countdown", 2000)
    pair.wait(2 * SECOND)
    assert [pair.frame(seat)["timer"] for seat in (0, 1)] == clocks


def test_a_turn_on_its_way_when_the_other_pauses_still_counts():
    pair = Pair("tetris", "race")
    pair.go(1)
    pair.wait(100)
    pair.table.press_keys("ann", 0, 0, 0, [(100, "drop")])
    with pytest.raises(InputError, match="paused"):
        pair.table.press_keys("bob", 1, 0, 0, [(100, "drop")])
    pair.wait(SECOND)
    with pytest.raises(InputError, match="paused"):
        pair.table.press_keys("ann", 0, 1, 0, [(100, "drop")])


@pytest.mark.parametrize(("later", "winner"), [(SECOND, None), (20 * SECOND, 0)])
def test_of_two_who_are_both_away_the_first_to_go_loses_unless_they_went_together(later, winner):
    pair = Pair("2048", "duel")
    pair.go(1)
    pair.wait(later, tick=SECOND)
    pair.go(0)
    pair.wait(AWAY_LIMIT_MS, tick=SECOND)
    assert (pair.match.result.winner, pair.match.result.void) == (winner, winner is None)


def test_after_a_restart_whoever_comes_back_wins():
    pair = Pair("2048", "race")
    play_on(pair, 0, [0, 0])
    pair.table = Table("id", pair.match, "ann", pair.now)
    pair.wait(50 * SECOND, tick=SECOND)
    pair.table.join("bob", "bob")
    pair.come(1)
    pair.wait(10 * SECOND, tick=SECOND)
    assert pair.match.result.winner == 1


@pytest.mark.parametrize(("length", "allowed"), [(50 * SECOND, 2), (100, ALLOWANCE_MS // LEAST_CHARGE_MS)])
@pytest.mark.parametrize("practice", [False, True])
def test_pauses_against_an_agent_draw_on_an_allowance_if_the_match_is_rated(length, allowed, practice):
    sitting = Sitting("tetris", kind="race", rung=1, practice=practice)
    for _ in range(allowed + 1):
        assert not sitting.match.result
        for away, ms in (True, length), (False, TICK):
            sitting.table.viewers["tab"].away = away
            sitting.now += ms
            sitting.table.pass_time(sitting.now)
    assert (sitting.match.result and sitting.match.result.winner) == (None if practice else 1)


def test_the_briefing_between_legs_is_free():
    pair = Pair("match3", "duel")
    while pair.match.active == 0:
        play_on(pair, 0, [0, 0])
        play_on(pair, 1, [0, 0])
    pair.go(0, 1)
    pair.wait(30 * SECOND, tick=SECOND)
    assert pair.frame(0)["attendance"]["allowance"] == ALLOWANCE_MS


def test_garbage_goes_both_ways():
    pair = Pair("tetris", "duel", position=TETRIS_READY)
    for seat, person in enumerate(PEOPLE):
        pair.table.press_keys(person, seat, 0, 0, [*TO_THE_WELL, (0, "drop")])
    pair.wait(1600)
    assert [stats["received"] for stats in pair.match.seats_stats] == [4, 4]


def test_a_piece_played_in_slow_motion_falls_untouched():
    pair = Pair("tetris", "race")
    pair.wait(6 * SECOND)
    with pytest.raises(InputError, match="played for you"):
        pair.table.press_keys("bob", 1, 0, 0, [(0, "left"), (100, "drop")])
    assert (pair.match.timeouts, pair.match.boards[1].moves) == ([0, 1], 1)


def test_a_choice_on_a_shared_board_is_in_no_frame_until_it_is_answered():
    pair = Pair("snake", "duel")
    before = [pair.frame(seat)["boards"] for seat in (0, 1, None)]
    pair.step(1, DOWN)
    pair.wait(100)
    assert [pair.frame(seat)["boards"] for seat in (0, 1, None)] == before
    pair.step(0, UP)
    assert [entry.event for entry in pair.match.log] == [UP, DOWN]


def test_a_late_seat_cannot_slow_a_shared_board_and_its_turns_are_only_delayed():
    pair = Pair("snake", "duel")
    beat, circle = pair.match.boards[0].beat, [UP, RIGHT, DOWN, LEFT] * 3
    heading = pair.match.game.view(pair.match.boards[0].state)["snakes"][1]["heading"]
    late = [(heading + turns) % 4 for turns in range(1, 13)]
    pair.wait(beat.tick + 100)
    for number, action in enumerate(circle):
        pair.step(0, action, beat.due + number * beat.tick)
        if number:  # a whole beat after the other
            pair.step(1, late[number - 1], beat.due + (number - 1) * beat.tick)
        pair.wait(beat.tick)
    assert (pair.table.phase, pair.steps_of(0)) == ("playing", circle)
    assert pair.steps_of(1)[1:] == late[:-1]


def test_a_dead_line_pauses_a_shared_board_at_its_own_cost():
    pair = Pair("snake", "duel")
    beat = pair.match.boards[0].beat
    for number, action in enumerate([UP, RIGHT, DOWN, LEFT]):
        pair.wait(beat.tick)
        pair.step(0, action, beat.due + number * beat.tick)
    pair.wait(TOGETHER.silent_ms)
    assert (pair.table.viewers.absent_seats, pair.match.boards[0].moves) == ([1], 2)
    assert pair.table.attendance.allowances == [ALLOWANCE_MS, ALLOWANCE_MS - LEAST_CHARGE_MS]
    pair.come(1)
    pair.wait(3 * SECOND + beat.tick)
    assert pair.match.boards[0].moves == 2
    pair.step(1, pair.steps_of(1)[-1])
    pair.step(0, UP)  # what was waiting is forgotten
    assert pair.steps_of(0) == [UP, RIGHT, UP]


@pytest.mark.parametrize("practice", [False, True])
def test_a_browser_that_runs_slow_gains_no_time_in_a_rated_match(practice):
    sitting = Sitting(kind="race", rung=1, practice=practice)
    beat = sitting.beat
    for number in range(24):
        sitting.wait(2 * beat.tick)
        sitting.table.step("ann", 0, beat.due + number * beat.tick, (UP, RIGHT, DOWN, LEFT)[number % 4])
    behind = 48 * beat.tick - (sitting.beat.due - beat.due)
    assert sitting.table.phase == "playing"
    assert behind == 24 * beat.tick if practice else behind <= ALONE.late_ms + beat.tick


def test_a_stall_of_the_server_is_not_held_against_the_people():
    pair = Pair("snake", "duel")
    pair.wait(2 * SECOND, tick=2 * SECOND)
    pair.wait(100)
    assert (pair.table.phase, pair.match.log) == ("playing", [])


@pytest.mark.parametrize(("game", "kind"), CONTESTS)
def test_two_machines_play_side_by_side_with_nobody_there(game, kind):
    pairing = Pairing(game, kind, 1)
    quick = pairing.ladder_seat()
    slow = quick.model_copy(update={"pace_ms": quick.pace_ms + 200})
    match = Match(pairing.setup(quick, slow, rated=False).model_copy(update={"seed": 1}))
    table = Table("id", match, "ann", now=0)
    for now in range(0, match.opens_at + 8 * SECOND, 100):
        table.pass_time(now)
        for seat in 0, 1:
            if thought := table.start_thought(seat):
                table.finish_thought(seat, thought, thought.actions())
        assert now > match.opens_at + 100 or len(match.log) <= 2
    assert {match.seat_at(entry.board, entry.player) for entry in match.log} == {0, 1}
