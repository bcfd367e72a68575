"""Pac-Man's race, and its duel of two legs on a beat, at a table driven by a made-up clock."""

import pytest

from qcade.agents.roster import make_visitors_agent
from qcade.engine.errors import InputError
from qcade.engine.grid import LEFT, RIGHT
from qcade.engine.pacman.board import HAUNTER, PACMAN, STOP
from qcade.engine.registry import make_game
from qcade.server.live.table import AWAY_LIMIT_MS
from qcade.server.matches import analysis, timeline
from qcade.server.matches.export import export_match, import_match

from .sitting import OPEN, Sitting

LEG_MS = 75_000


def stand_still_for_a_leg(rung=5):
    """Ann loses her three lives, and the countdown to the second leg has just begun."""
    sitting = Sitting("pacman", kind="duel", rung=rung)
    while sitting.match.active == 0:
        sitting.keep_the_beat(STOP)
    return sitting


def choice_of(spec, sitting):
    match = sitting.match
    board, player = match.place_to_move(0)
    agent = make_visitors_agent(match.game, spec)
    return int(agent.play(match.boards[board].state.copy(), [player], 0, 1)["action"][0])


def play_like(spec, sitting):
    while not sitting.match.result:
        if sitting.table.phase == "playing":
            sitting.keep_the_beat(choice_of(spec, sitting))
        else:
            assert sitting.table.phase != "paused"
            sitting.wait(25)


def test_a_race_lasts_90_seconds_and_each_catch_costs_three():
    sitting = Sitting("pacman", kind="race", rung=5)
    while sitting.match.place_to_move(0):
        sitting.keep_the_beat(STOP)
    sitting.wait(3000)
    match, (own, _) = sitting.match, sitting.match.seats_stats
    assert (match.result.winner, own["score"]) == (1, 0)
    assert own["deaths"] > 3  # more than three lives' worth
    assert 720 <= own["moves"] + 24 * own["deaths"] <= 720 + 24
    assert 87_000 <= match.tick - OPEN <= 90_200
    copy = import_match(export_match(match).encode())
    assert (copy.result, copy.moments) == (match.result, match.moments)


def test_a_good_player_wins_a_duel_in_which_each_is_measured_as_pacman():
    sitting = Sitting("pacman", kind="duel", rung=1)
    play_like("reflex", sitting)
    match = sitting.match
    scores = [int(board.state["scores"][PACMAN]) for board in match.boards]
    assert [standing["score"] for standing in match.result.standings] == scores
    assert (match.result.winner, match.result.reason) == (0, "Higher score")
    assert timeline.length(match) == sum(sitting.moves)
    ends_of_legs = [timeline.moment(match, sitting.moves[0] + later) for later in (0, 1)]
    assert [moment["active"] for moment in ends_of_legs] == [0, 1]
    assert ends_of_legs[1]["lead"]["target"] == scores[0]
    assert import_match(export_match(match).encode()).result == match.result


def test_a_person_gets_a_whole_leg_as_the_ghost_however_little_they_scored():
    sitting = stand_still_for_a_leg()
    sitting.wait(OPEN)
    while not sitting.match.result:
        sitting.keep_the_beat(LEFT)
    assert sitting.match.game.is_over(sitting.match.boards[1].state)
    assert (sitting.match.result.winner, sitting.match.result.reason) == (1, "Higher score")


def test_the_second_leg_is_counted_in_and_opens_with_all_of_its_time():
    sitting = stand_still_for_a_leg()
    assert (sitting.table.phase, sitting.match.seats_stats[0]["lives"]) == ("countdown", 0)
    sitting.table.step("ann", 0, sitting.match.boards[0].beat.due, STOP)  # it was on its way
    with pytest.raises(InputError, match="about to start"):
        sitting.step(LEFT)
    sitting.now += OPEN
    sitting.table.pass_time(sitting.now)
    assert (sitting.table.phase, sitting.moves[1]) == ("playing", 0)
    assert sitting.frame()["timer"] == {"ms": LEG_MS, "of": LEG_MS}


