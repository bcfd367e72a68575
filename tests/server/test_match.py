"""The rules of a match, driven by a made-up clock."""

import gc
import json
import random

import pytest

from qcade.engine.errors import InputError
from qcade.server.matches import match as match_module
from qcade.server.matches import timeline
from qcade.server.matches.export import export_match, import_match
from qcade.server.matches.match import Entry, Match
from qcade.server.matches.setup import Seat, Setup, Terms

PERSON, AGENT = Seat(name="Ann", holder="ann"), Seat(name="Bot", agent="greedy")
OPEN = 3000


def solo(seed=1):
    return Match(Setup(kind="solo", game="2048", seed=seed, seats=(PERSON,)))


def contest(kind, move_cap=1000, seed=1):
    terms = Terms(
        layout="legs" if kind == "duel" else "parallel",
        move_cap=move_cap,
        turn_ms=10_000,
        measures=("moves", "score"),
        lead="moves",
    )
    game = "2048:start=crowded" + ",tiles=placed" * (kind == "duel")
    return Match(Setup(kind=kind, game=game, seed=seed, seats=(PERSON, AGENT), terms=terms))


def move(match, seat, pick=min):
    place = match.place_to_move(seat)
    action = pick(match.game.legal_actions(match.boards[place.board].state, place.player))
    match.record(Entry(max(match.tick, match.opens_at), *place, action))


def play_out(match, picks=(min, max)):
    while not match.result:
        for seat, pick in enumerate(picks[: len(match.boards)]):
            if match.place_to_move(seat):
                move(match, seat, pick)
    return match


def test_nobody_moves_during_the_countdown():
    match = contest("race")
    action = match.game.legal_actions(match.boards[0].state, 0)[0]
    with pytest.raises(InputError, match="countdown"):
        match.record(Entry(OPEN - 1, 0, 0, action))
    match.record(Entry(OPEN, 0, 0, action))


def test_a_racing_agent_cannot_move_before_the_person():
    match = contest("race")
    for _ in range(3):
        with pytest.raises(InputError, match="not this seat's turn"):
            match.record(Entry(OPEN, 1, 0, match.game.legal_actions(match.boards[1].state, 0)[0]))
        move(match, 0)
        move(match, 1)


@pytest.mark.parametrize("seed", range(20))
def test_a_race_ends_one_move_after_the_loser_is_stuck(seed):
    match = play_out(contest("race", seed=seed))
    moves = [board.moves for board in match.boards]
    if moves[0] != moves[1]:
        assert moves[match.result.winner] == min(moves) + 1
        assert match.game.is_over(match.boards[1 - match.result.winner].state)
    else:
        assert all(match.game.is_over(board.state) for board in match.boards)


def test_the_same_moves_on_the_same_seed_draw():
    assert play_out(contest("race"), (min, min)).result.winner is None


def test_at_the_cap_the_score_breaks_the_tie():
    match = play_out(contest("race", move_cap=6, seed=2))
    scores = [standing["score"] for standing in match.result.standings]
    assert [board.moves for board in match.boards] == [6, 6]
    assert (match.result.winner, match.result.reason) == (
        scores.index(max(scores)),
        "Higher score, on the tie-break",
    )


def test_a_duel_swaps_roles_after_a_second_countdown():
    match = contest("duel", move_cap=2)
    assert (match.place_to_move(0), match.place_to_move(1)) == ((0, 0), None)
    for seat in (0, 1, 0):
        move(match, seat)
    assert (match.active, match.opens_at) == (1, 2 * OPEN)
    assert (match.place_to_move(0), match.place_to_move(1)) == (None, (1, 0))
    assert match.game.view(match.boards[1].state) != match.game.view(match.boards[0].state_at(0))
    play_out(match)
    assert [timeline.steps_at(match, n) for n in (2, 3, 4, 6)] == [[2, 0], [3, 0], [3, 1], [3, 3]]


def test_the_turn_clock_moves_for_a_person_and_starts_again():
    match = contest("race")
    match.enforce_clock(OPEN + 9_999)
    assert match.log == []
    match.enforce_clock(OPEN + 10_000)
    assert (match.timeouts[0], match.boards[0].moves, match.deadline(0)) == (1, 1, OPEN + 20_000)


