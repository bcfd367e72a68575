"""Damaged requests at every route and event: never a server's error, and never a changed match."""

import contextlib
import json
from urllib.parse import quote

import pytest
import websocket

from qcade.server.lab.registry import LABS
from qcade.server.matches.export import export_match

from ..midgame import CONTESTS, contest, wander
from .clients import frame_of, plays_on
from .spoil import DEPTH, TEXTS, WORDS, dice_for, spoiled, spoiled_text
from .surface import BOTS_EVENTS, EVENTS, READS, WRITES, path_of, things_of

pytestmark = pytest.mark.subprocess

START = "score: 4\n2 . . .\n. . . .\n. . . .\n. . . 2"
QUERIES = "start", "count", "seat", "board", "step", "day", "game", "limit", "before", "after", "key", "kind"
MESSAGES = {
    "move": {"board": 0, "version": 9, "action": 1},
    "keys": {"board": 0, "moves": 0, "received": 0, "keys": [[5, "left"], [9, "drop"]]},
    "step": {"board": 0, "due": 125, "action": 1},
    "away": {"away": True},
    "pace": {"pace": 2},
    "join": {"match": "2222222222"},
    "follow": {"runs": ["2222222222"]},
}


def bodies(match, file):
    """Valid ones, by endpoint. A route that is not here is sent those of all the others."""
    place, written = {"match": match, "board": 0, "step": 0}, {"game": "2048", "position": START, "seed": 1}
    return {
        "api.create_match": [
            {"kind": "watch", "agents": ["expectimax:depth=1"], "pace": 0} | written,
            {"kind": "race", "game": "tetris", "rung": 1, "pace": 2, "practice": True},
            {"kind": "duel", "game": "snake", "agent": "uct:simulations=5"},
        ],
        "api.import_file": [file],
        "api.position": [place, written],
        "api.maze": [{"game": "snake", "text": "....#\n.....\n.....\n.....\n#...."}],
        "api.decision": [place | {"agent": "greedy"}, written | {"agent": "uct:simulations=5"}],
        "api.branches": [written | {"agent": "expectimax:depth=2", "path": [1, 0]}],
        "review.retry": [{"board": 0, "step": 0, "action": 1}, {"step": 0, "keys": [[5, "drop"]]}],
        "designer.rating": [{"level": "colors:5/moves:1/goal:red+3/...../...../.....", "target": 0.5}],
        "training.start": [{"learner": "ntuple:rate=0.1", "game": "2048", "seconds": 999, "seed": 1}],
        "training.adjust": [{"rate": 0.1}],
        "bots.start_match": [
            {"game": "2048", "kind": "race", "rung": 1},
            {"game": "2048", "kind": "duel", "rival": match},
        ],
        "bots.claim": [{"token": "qcade_abc"}],
        "classes.create": [
            {"title": "A", "game": "2048", "kind": "race", "rung": 1, "tries": 2, "minutes": 5}
        ],
        "classes.remove": [{"entry": match, "removed": True}],
        "invites.create": [{"game": "snake", "kind": "duel", "rated": False, "speed": 8}],
        "rematches.answer": [{"wanted": True}],
        "booth.join": [{"game": "2048", "kind": "race", "rung": 1}],
        **{
            name: [{"name": "Ann Lee"}]
            for name in ("me.choose_name", "bots.create", "bots.rename", "classes.join")
        },
    }


def check(answer, *asked):
    told = f"{answer.status} {answer.body[:200]} for {ascii(asked)[:2000]}"
    assert answer.status < 500, told
    assert answer.status != 429, f"a limit hides what this would have found: {told}"
    if answer.headers.get_content_type() == "application/json":
        assert answer.json.get("error") or answer.status < 400, told


def essentials(frame):
    return {key: frame[key] for key in ("boards", "result", "assisted", "length")}


