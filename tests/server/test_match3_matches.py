"""Match-3's race, its duel of two legs, and solo and watched games, at a table with a made-up clock."""

import io

import pytest
from PIL import Image

from qcade.server.matches import timeline
from qcade.server.matches.animation import drawn_moves, write_gif
from qcade.server.matches.export import export_match, import_match
from qcade.server.web.messages import NewMatch

from .sitting import OPEN, Sitting, watch_to_the_end


def move(sitting):
    """Ann plays her first choice."""
    frame, (number, _) = sitting.frame(), sitting.match.place_to_move(0)
    board = frame["boards"][number]
    sitting.table.move("ann", number, board["version"], board["choices"][0]["action"])


def play_until(sitting, condition):
    while not condition():
        if sitting.table.phase == "playing" and sitting.match.place_to_move(0):
            move(sitting)
        else:
            sitting.wait(100)
    return sitting


def finished(kind):
    sitting = Sitting("match3", kind=kind, rung=3)
    return play_until(sitting, lambda: sitting.match.result)


def test_in_a_race_both_start_alike_and_the_agent_moves_only_after_the_person():
    sitting = Sitting("match3", kind="race", rung=1)
    sitting.wait(5000)
    own, other = sitting.frame()["boards"]
    assert (own["view"], sitting.moves, other["choices"]) == (other["view"], [0, 0], [])
    move(sitting)
    sitting.wait(5000)
    assert sitting.moves == [1, 1]


def test_a_race_ends_after_equal_moves_and_the_most_tiles_win():
    sitting = finished("race")
    match = sitting.match
    scores = [int(board.state["removed"][0]) for board in match.boards]
    assert sitting.moves == [match.game.levels[0].moves] * 2
    assert [standing["score"] for standing in match.result.standings] == scores
    assert (match.result.winner, match.result.reason) == (scores.index(max(scores)), "Higher score")


def test_the_turn_clock_waits_for_the_cascade_and_then_moves_for_the_person():
    sitting = Sitting("match3", kind="race", rung=1)
    move(sitting)
    waves = sitting.frame()["boards"][0]["last"]["events"]["waves"]
    timing = sitting.match.game.browser_tables()
    allowed = timing["swap_ms"] + len(waves) * timing["wave_ms"] + sitting.match.setup.terms.turn_ms
    sitting.wait(allowed - 1)
    assert sitting.moves[0] == 1
    sitting.wait(1)
    assert (sitting.moves[0], sitting.match.timeouts[0]) == (2, 1)


def test_clocks_wait_for_a_shuffle_too_and_only_after_the_move_that_caused_it():
    sitting = Sitting("match3:level=colors:5/moves:40/..../..../....", kind="solo")
    game, board, shuffled = sitting.match.game, sitting.match.boards[0], set()
    timing = game.browser_tables()
    while not sitting.match.result:
        move(sitting)
        events = sitting.frame()["boards"][0]["last"]["events"]
        cascade_ms = timing["swap_ms"] + len(events["waves"]) * timing["wave_ms"]
        assert board.settled_at - board.changed_at == cascade_ms + events["shuffled"] * timing["shuffle_ms"]
        shuffled.add(events["shuffled"])
    assert shuffled == {True, False}


def test_in_a_duel_the_agent_waits_for_the_persons_cascade_and_her_clock_for_its():
    sitting = Sitting("match3", kind="duel", rung=1)
    match, board = sitting.match, sitting.match.boards[0]
    move(sitting)
    sitting.wait(match.game.settling_ms(board.state) + match.setup.seats[1].pace_ms - 1)
    assert (board.moves, sitting.frame()["timer"]) == (1, None)
    sitting.wait(1)
    assert board.moves == 2
    assert sitting.frame()["timer"]["ms"] == match.game.settling_ms(board.state) + match.setup.terms.turn_ms


def test_the_second_leg_is_counted_in_after_the_last_cascade_and_the_agent_starts_it():
    sitting = Sitting("match3", kind="duel", rung=1)
    match = play_until(sitting, lambda: sitting.match.active).match
    assert match.opens_at == match.tick + match.game.settling_ms(match.boards[0].state) + OPEN
    play_until(sitting, lambda: match.boards[1].steps)
    assert match.place_to_move(0) == (1, 1)


def test_both_legs_add_up_in_the_result_the_lead_bar_and_the_timeline():
    sitting = finished("duel")
    match, totals = sitting.match, [0, 0]
    assert timeline.length(match) == 4 * match.game.levels[0].moves
    for number in range(1, timeline.length(match) + 1):
        moment = timeline.moment(match, number)
        last = moment["boards"][moment["active"]]["last"]
        totals[match.seat_at(moment["active"], last["player"])] += last["events"]["points"]
        assert moment["lead"] == {"label": "score", "values": totals, "target": None}
    assert [standing["score"] for standing in match.result.standings] == totals
    assert (sitting.frame()["lead"]["values"], match.result.winner) == (totals, totals.index(max(totals)))


@pytest.mark.parametrize("kind", ["race", "duel"])
def test_a_contest_is_exported_replayed_and_drawn(kind):
    match = finished(kind).match
    copy, gif = import_match(export_match(match).encode()), io.BytesIO()
    assert (copy.result, [b.state for b in copy.boards]) == (match.result, [b.state for b in match.boards])
    write_gif(copy, ("Ann", "Bob"), drawn_moves(copy)[::8], gif, lambda _: None)
    with Image.open(gif) as image:
        assert image.n_frames == len(drawn_moves(copy)[::8])
        assert (image.width > 1.5 * image.height) == (kind == "race")  # a duel shows one leg at a time


def test_a_persons_choices_do_not_depend_on_the_tiles_to_come():
    sitting = Sitting("match3", kind="solo")
    choices = sitting.frame()["boards"][0]["choices"]
    sitting.match.boards[0].state["rng"] += 1
    assert sitting.frame()["boards"][0]["choices"] == choices != []


def test_undo_takes_back_a_whole_cascade_and_even_the_end():
    sitting = Sitting("match3:moves=1", kind="solo")
    start = sitting.frame()["boards"][0]["view"]
    move(sitting)
    end = sitting.frame()
    sitting.table.undo("ann")
    assert (sitting.frame()["boards"][0]["view"], sitting.match.result) == (start, None)
    move(sitting)
    assert sitting.frame()["boards"][0]["view"] == end["boards"][0]["view"]
    assert end["result"]["reason"] == "Out of moves"


def test_a_person_can_take_over_the_side_to_move_at_any_point_of_a_duel():
    match = finished("duel").match
    for count in range(len(match.boards[0].steps)):
        state = match.boards[0].state_at(count)
        solo = Sitting(match.game.solo_spec, kind="solo", position=match.game.to_text(state))
        view, mover = match.game.view(state), count % 2
        own = {key: [view[key][mover]] for key in ("scores", "moves_left")}
        assert solo.frame()["boards"][0]["view"] == view | own


def test_watched_agents_are_judged_by_the_goal_before_the_score():
    game, reasons = "match3:level=colors:5/moves:8/goal:red+10/....../....../....../......", set()
    for seed in range(25):
        request = NewMatch(kind="watch", game=game, agents=["random", "beginner"], seed=seed)
        match = watch_to_the_end(request)
        reds = [min(int(board.state["collected"][0]), 10) for board in match.boards]
        ranks = [(red, -board.moves) for red, board in zip(reds, match.boards, strict=True)]
        if ranks[0] != ranks[1]:
            assert match.result.winner == ranks.index(max(ranks))
            reasons.add(match.result.reason)
    assert reasons == {"Reached the goal", "Closer to the goal", "Reached the goal in fewer moves"}
