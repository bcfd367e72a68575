"""Bots at a table, on a made-up clock."""

import json
from pathlib import Path

import pytest

from qcade.engine.registry import ARCADE_GAMES
from qcade.server.bots import setups
from qcade.server.bots.seat import AWAY_MS, BEAT_MS, TURN_MS, BotSeat
from qcade.server.cli.bot_client.brain import Brain
from qcade.server.live.table import Table
from qcade.server.matches.export import export_match, import_match
from qcade.server.matches.match import Entry, Match
from qcade.server.store.bots import Bot

from .midgame import CONTESTS

EXAMPLE = Path(__file__).parents[2] / "examples" / "greedy_bot.py"
ALPHA, BETA = Bot("bot-a", "Alpha", "kim"), Bot("bot-b", "Beta", "lee")


def first_legal(turn):
    return {"action": turn["legal"][0]["action"]}


class Bout:
    """What the switchboard does, with bots that answer by `reply` after `delay_ms`, unless it gives None."""

    def __init__(self, setup, reply=first_legal, log=(), delay_ms=0):
        self.match = Match(setup.model_copy(update={"seed": 1}), log)
        self.table = Table("id", self.match, "ann", now=0)
        self.table.join("tab", "ann")
        self.now, self.reply, self.delay_ms = 0, reply, delay_ms
        self.seats = {n: BotSeat(self.table, n, 0) for n, seat in enumerate(setup.seats) if seat.bot}
        self.seat = next(iter(self.seats.values()))
        self._thoughts = {}
        for seat in self.seats.values():
            seat.connect(0)

    def told(self, event):
        return [message for name, message in self.seat.news if name == event]

    def wait(self, ms, tick=20):
        for _ in range(ms // tick):
            self.now += tick
            self.table.pass_time(self.now)
            for number in range(len(self.match.setup.seats)):
                self._think(number)
            for seat in self.seats.values():
                seat.pass_time(self.now)

    def _think(self, number):
        seat = self.seats.get(number)
        if number not in self._thoughts and (thought := self.table.start_thought(number)):
            if seat is None:
                self.table.finish_thought(number, thought, thought.actions())
            elif seat.take_garbage(thought.place):
                self._thoughts[number] = thought, seat.ask(thought.place, self.now)
        if number in self._thoughts:
            thought, turn = self._thoughts[number]
            if seat.is_connected and self.now == turn.asked_at + self.delay_ms:
                sent = next(message for name, message in reversed(seat.news) if name == "turn")
                if answer := self.reply(json.loads(json.dumps(sent))):
                    seat.answer(turn, {"turn": turn.id} | answer, self.now)
            if self.now >= turn.due_at:
                seat.expire(turn)
            if turn.action is not None:
                del self._thoughts[number]
                self.table.finish_thought(number, thought, seat.play(turn))


def alone(game, **options):
    bout = Bout(setups.alone(ALPHA, game), **options)
    bout.table.set_pace("ann", None)
    return bout


@pytest.mark.parametrize(("game", "kind"), CONTESTS)
def test_the_example_plays_every_contest_through_a_restart_and_an_export(game, kind):
    brain, setup = Brain(str(EXAMPLE)), setups.against_bot(ALPHA, game, kind, BETA)
    before = Bout(setup, brain.answer)
    before.wait(4500, tick=100)
    after = Bout(setup, brain.answer, before.match.log)
    after.wait(2500, tick=100)

    assert 0 < len(before.match.log) < len(after.match.log) or after.match.result
    assert not any(after.match.lapses)
    for number, seat in after.seats.items():
        for turn in list(seat.turns)[:-1]:  # reasons are filed under the step that the move becomes
            assert after.match.boards[turn.place.board].steps[turn.step] == (turn.place.player, turn.action)
            assert after.match.seat_at(*turn.place) == number
            assert turn.reasons.candidates[0].action == turn.action
    assert import_match(export_match(after.match).encode()).log == after.match.log


@pytest.mark.parametrize("game", ARCADE_GAMES)
def test_a_turn_is_the_same_whatever_the_future_holds(game):
    turns = []
    for future in (1, 2):
        bout = alone(game, reply=lambda turn: None)
        bout.match.boards[0].state["rng"][:] = future
        bout.wait(20)
        turns.append(bout.told("turn")[0] | {"turn": None})
    assert turns[0] == turns[1]
    assert set(turns[0]) == {
        *("match", "turn", "game", "player", "view", "stats", "position", "legal"),
        *("fallback", "deadline_ms", "latency_ms"),
    }


def test_a_ghost_out_of_sight_is_in_neither_the_view_nor_the_text():
    bout = alone("pacman:rules=classroom,sight=2", reply=Brain(str(EXAMPLE)).answer)
    bout.wait(100)
    game, board, turn = bout.match.game, bout.match.boards[0], bout.told("turn")[-1]
    assert board.moves == 5
    assert turn["view"]["ghosts"] == [None] * 4
    assert game.view(game.from_text(turn["position"]))["ghosts"] == [None] * 4
    assert None not in game.view(board.state)["ghosts"]


@pytest.mark.parametrize("game", ["snake", "pacman"])
def test_a_rivals_pending_choice_is_not_in_a_turn(game):
    positions = set()
    for choice in (0, -1):
        setup = setups.against_person(ALPHA, game, "duel", "ann")
        match = Match(setup.model_copy(update={"seed": 1}))
        action = match.game.legal_actions(match.boards[0].state, 0)[choice]
        bout = Bout(setup, lambda turn: None, [Entry(3000, 0, 0, action)])
        bout.wait(20)
        positions.add(json.dumps([bout.told("turn")[0][key] for key in ("position", "view", "legal")]))
    assert len(positions) == 1


def test_on_one_seed_nobody_gets_ahead_of_a_bot():
    against_agent = Bout(setups.against_rung(ALPHA, "2048", "race", 1), delay_ms=1500)
    against_bot = Bout(setups.against_bot(ALPHA, "2048", "race", BETA))
    against_bot.seats[0].disconnect(0)
    for bout, most in (against_agent, 0), (against_bot, 1):
        for _ in range(100):
            bout.wait(100)
            slow, quick = (board.moves for board in bout.match.boards)
            assert quick - slow <= most
        assert quick >= 3


def test_a_time_out_an_illegal_move_and_a_disconnect_are_told_and_logged_apart():
    replies = iter([None, {"action": 99}, {"action": "sideways"}, {"action": [0]}, {"action": None}])
    bout = alone("2048", reply=lambda turn: next(replies, None))
    bout.wait(TURN_MS + 120)
    bout.seat.disconnect(bout.now)
    bout.wait(2 * TURN_MS + 60)
    assert [problem["kind"] for problem in bout.told("problem")] == ["timeout", *["illegal"] * 4]

    bout.seat.connect(bout.now)
    assert bout.told("problem")[-1] | {"message": ""} == {
        "match": "id",
        "kind": "disconnect",
        "missed": 2,
        "message": "",
    }
    assert 0 < bout.told("turn")[-1]["deadline_ms"] < TURN_MS  # the open turn again, with what is left
    resumed = Match(bout.match.setup, bout.match.log)
    assert resumed.lapses[0] == {"timeout": 1, "illegal": 4, "disconnect": 2}
    assert list(resumed.stand_ins.values()) == ["timeout", *["illegal"] * 4, "disconnect", "disconnect"]
    promised = [turn["fallback"] for turn in bout.told("turn")[:5]]
    assert [step.action for step in resumed.boards[0].steps[:5]] == promised


def test_late_and_repeated_answers_change_nothing_and_latency_is_told():
    bout = alone("2048", reply=lambda turn: None)
    bout.wait(TURN_MS + 40)
    missed, waiting = bout.seat.turns
    late = bout.seat.answer(missed, {"action": missed.fallback}, missed.asked_at + 2030)
    assert (late["late"], late["latency_ms"]) == (True, 2030)

    first, second = list(waiting.labels)[:2]
    assert bout.seat.answer(waiting, {"action": waiting.labels[first]}, waiting.asked_at + 7) == {
        "latency_ms": 7
    }
    assert "already" in bout.seat.answer(waiting, {"action": second}, bout.now)["error"]
    bout.wait(40)
    assert bout.match.boards[0].steps[1:] == [(0, first)]
    assert bout.told("turn")[-1]["latency_ms"] == 7


@pytest.mark.parametrize(
    ("reasons", "flaw"),
    [
        ({"candidates": "many"}, "candidates"),
        ({"candidates": [{"action": 0, "value": float("nan")}]}, "finite"),
        ({"candidates": [{"action": 77, "value": 1}]}, "not among them"),
        ({"note": "x" * 201}, "at most 200"),
        ({"note": "\ud800"}, "note"),
        ({"mood": "fine"}, "mood"),
    ],
)
def test_bad_reasons_are_dropped_and_the_move_stands(reasons, flaw):
    bout = alone("2048", reply=lambda turn: first_legal(turn) | reasons)
    bout.wait(20)
    assert (bout.match.boards[0].moves, bout.seat.turns[0].reasons, bout.match.lapses) == (1, None, [{}])
    assert flaw in bout.told("problem")[0]["message"]


def test_only_the_best_legal_candidates_are_kept():
    def reply(turn):
        legal = [{"action": each["action"], "value": each["action"]} for each in turn["legal"]]
        return first_legal(turn) | {"candidates": [*legal, {"action": 10**6, "value": 10**7}], "note": "a\nb"}

    bout = alone("tetris", reply=reply)
    bout.wait(20)
    turn = bout.seat.turns[0]
    assert [each.action for each in turn.reasons.candidates] == [turn.action, *sorted(turn.labels)[:-32:-1]]
    assert turn.reasons.note == "a b"


@pytest.mark.parametrize("game", ["snake", "pacman"])
def test_a_silent_bot_never_holds_up_a_persons_beat(game):
    bout = Bout(setups.against_person(ALPHA, game, "duel", "ann"), lambda turn: None)
    board = bout.match.boards[0]
    bout.wait(3000 + board.beat.tick, tick=10)
    for moves in range(1, 4):
        action = bout.match.fallback(bout.match.place_to_move(0), 0)
        bout.table.step("ann", 0, board.beat.due, action)
        assert board.moves == moves
        bout.wait(board.beat.tick, tick=10)
    assert bout.told("turn")[1]["deadline_ms"] < board.beat.tick < BEAT_MS


def test_garbage_reaches_a_bot_that_is_always_thinking():
    setup = setups.against_rung(ALPHA, "tetris", "duel", 1)
    rising = setup.terms.model_copy(update={"garbage_rises_after_ms": 0})
    match = Match(setup.model_copy(update={"terms": rising}))
    table = Table("id", match, "ann", now=0)
    table.pass_time(6000)
    thought = table.start_thought(0)
    table.pass_time(20_000)
    assert match.garbage_due(0, table.clock) > 0
    assert BotSeat(table, 0, 0).take_garbage(thought.place)
    assert match.garbage_due(0, table.clock) == 0


@pytest.mark.parametrize("hangs_up", [True, False])
def test_a_bot_that_stays_away_or_silent_forfeits(hangs_up):
    bout = Bout(setups.against_rung(ALPHA, "match3", "race", 1), lambda turn: None)
    if hangs_up:
        bout.seat.disconnect(0)
    bout.wait(AWAY_MS - 500, tick=500)
    assert bout.match.result is None
    bout.wait(1000 if hangs_up else 3 * AWAY_MS, tick=500)
    assert bout.match.timeouts[0] == (0 if hangs_up else AWAY_MS // TURN_MS)
    bout.seat.finish()
    assert (bout.told("end")[0]["outcome"], bout.match.log[-1].event) == ("loss", "desert")


def test_a_pause_after_a_missed_turn_is_not_silence():
    bout = alone("2048", reply=lambda turn: None)
    bout.wait(20)
    bout.table.set_pace("ann", 0)
    bout.wait(2 * AWAY_MS, tick=1000)
    bout.table.set_pace("ann", None)
    bout.wait(100)
    assert (len(bout.told("turn")), bout.match.result) == (2, None)


def test_a_solo_game_ends_once_nobody_watches():
    bout = alone("2048")
    bout.table.set_pace("ann", 0)
    bout.wait(2 * AWAY_MS, tick=1000)
    assert bout.match.result is None
    bout.table.viewers.clear()
    bout.wait(AWAY_MS, tick=1000)
    assert bout.match.result.reason == "Nobody was watching"


def test_nobody_is_rated_against_a_bot_that_is_or_may_be_their_own():
    stray, sibling = Bot("bot-c", "Stray", None), Bot("bot-d", "Sibling", "kim")
    people = (ALPHA, "ann"), (ALPHA, "kim"), (stray, "ann")
    assert [setups.against_person(bot, "2048", "race", who).rated for bot, who in people] == [
        True,
        False,
        False,
    ]
    assert [setups.against_bot(ALPHA, "2048", "race", rival).rated for rival in (BETA, sibling)] == [
        True,
        False,
    ]
    assert not setups.against_person(ALPHA, "2048", "race", "ann", practice=True).rated
    assert setups.against_rung(stray, "2048", "race", 1).rated