@pytest.fixture
def bystander(client):
    """A live match, which must come through unchanged."""
    owner = client()
    match = owner.ask("/api/matches", kind="solo", game="2048")["id"]

    def look():
        return essentials(owner.open().enter().call("join", {"match": match})["frame"])

    before = look()
    yield match
    assert look() == before


@pytest.mark.parametrize("seed", range(DEPTH))
def test_no_damaged_body_breaks_a_route(client, bystander, seed):
    for rule in WRITES:
        dice, sender = dice_for(f"{rule} {seed}"), client()
        things = things_of(sender)
        file = sender.get(f"/match/{things['match_id']}/export").json
        known = bodies(bystander, file)
        valid = known.get(rule.endpoint, [])
        for body in valid:
            check(sender.post(path_of(rule, **things), body), rule, body)
        for _ in range(10 * len(valid) or 4):
            body = spoiled(dice.choice(valid or dice.choice([[{}], *known.values()])), dice)
            ids = things | dice.choice([{}, {}, {"match_id": bystander}])
            check(sender.post(path_of(rule, **ids), body), rule, body)
        sender.close()


@pytest.mark.parametrize(("game", "kind"), CONTESTS if DEPTH > 1 else [("2048", "duel"), ("snake", "race")])
def test_a_damaged_import_that_is_accepted_can_be_shown(client, game, kind):
    dice, match = dice_for(f"shown {game} {kind}"), contest(game, kind)
    list(wander(match, 2))
    file, accepted = json.loads(export_match(match)), 0
    while accepted < 3 * DEPTH:
        damaged = file | {"setup": spoiled(file["setup"], dice)}
        check(answer := (sender := client()).post("/api/imports", damaged), damaged)
        if answer.status == 200 and damaged != file:
            accepted, match_id = accepted + 1, answer.json["id"]
            for rule in (rule for rule in READS if "match_id" in rule.arguments):
                check(sender.get(f"{path_of(rule, match_id=match_id)}?start=0&step=0"), rule, damaged)
            for board in 0, 1:
                check(sender.post("/api/decisions", {"match": match_id, "board": board}), damaged)
            assert "header" in sender.open().enter().call("join", {"match": match_id}), damaged
        sender.close()


@pytest.mark.parametrize(
    ("game", "question"), [(game, question) for game, lab in LABS.items() for question in lab.questions]
)
def test_no_damaged_question_breaks_a_lab(client, game, question):
    dice, lab, sender = dice_for(f"{game} {question}"), LABS[game], client()
    shape = lab.questions[question].shape
    usual = {name: field.default for name, field in shape.model_fields.items() if not field.is_required()}
    examples = [usual | asked for name, asked in lab.examples if name == question] or [
        usual | {"text": "S _ 1"}
    ]
    for _ in range(12 * DEPTH):
        body = spoiled(dice.choice(examples), dice)
        check(sender.post(f"/api/lab/{game}/{question}", body), body)


def test_no_damaged_address_breaks_a_route(client, bystander):
    things = things_of(client())
    for rule in READS + WRITES:
        dice, sender = dice_for(rule.rule), client()
        for _ in range(4 * DEPTH):
            word = quote(dice.choice([*TEXTS, *WORDS, bystander])[:3000], errors="surrogatepass")
            parts = path_of(rule, **things).split("/")
            if rule.arguments and dice.random() < 0.5:
                parts[dice.choice([at for at, part in enumerate(rule.rule.split("/")) if "<" in part])] = word
            path = "/".join(parts)
            query = "&".join(f"{name}={dice.choice([word[:250], 0])}" for name in dice.sample(QUERIES, 6))
            check(sender.get(f"{path}?{query}") if rule in READS else sender.post(path, {}), path, query)
        sender.close()


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff\xfe{",
        b"[" * 60_000,
        b"[" * 33 + b"]" * 33,
        b"9" * 5000,
        b"1e999",
        b'"\\u0000"',
        b'"\\udc00"',
    ],
    ids=lambda body: ascii(body[-8:]),
)
def test_what_is_not_plain_json_is_refused_everywhere(client, body):
    sender = client()
    answers = {rule.rule: sender.post(path_of(rule), body) for rule in WRITES}
    assert {path for path, answer in answers.items() if not 400 <= answer.status < 500} == set()
    assert "bad JSON" in answers["/api/matches"].json["error"]


