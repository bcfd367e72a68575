"""Grading a seat's moves, with no server."""

import contextvars
import math
import random
from collections import Counter

import pytest

from qcade.agents.roster import make_agent
from qcade.engine.grid import DIRECTIONS
from qcade.engine.registry import make_game
from qcade.server.errors import ForbiddenError, UnavailableError
from qcade.server.guard.callers import CALLER, Caller
from qcade.server.matches import analysis, timeline
from qcade.server.matches.match import Entry, Match
from qcade.server.matches.setup import Setup, person_seat
from qcade.server.review import coach, report
from qcade.server.review.examiner import examiner_for
from qcade.server.review.grading import Grading
from qcade.server.review.positions import move_at, position_in
from qcade.server.review.reviews import Reviews

from .midgame import CONTESTS, contest, play, table_of, wander

SOLOS = (
    "2048",
    "2048:start=crowded",
    "tetris:mode=attack,level=15",
    "tetris:rules=simple,height=8",
    "snake:levels=true,bonus=true",
    "snake:width=6,height=5,grow=false,wrap=true",
    "pacman:sight=4,maze=random",
    "pacman:rules=classroom,maze=gallery",
    "match3:level=daybreak",
    "match3:swaps=any",
)


def alone(spec, seed=1, position=None):
    game = make_game(spec).resolved_spec
    return Match(Setup(kind="solo", game=game, seed=seed, position=position, seats=(person_seat("ann"),)))


def played_by(spec, agent, moves, seed=1):
    match = alone(spec, seed)
    made = make_agent(match.game, agent).play(match.boards[0].state.copy(), [0], 7, moves)
    return Match(match.setup, [Entry(0, 0, 0, action) for action in made["action"].tolist()])


def grades_of(match, seat=0):
    grading = Grading(match.setup, seat)
    grading.follow(match.log, math.inf, is_whole=True)
    return grading.grades


def judged(spec, rows, move):
    game = make_game(spec)
    state = game.from_text(rows.replace("/", "\n"))
    return examiner_for(game, 0).judge(game, state, 0, DIRECTIONS.index(move))


def assert_explained_by_the_inspector(match, grade):
    """Its decision has the very numbers behind the grade, and all that could be chosen are on a par."""
    examiner = examiner_for(match.game, grade.player)
    question = analysis.ask_of_match(match, grade.board, grade.step, examiner.agent)
    decision = make_agent(match.game, examiner.agent).decide(question.state, question.player, question.seed)
    values = {candidate.action: candidate.value for candidate in decision.candidates}
    assert (question.player, question.played) == (grade.player, grade.action)
    assert sorted(values) == match.game.legal_actions(question.state, grade.player)
    assert values[grade.judgement.best] == values[decision.action]
    if abs(values[decision.action]) < examiner.fatal:
        assert grade.judgement.loss == values[decision.action] - values[grade.action]
    doubts = {candidate.caveat for candidate in decision.candidates if candidate.value > -examiner.fatal}
    assert doubts <= {None, "It matches nothing."}


@pytest.mark.parametrize(("game", "kind"), CONTESTS)
def test_each_seat_of_a_contest_is_graded_on_its_own_moves_in_every_role(game, kind):
    match = contest(game, kind, ("ann", "bob"))
    list(wander(match, 4))
    for seat in (0, 1):
        grades = grades_of(match, seat)
        own = [entry[1:] for entry in match.log if entry[1:3] in match.places(seat)]
        assert own
        assert [(grade.board, grade.player, grade.action) for grade in grades] == own
        *_, last = grades
        assert_explained_by_the_inspector(match, last)
        move = move_at(match, last.board, last.step)
        assert timeline.steps_at(match, move)[last.board] <= last.step
        assert timeline.steps_at(match, move + 1)[last.board] > last.step


@pytest.mark.parametrize("spec", SOLOS)
def test_a_solo_game_is_graded_under_any_options(spec):
    match = played_by(spec, "random", 6)
    grades = grades_of(match)
    assert len(grades) == len(match.log)
    for grade in grades[-2:]:
        assert_explained_by_the_inspector(match, grade)