def test_any_mix_of_moves_and_undos_ends_where_the_surviving_moves_do():
    match, dice = solo(), random.Random(0)
    for _ in range(1500):
        if match.result or (match.boards[0].steps and dice.random() < 0.4):
            match.record_for(0, 0, "undo")
        else:
            move(match, 0, dice.choice)
    board, state = match.boards[0], match.game.new_state(1)
    assert len(board.steps) > 64  # past the first snapshot
    for count, step in enumerate(board.steps):
        assert board.state_at(count) == state
        match.game.step(state, *step)
    assert board.state == state


def test_a_resigned_game_cannot_be_reopened():
    match = solo()
    move(match, 0)
    match.record_for(0, 0, "resign")
    with pytest.raises(InputError, match="over"):
        match.record_for(0, 0, "undo")


def test_a_match_ends_at_the_length_limit(monkeypatch):
    monkeypatch.setattr(match_module, "MAX_ENTRIES", 10)
    match = play_out(solo())
    assert (len(match.log), match.result.reason) == (10, "The match reached the length limit")


@pytest.mark.parametrize(
    "entry",
    [
        (OPEN, 0, 0, 4),
        (OPEN, 0, 0, -1),
        (OPEN, 2, 0, 0),
        (OPEN, -1, 0, 0),
        (OPEN, 0, 1, 0),
        (OPEN, 0, 0, "undo"),
        (0, 0, 0, "hint"),
    ],
)
def test_a_refused_entry_changes_nothing(entry):
    match = contest("race")
    move(match, 0)
    before = export_match(match), match.boards[0].state.tobytes()
    with pytest.raises(InputError):
        match.record(Entry(*entry))
    assert (export_match(match), match.boards[0].state.tobytes()) == before


def test_the_garbage_collector_does_not_walk_a_log():
    match = play_out(contest("duel"))
    assert {gc.is_tracked(entry) for entry in Match(match.setup, match.log).log} == {False}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_reads_back_however_an_editor_saved_it(encoding):
    match = play_out(contest("duel"))
    text = json.dumps(json.loads(export_match(match)), indent=2).replace("\n", "\r\n")
    again = import_match(text.encode(encoding))
    assert (again.result, again.log) == (match.result, match.log)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: file.update(scores=[10**6, 0]), "claims scores"),
        (lambda file: file.update(winner=7), "claims that the winning seat"),
        (lambda file: file.update(version=2), "version"),
        (lambda file: file["log"].append(file["log"][-1]), "the match is over"),
        (lambda file: file["log"][0].__setitem__(3, 2**70), "log entry 1: an action is 0 to 3"),
        (lambda file: file["log"][0].__setitem__(3, True), "log.0"),
        (lambda file: file["setup"].update(game="chess"), "unknown game"),
        (lambda file: file["setup"].get("terms").update(layout="legs"), "needs a game for 2"),
        (lambda file: file["setup"].update(terms=None), "has terms"),
        (lambda file: file["setup"].update(position="2 2"), "line 1"),
        (lambda file: file["setup"]["terms"].update(lead="luck"), "unknown measure"),
        (lambda file: file["setup"]["seats"].pop(), "cannot have 1 seats"),
    ],
)
def test_a_tampered_export_is_refused_with_the_cause(change, cause):
    file = json.loads(export_match(play_out(contest("race"))))
    change(file)
    with pytest.raises(InputError, match=cause):
        import_match(json.dumps(file).encode())


@pytest.mark.parametrize("data", [b"", b"\xff\xfe\x00", b"[" * 100_000, b"[]", b'{"format": "qcade-match"'])
def test_other_files_are_refused(data):
    with pytest.raises(InputError, match="not a Qcade match file"):
        import_match(data)


def test_an_import_cannot_hand_a_seat_to_anyone():
    file = json.loads(export_match(solo()))
    file["setup"]["seats"][0]["holder"] = "ann"
    assert import_match(json.dumps(file).encode()).setup.seats[0].holder is None