@pytest.mark.parametrize("game", ["2048", "tetris", "snake"])
def test_a_refused_event_changes_nothing(client, game):
    assert set(MESSAGES) <= set(EVENTS)
    for event in EVENTS:
        dice, line = dice_for(f"{game} {event}"), client().sit(game=game)
        before = essentials(frame_of(line))
        for _ in range(min(8 * DEPTH, 60)):
            message = spoiled(MESSAGES.get(event) or dice.choice([{}, *MESSAGES.values()]), dice)
            if len(json.dumps(message)) > 20_000:
                continue  # that closes the socket
            answer = line.call(event, *[message] * dice.choice([1] * 9 + [2]))
            assert "went wrong" not in answer.get("error", ""), (event, message)
            if "error" not in answer:
                before = essentials(frame_of(line))
        assert essentials(frame_of(line)) == before, event


def test_nothing_that_a_bot_sends_breaks_its_namespace(client):
    dice, keeper = dice_for("bot"), client()
    bot = keeper.ask("/api/bots", name="Garbler")
    greeting = {"token": bot["token"], "games": ["2048/race"], "at_once": 1}
    for _ in range(min(15 * DEPTH, 300)):
        line = (caller := client()).open()
        line.ws.send(f"40/bots,{json.dumps(spoiled(greeting, dice))}")
        with contextlib.suppress(ConnectionError):
            assert "went wrong" not in line.hear("4")
        caller.close()
    line = keeper.open().enter("/bots,", json.dumps(greeting)).keep_alive()
    line.hear('42/bots,["welcome"')
    keeper.ask(f"/api/bots/{bot['id']}/matches", game="2048", kind="race", rung=1)
    turn = json.loads(line.hear('42/bots,["turn"').partition(",")[2])[1]
    move = {"turn": turn["turn"], "action": 0, "candidates": [{"action": 0, "value": 1, "terms": {"a": 1}}]}
    for event in BOTS_EVENTS * 30 * DEPTH:
        if len(json.dumps(message := spoiled(move, dice))) < 20_000:
            assert "went wrong" not in line.call(event, message, namespace="/bots,").get("error", "")


def test_a_damaged_packet_at_worst_closes_its_own_socket(client, bystander):
    dice, player = dice_for("packets"), client().sit()
    valid = '421["away",{"away":true}]', '40/bots,{"token":"x"}', "40", "41", "3", "431[{}]"
    odd = (
        "",
        "x",
        "2",
        "5",
        "9",
        "4",
        "42",
        "42[]",
        "42{}",
        "42[[]]",
        '451-["move",{"_placeholder":true,"num":0}]',
    )
    posing = (
        '42["disconnect"]',
        '42["\\u0064isconnect"]',
        '42/bots,["connect",{},{}]',
        '42/x\nFORGED,["move"]',
    )
    deep = '42["move",' + "[" * 20_000, '42["move",' + "9" * 5000 + "]", "40{", b"\0\1"
    for packet in *odd, *posing, *deep, *(spoiled_text(dice.choice(valid), dice) for _ in range(15 * DEPTH)):
        line = (sender := client()).open().enter()
        with contextlib.suppress(ConnectionError, websocket.WebSocketException):
            if isinstance(packet, bytes):
                line.ws.send_binary(packet)
            else:
                line.ws.send(packet.encode(errors="surrogatepass"))
            line.ws.send("1")
        assert line.is_hung_up_on()
        sender.close()
    assert plays_on(player)