@pytest.mark.parametrize(
    ("spec", "middling", "strong", "moves"),
    [
        ("2048", "greedy", "expectimax:depth=2", 150),
        ("tetris:rules=simple", "dellacherie:holes=0,column_transitions=0", "bcts", 60),
        ("snake:seconds=90", "racer:reaction=6,room=false", "safe-path", 200),
        ("pacman", "champion:depth=2,width=2,foresight=0,hunts=false,notice=0,hesitation=3", "champion", 200),
        ("match3", "regular", "champion", 25),
    ],
)
def test_accuracy_puts_weak_play_below_strong(spec, middling, strong, moves):
    players = "random", middling, strong
    weak, fair, good = (report.accuracy(grades_of(played_by(spec, agent, moves))) for agent in players)
    assert 0 <= weak < fair < good <= 1
    assert weak < 0.2


def test_luck_changes_no_grade():
    position = "2 2 4 8\n. 4 16 32\n. . 2 64\n. . . 128"
    matches = [alone("2048", seed, position) for seed in range(6)]
    for match in matches:
        match.record(Entry(0, 0, 0, DIRECTIONS.index("left")))
    assert len({match.game.to_text(match.boards[0].state) for match in matches}) > 1
    assert len({grades_of(match)[0].judgement for match in matches}) == 1


def test_a_choice_made_at_once_is_graded_without_the_rivals():
    judgements = set()
    for rivals in range(3):
        match = contest("snake", "duel", ("ann", "bob"))
        for player, number in ((0, rivals), (1, 0)):
            action = match.game.legal_actions(match.boards[0].state, player)[number]
            match.record(Entry(match.opens_at, 0, player, action))
        judgements.add(grades_of(match, 1)[0].judgement)
    assert len(judgements) == 1


def test_undone_moves_and_those_of_the_clock_are_not_the_persons():
    match, dice = alone("tetris"), random.Random(0)
    play(match, 0, dice)
    match.time_out(0, 0)
    play(match, 0, dice)
    assert [grade.step for grade in grades_of(match)] == [0, 2]
    match.record_for(0, 0, "undo")
    match.record_for(0, 0, "undo")
    assert [grade.step for grade in grades_of(match)] == [0]
    play(match, 0, dice)
    assert [grade.step for grade in grades_of(match)] == [0, 1]


def test_garbage_is_nobodys_move():
    match, dice = contest("tetris", "duel"), random.Random(0)
    match.deliver_garbage(0, 150_000)
    play(match, 0, dice)
    [grade] = grades_of(match)
    assert grade.step == 1
    assert_explained_by_the_inspector(match, grade)


def test_a_forced_move_has_nothing_at_stake():
    stuck_but_for_down = "2 4 8 16/4 8 16 32/2 4 8 16/. . . ."
    assert judged("2048", stuck_but_for_down, "down").stake == 0


def test_the_only_way_to_survive_earns_nothing_and_missing_it_is_fatal():
    spec, corner = "snake:width=5,height=3", "..>>R/...../*...."
    turned, crashed = (judged(spec, corner, move) for move in ("down", "right"))
    assert (turned.verdict, turned.stake) == ("best", 0)
    assert (crashed.verdict, crashed.fatal, crashed.cost) == ("blunder", True, 1)
    assert crashed.stake == pytest.approx(2 / 3)  # two of its three moves crash


def test_a_snakes_detour_matters_only_against_the_clock():
    rows = "......./.>>R..*/......."
    assert judged("snake:width=7,height=3", rows, "up").verdict == "good"
    assert judged("snake:width=7,height=3,seconds=90", rows, "up").verdict == "inaccuracy"


def test_making_sure_of_the_bonus_is_no_detour():
    game = make_game("snake:width=9,height=7,bonus=true,seconds=90")
    state = game.from_text(
        "\n".join([".........", ".........", "....*....", "..>>R....", *["........."] * 3])
    )
    down, examiner = DIRECTIONS.index("down"), examiner_for(game, 0)
    assert examiner.judge(game, state, 0, down).verdict == "inaccuracy"
    state["bonus"], state["bonus_left"] = 6 * 9 + 4, 20
    verdicts = [examiner.judge(game, state, 0, DIRECTIONS.index(m)).verdict for m in ("up", "down", "right")]
    assert verdicts == ["best", "best", "inaccuracy"]
    for candidate in make_agent(game, examiner.agent).decide(state, 0, 0).candidates:
        assert candidate.value == pytest.approx(sum(term.value for term in candidate.terms))