def test_the_first_steps_of_the_second_leg_wait_for_an_agent_that_is_still_thinking():
    sitting = Sitting("pacman", kind="duel", rung=5)
    while sitting.match.active == 0:
        sitting.wait(max(sitting.beat.due + OPEN - sitting.now, 0))
        sitting.step(STOP)
    sitting.now += OPEN
    sitting.table.pass_time(sitting.now)
    for beats_ahead in range(3):
        sitting.step(LEFT, beats_ahead)
    sitting.let_agent_think()
    assert sitting.moves[1] == 3


def test_pacmans_move_is_out_of_sight_until_the_ghosts_person_has_moved():
    sitting = stand_still_for_a_leg()
    sitting.wait(OPEN)
    board = sitting.match.boards[1]
    assert (sitting.table.start_thought(1), board.steps) == (None, [])  # it has chosen
    assert sitting.frame()["boards"][1]["turn"] == [PACMAN, HAUNTER]
    sitting.step(LEFT)
    assert [step.player for step in board.steps] == [PACMAN, HAUNTER]


def test_the_opinion_that_the_ghosts_person_asks_for_is_about_the_ghost():
    sitting = stand_still_for_a_leg()
    asked = [analysis.ask_of_match(sitting.match, 1, 0, "champion", asker) for asker in (0, None)]
    assert [question.player for question in asked] == [HAUNTER, PACMAN]


@pytest.mark.parametrize("steps", [0, 5])
@pytest.mark.parametrize("how", ["pause", "restart"])
def test_the_second_leg_goes_on_after_a_break_in_its_countdown_or_its_play(how, steps):
    sitting = stand_still_for_a_leg()
    sitting.wait(OPEN if steps else 1000)
    for _ in range(steps):
        sitting.keep_the_beat(LEFT)
    sitting.table.viewers["tab"].away = True
    sitting.wait(30_000)
    if how == "restart":
        sitting.restart_server()
    sitting.table.viewers["tab"].away = False
    sitting.wait(25 if steps else OPEN)
    for _ in range(80):
        sitting.keep_the_beat(RIGHT)
    assert (sitting.table.phase, sitting.moves[1]) == ("playing", steps + 80)
    assert sitting.frame()["timer"]["ms"] == pytest.approx(LEG_MS - sitting.beat.due, abs=sitting.beat.tick)


def test_a_minute_away_between_the_legs_forfeits():
    sitting = stand_still_for_a_leg()
    del sitting.table.viewers["tab"]
    sitting.wait(AWAY_LIMIT_MS + 25)
    assert sitting.match.result.reason == "By forfeit, for staying away"


@pytest.mark.parametrize(("board", "player"), [(0, HAUNTER), (1, PACMAN)])
def test_the_agents_moves_in_either_part_are_explained_as_they_were_made(board, player):
    sitting = stand_still_for_a_leg(rung=3)
    sitting.wait(OPEN)
    for _ in range(20):
        sitting.keep_the_beat(LEFT)
    for step in range(player, 40, 2):
        decision = analysis.describe_decision(analysis.ask_of_match(sitting.match, board, step, None))
        assert (decision["player"], decision["reanalysis"]) == (player, False)


def test_one_player_takes_over_from_the_middle_of_a_leg():
    match = stand_still_for_a_leg().match
    solo = make_game(match.game.solo_spec)
    for step in 20, 21:
        state = solo.new_state(0, match.game.to_text(match.boards[0].state_at(step)))
        assert (solo.to_move(state), solo.beat(state).due) == ([PACMAN], 1250)


def test_a_watched_game_waits_a_moment_after_a_catch():
    sitting = Sitting("pacman:maze=parlour", kind="watch", agents=["random"], seed=0)
    sitting.table.set_pace("ann", 8)
    while not sitting.match.seats_stats[0]["deaths"]:
        sitting.wait(25)
    (moves,) = sitting.moves
    sitting.wait(1300)
    assert sitting.moves == [moves]
    sitting.wait(400)
    assert sitting.moves == [moves + 2]
