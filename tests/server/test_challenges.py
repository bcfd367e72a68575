"""Challenges over HTTP: what stays sealed, what a teacher can do, and the CSV."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from qcade.engine.registry import ARCADE_GAMES
from qcade.server.challenges.sheet import to_csv


def make_class(teacher, **settings):
    return teacher.ask("/api/classes", **{"title": "Maths", "game": "2048"} | settings)["id"]


def enter(student, class_id, name):
    student.ask(f"/api/classes/{class_id}/entries", name=name)
    return student.ask(f"/api/classes/{class_id}/tries")["match"]


def ways_in(visitor, match):
    place = {"match": match, "board": 0, "step": 0}
    answers = {
        "page": visitor.get(f"/match/{match}"),
        "try": visitor.get(f"/try/{match}"),
        "embed": visitor.get(f"/embed/match/{match}"),
        "preview": visitor.get(f"/match/{match}/preview.png"),
        "gif": visitor.get(f"/match/{match}/replay.gif"),
        "export": visitor.get(f"/match/{match}/export"),
        "moves": visitor.get(f"/api/matches/{match}/moves", start=0),
        "review": visitor.get(f"/api/reviews/{match}"),
        "result": visitor.get(f"/api/results/{match}"),
        "coach": visitor.post(f"/api/matches/{match}/coach"),
        "position": visitor.post("/api/positions", **place),
        "decision": visitor.post("/api/decisions", **place, agent="random"),
        "branches": visitor.post("/api/branches", **place, agent="uct:simulations=5", path=[]),
    }
    assert all(answer.status_code in (200, 400, 403) for answer in answers.values())
    return {name: answer.text for name, answer in answers.items() if answer.ok}


@pytest.mark.parametrize("game", ARCADE_GAMES)
def test_a_daily_try_is_one_match_that_nobody_else_can_open(alice, bob, game):
    def click(_):
        url = f"{alice.url}/api/daily/{game}/tries"
        return requests.post(url, json={}, cookies=alice.http.cookies, timeout=60).json()["match"]

    with ThreadPoolExecutor(3) as clicks:
        [match] = set(clicks.map(click, range(3)))
    alice.join(match)
    assert (alice.header["seed"], alice.header["rated"]) == (None, False)
    assert match not in alice.get(f"/play/{game}").text + bob.get(f"/api/daily/{game}").text
    assert ways_in(bob, match) == {}
    bob.connect()
    assert "stays hidden" in bob.send("join", match=match)["error"]


def test_nothing_shows_a_class_seed_before_it_closes(server, visit, alice, bob):
    teacher = visit(server)
    class_id = make_class(teacher)
    match = enter(alice, class_id, "Alice Quibble")
    enter(bob, class_id, "Bob")
    alice.join(match)
    alice.move()
    assert "no undo" in alice.send("undo")["error"]
    assert set(ways_in(alice, match)) == {"page", "try", "moves", "result"}
    teacher.join(match)
    assert (teacher.header["seats"][0]["name"], teacher.header["seed"]) == ("Alice Quibble", None)
    public = bob.get("/api/playing").text

    alice.send("resign")
    own = ways_in(alice, match)
    assert set(own) == {"page", "try", "moves", "result", "review", "position", "decision", "branches"}
    assert ways_in(bob, match) == {}
    assert "had your try" in alice.post(f"/api/classes/{class_id}/tries").json()["error"]
    public += bob.get("/api/results").text + bob.get("/api/leaderboard/2048/scores").text
    assert match not in public + bob.get(f"/api/classes/{class_id}").text
    assert "Quibble" not in public
    paths = f"/class/{class_id}", f"/api/classes/{class_id}", "/class", f"/review/{match}", "/api/me/export"
    seen = [*own.values(), str(alice.frame), *(v.get(path).text for v in (alice, teacher) for path in paths)]

    teacher.ask(f"/api/classes/{class_id}/close")
    table = bob.get(f"/api/classes/{class_id}").json()
    assert match in [row["best"]["match"] for row in table["rows"]]
    assert bob.get(f"/match/{match}/export").json()["setup"]["seed"] == table["seed"]
    assert alice.get("/api/me").json()["player"] not in str([teacher.header, *ways_in(bob, match).values()])
    assert not any(str(table["seed"]) in text for text in seen)


def test_only_the_teacher_removes_closes_and_downloads(alice, bob):
    class_id = make_class(alice, kind="race", rung=1)
    api, file = f"/api/classes/{class_id}", f"/class/{class_id}/results.csv"
    assert bob.post(f"{api}/tries").json() == {"error": "give your name first"}
    match = enter(bob, class_id, ' =Zoë,  "李"')
    assert alice.post(f"{api}/entries", name='=ZOË, "李"').status_code == 409
    entry = bob.get(api).json()["you"]["id"]
    refused = bob.post(f"{api}/removals", entry=entry), bob.post(f"{api}/close"), bob.get(file)
    assert [answer.status_code for answer in refused] == [403] * 3

    alice.ask(f"{api}/removals", entry=entry)
    assert (alice.get(api).json()["rows"], bob.get(api).json()["you_were_removed"]) == ([], True)
    assert bob.post(f"{api}/tries").status_code == 403
    alice.ask(f"{api}/removals", entry=entry, removed=False)
    alice.ask(f"{api}/close")
    [row] = csv.DictReader(io.StringIO(alice.get(file).content.decode("utf-8-sig")))
    assert (row["rank"], row["name"], row["result"]) == ("1", '\'=Zoë, "李"', "lost")
    assert row["match"] == f"{alice.url}/match/{match}"
    assert class_id in alice.get("/class").text
    assert class_id not in bob.get("/class").text


def test_an_unchanged_table_is_not_sent_again(alice, bob):
    api = f"/api/classes/{make_class(alice)}"
    known = {"If-None-Match": alice.get(api).headers["ETag"]}
    assert alice.http.get(alice.url + api, headers=known).status_code == 304
    bob.ask(f"{api}/entries", name="Bob")
    assert alice.http.get(alice.url + api, headers=known).json()["rows"][0]["name"] == "Bob"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"title": "  "}, "must start with"),
        ({"title": "\u3164"}, "invisible"),
        ({"title": "a\u202eb"}, "invisible"),
        ({"title": "a" * 61}, "60"),
        ({"game": "bandit"}, "no such game"),
        ({"kind": "race"}, "needs a rung"),
        ({"rung": 2}, "takes none"),
        ({"tries": 0}, "tries"),
        ({"minutes": 10**6}, "minutes"),
        ({"seed": 1}, "seed"),
    ],
)
def test_a_bad_class_is_refused_with_its_cause(alice, settings, cause):
    assert (
        cause in alice.post("/api/classes", **{"title": "Maths", "game": "2048"} | settings).json()["error"]
    )


def test_bad_addresses_and_forms_are_refused(alice):
    today = alice.get("/api/daily/2048").json()["day"]
    for path in f"/api/classes/{today}-2048", "/class/%00", "/daily/chess", "/api/daily/2048?day=9999-12-31":
        assert alice.get(path).status_code == 404
    assert "day" in alice.get("/api/daily/2048", day="soon").json()["error"]
    assert alice.http.post(f"{alice.url}/api/daily/2048/tries", data={"a": 1}).status_code == 415


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2", "@a", "  =1", "\x00\u200b=1", "\u00a0-1", "\uff1d1"])
def test_text_that_would_be_a_formula_is_guarded(text):
    assert to_csv([[text]]).decode("utf-8-sig") == f"'{text}\r\n"


def test_the_csv_keeps_plain_text_and_numbers_as_they_are():
    file = to_csv([['Ann-Marie, "é"', -12, -0.5, None, "a;=1", "\t=1", "\r\n@a"]])
    assert file == '\ufeff"Ann-Marie, ""é""",-12,-0.5,,a;\'=1,\t\'=1,"\r\n\'@a"\r\n'.encode()