@pytest.mark.parametrize(
    ("player", "never"),
    [
        ("champion:beam=64,perfect_clears=false,garbage=5,wasted_lines=-2", "mistake"),  # it sees further
        ("champion:previews=0", "blunder"),  # it misses every perfect clear that takes planning
    ],
)
def test_a_sound_placement_is_not_faulted(player, never):
    assert never not in {grade.judgement.verdict for grade in grades_of(played_by("tetris", player, 40))}


def test_getting_stuck_is_never_the_best_slide_on_a_ruined_board():
    spec = "2048:start=crowded,crowd=4"
    for seed in range(8):
        match = played_by(spec, "greedy", 500, seed)
        last = grades_of(match)[-1]
        position = position_in(match, 0, last.step)

        def risk(action, game=match.game, state=position.state):
            after = game.after(state, 0, action)
            return sum(
                p for tile, p in game.outcomes(after).items() if game.is_over(game.after(after, -1, tile))
            )

        assert (
            risk(last.judgement.best) < 1 or min(map(risk, match.game.legal_actions(position.state, 0))) == 1
        )


def test_the_worst_moments_are_slips_that_lie_apart_worst_first():
    match = played_by("2048", "random", 200)
    grades = grades_of(match)
    moments = report.worst_moments(match.game, grades)
    losses = [grades[number].judgement.loss for number in moments]
    assert len(moments) == 5
    assert losses == sorted(losses, reverse=True)
    assert losses[0] == max(grade.judgement.loss for grade in grades)
    assert min(abs(one - other) for one in moments for other in moments if one != other) >= 8


def test_slices_add_up_to_the_whole_and_an_undo_after_the_end_is_followed():
    match = played_by("2048:start=crowded,crowd=5", "random", 500)
    grading, slices = Grading(match.setup, 0), 0
    while grading.read < len(match.log):
        grading.follow(match.log, -1, is_whole=True)
        slices += 1
    whole = grades_of(match)
    assert (slices, grading.grades) == (len(match.log), whole)
    match.record_for(0, 0, "undo")
    grading.follow(match.log, math.inf, is_whole=False)
    assert grading.grades == whole[:-1]


def test_room_is_made_by_dropping_only_reviews_that_nobody_is_asking_for(monkeypatch):
    reviews, made = Reviews(most_gradings=2), Counter()
    tables = [table_of(played_by("2048", "random", 2)) for _ in range(3)]
    for number, table in enumerate(tables):
        table.id = str(number)

    def ask(table):
        reviews.advance(table, 0, lambda grading, log: made.update([grading]))

    for table in (*tables[:2], tables[0]):
        ask(table)
    with pytest.raises(UnavailableError):
        ask(tables[2])
    monkeypatch.setattr("qcade.server.review.reviews._IN_USE_SECONDS", 0)
    for table in (tables[2], tables[0], tables[1]):
        ask(table)
    assert list(made.values()) == [3, 1, 1, 1]


def test_one_address_cannot_take_all_the_room_for_reviews():
    reviews = Reviews(most_gradings=3)

    def ask(address, number):
        CALLER.set(Caller(address))
        table = table_of(played_by("2048", "random", 2))
        table.id = str(number)
        return reviews.advance(table, 0, lambda grading, log: len(grading.grades))

    for number, address in enumerate(["greedy", "greedy", "greedy", "modest"]):
        assert contextvars.copy_context().run(ask, address, number)
    with pytest.raises(UnavailableError):
        contextvars.copy_context().run(ask, "greedy", 0)


def test_the_coach_is_a_hint_and_only_for_a_practice_games_own_player():
    practice = table_of(contest("2048", "race", rated=False))
    with pytest.raises(ForbiddenError):
        coach.coached_seat(practice, "bob")
    assert not practice.match.assisted
    assert coach.coached_seat(practice, "ann") == 0
    assert practice.match.assisted

    a_try = Match(alone("2048").setup.model_copy(update={"challenge": "today"}))
    for match in contest("2048", "race"), contest("2048", "race", ("ann", "bob"), rated=False), a_try:
        with pytest.raises(ForbiddenError):
            coach.coached_seat(table_of(match), "ann")
        assert not match.assisted
