"""What a live match keeps from whom, at every point of random play in every contest."""

import json
import math
import random

import pytest

from qcade.server.live import commentary, frames
from qcade.server.matches import analysis, secrecy
from qcade.server.matches.match import Match
from qcade.server.matches.setup import Setup, person_seat
from qcade.server.web.messages import NewMatch
from qcade.server.web.new_match import setup_for

from .midgame import CONTESTS, GAMES, contest, live_after, play, put_on, table_of, wander

ONE_SEED = "2048", "match3"
DARK = "pacman:sight=3"


def told(match, seat):
    """All that this viewer learns of the boards, but for whether one is ahead and whose clock runs."""
    frame = frames.frame(table_of(match), 0, seat)
    boards = [{key: value for key, value in board.items() if key != "held"} for board in frame["boards"]]
    return frame | {"boards": boards, "timer": None}, secrecy.visible_moments(match, seat, 0, 64)


def without_the_lead(match, seat):
    """The same race, had nobody but this seat gone beyond the slower board."""
    slower, made, log = min(len(board.steps) for board in match.boards), [0, 0], []
    for entry in match.log:
        made[entry.board] += 1
        if entry.board == seat or made[entry.board] <= slower:
            log.append(entry)
    return Match(match.setup, log)


def solo(game, **settings):
    return Match(Setup(kind="solo", game=game, seed=1, seats=(person_seat("ann"),), **settings))


@pytest.mark.parametrize("game", ONE_SEED)
@pytest.mark.parametrize("sitters", [("ann", "bob"), ("ann", "robot"), ("robot", "other bot")])
def test_moves_beyond_the_slower_board_change_nothing_that_anybody_else_is_told(game, sitters):
    match, leads = contest(game, "race", sitters), 0
    for _ in wander(match, 8, seed=3):
        if all(board.turn for board in match.boards):
            for viewer in (None, 0, 1):
                level = without_the_lead(match, viewer)
                leads += level.log != match.log
                assert told(match, viewer) == told(level, viewer)
    assert leads > 0


def test_a_finished_board_holds_nobody_back():
    match, dice = contest("match3", "race", ("ann", "bob")), random.Random(0)
    for _ in range(35):
        play(match, 0, dice)
    play(match, 1, dice)
    assert [secrecy.visible_steps(match, seat) for seat in (None, 0, 1)] == [[1, 1], [35, 1], [1, 1]]
    assert frames.frame(table_of(match), 0)["boards"][0]["turn"] == [0]
    match.record_for(1, match.tick, "resign")
    assert secrecy.visible_steps(match, None) == [35, 1]


def test_a_rival_who_has_cleared_more_has_drawn_none_of_the_colours_to_come():
    match, dice = contest("match3", "race", ("ann", "bob")), random.Random(0)
    own, rivals = match.boards
    for _ in range(12):
        before = own.state.copy()
        play(match, 0, dice)
        play(match, 1, dice)
        assert own.state["rng"].tolist() == rivals.state["rng"].tolist() != before["rng"].tolist()
        match.game.step(before, *own.steps[-1])  # as the cascade on screen is worked out
        assert match.game.view(before) == match.game.view(own.state)
    assert match.seats_stats[0]["score"] != match.seats_stats[1]["score"]


@pytest.mark.parametrize(("game", "kind"), CONTESTS)
def test_thinking_on_show_never_reaches_a_position_that_a_person_has_to_play(game, kind):
    match, remarks = live_after(lambda: contest(game, kind), 23 if game in ("snake", "pacman") else 7), 0
    for cut in range(len(match.log) % 2, len(match.log) + 1, 2)[-4:]:
        then = Match(match.setup, match.log[:cut])
        if not (place := commentary.due_place(then, 1)):
            continue
        decision = analysis.describe_decision(analysis.ask_of_match(then, *place, None))
        remark = commentary.remark(then, 1, *place, decision)
        shown = secrecy.abridged(decision, secrecy.reach(then, *place, "decision"))
        remarks += 1
        assert secrecy.objection(then, *place, "decision") is None
        assert decision["played"] is not None
        assert len(json.dumps(remark["decision"], allow_nan=False)) < 12_000
        if then.layout in ("timed", "abreast"):  # the agent's own board and seed
            assert remark["position"] is None
            continue
        own = then.boards[0 if then.layout == "parallel" else place[0]]
        since = math.ceil((len(own.steps) - place[1]) / (2 if own.beat else 1))
        assert since >= (20 if own.beat else 4)
        assert all(len(candidate["line"]) <= since for candidate in shown["candidates"])
        paths = [o for part in (shown, *shown["candidates"]) for o in part["overlays"] if o["kind"] == "path"]
        assert all(len(path["cells"]) <= since for path in paths)
    assert remarks > 0


def test_a_battle_shows_no_plan_beyond_the_pieces_already_placed():
    match = live_after(lambda: contest("tetris", "duel"), 4)
    assert secrecy.reach(match, *commentary.due_place(match, 1), "decision") == 1


def test_stalling_uncovers_nothing():
    match = live_after(lambda: contest("2048", "duel"), 5)
    table = table_of(match)
    table.join("tab", "ann")
    before = commentary.due_place(match, 1), frames.frame(table, 0)["embargo"]
    table.pass_time(9000)
    assert table.clock > match.tick + 8000
    assert (commentary.due_place(match, 1), frames.frame(table, 0)["embargo"]) == before


def test_hidden_ghosts_stay_out_of_every_frame_and_move_until_the_end():
    match = live_after(lambda: solo(DARK), 25)

    def ghosts(seat):
        moments = [frames.frame(table_of(match), 0, seat), *secrecy.visible_moments(match, seat, 0, 64)]
        return [ghost for moment in moments for ghost in moment["boards"][0]["view"]["ghosts"]]

    for seat in (0, None):
        assert None in ghosts(seat)
        assert all(ghost["seen"] for ghost in ghosts(seat) if ghost)
    assert "hidden from its player" in secrecy.objection(match, 0, 5, "opinion")
    match.record_for(0, match.tick, "resign")
    assert not all(ghost["seen"] for ghost in ghosts(None))


def test_the_audience_is_people_who_watch_and_only_they_get_the_thinking():
    table = table_of(contest("2048", "race"))
    for tab, visitor in enumerate(["ann", "ann", "bob", "bob", "cy", "", ""]):
        table.join(str(tab), visitor)
    table.remarks[1] = {"board": 1, "step": 0}
    (players, _), (watchers, tabs) = frames.addressed(table, 0, table.viewers)
    assert (players["viewers"], watchers["viewers"], len(tabs)) == (4, 4, 5)
    assert (players["thinking"], watchers["thinking"]) == ([], [table.remarks[1]])
    assert players["boards"][0]["choices"]
    assert not watchers["boards"][0]["choices"]


def statuses(stranger, match_id, board, step):
    place = {"match": match_id, "board": board, "step": step}
    return [
        stranger.post("/api/decisions", **place, agent="random").status_code,
        stranger.post("/api/branches", **place, agent="uct:simulations=5", path=[]).status_code,
        stranger.post("/api/positions", **place).status_code,
    ]


@pytest.mark.parametrize(("game", "kind"), CONTESTS)
def test_a_stranger_gets_no_opinion_position_or_file_of_a_rated_match(server, bob, game, kind):
    match = live_after(lambda: contest(game, kind), 23 if game in ("snake", "pacman") else 7)
    while match.lag(1):
        play(match, 1, random.Random(0))
    match_id, (board, step) = put_on(server, match), commentary.due_place(match, 1)
    for asked in (0, len(match.boards[0].steps) - 1):
        assert statuses(bob, match_id, 0, asked) == [403] * 3
    assert bob.get(f"/match/{match_id}/export").status_code == 409
    decision = bob.ask("/api/decisions", match=match_id, board=board, step=step)
    if secrecy.delay(match, "decision"):
        reach = secrecy.reach(match, board, step, "decision")
        assert all(len(candidate["line"]) <= reach for candidate in decision["candidates"])
        deep = bob.post("/api/branches", match=match_id, board=board, step=step, path=[0] * reach)
        newer = bob.post("/api/decisions", match=match_id, board=board, step=step + match.game.players)
        assert (deep.status_code, newer.status_code) == (403, 403)


@pytest.mark.parametrize("game", GAMES)
def test_a_stranger_can_study_only_the_past_of_a_solo_game_that_still_counts(server, bob, game):
    setup = setup_for(NewMatch(kind="solo", game=game), "ann").model_copy(update={"seed": 1})
    rounds = 20 if game in ("snake", "pacman") else 4
    match = live_after(lambda: Match(setup), rounds)
    match_id = put_on(server, match)
    assert statuses(bob, match_id, 0, 0) == [200] * 3
    assert statuses(bob, match_id, 0, 1) == statuses(bob, match_id, 0, rounds) == [403] * 3
    match.record_for(0, match.tick, "hint")
    assert statuses(bob, put_on(server, match), 0, rounds) == [200] * 3


def test_a_race_refuses_a_step_beyond_sight_alike_whether_or_not_it_was_played(server, bob):
    match, dice = contest("2048", "race", ("ann", "cy"), rated=False), random.Random(0)
    for seat in (0, 0, 0, 1):
        play(match, seat, dice)
    match.record_for(0, match.tick, "hint")
    match_id = put_on(server, match)
    answers = [bob.post("/api/positions", match=match_id, board=0, step=step) for step in (1, 2, 99)]
    assert [answer.status_code for answer in answers] == [200, 403, 403]
    assert answers[1].text == answers[2].text
    assert len(bob.get(f"/api/matches/{match_id}/moves", start=0, count=64).json()["moves"]) == 2


def test_copying_ones_own_live_position_is_a_hint_and_a_rated_match_has_none(alice):
    place = {"board": 0, "step": 0}
    alice.ask("/api/positions", match=alice.start(), **place)
    alice.wait_for(lambda frame: frame["assisted"])
    refused = alice.post("/api/positions", match=alice.start("race", rung=1), **place)
    assert "no hints" in refused.json()["error"]


def test_spectators_are_sent_the_same_delayed_thinking_without_asking(server, visit):
    match = live_after(lambda: contest("match3", "race"), 8)
    match_id, crowd = put_on(server, match), [visit(server), visit(server)]
    for spectator in crowd:
        spectator.join(match_id)
    seen = [each.wait_for(lambda frame: frame["thinking"] and frame["viewers"] == 2) for each in crowd]
    (remark,) = seen[0]["thinking"]
    assert seen[1]["thinking"] == [remark]
    assert (remark["board"], remark["position"]["step"]) == commentary.due_place(match, 1)
