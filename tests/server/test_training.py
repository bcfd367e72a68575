"""Visitors' training runs, on a real server with real child processes."""

import json
import os
import resource
import signal
import time
from pathlib import Path

import pytest

from qcade.agents.roster import make_agent
from qcade.engine.registry import make_game

SMALL = "snake:width=10,height=10"


def eventually(look, seconds=300):  # a learner may have to compile
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    return found


class Pupil:
    def __init__(self, visitor):
        self.visitor, self.news, self.clips = visitor, [], []

    def start(self, learner="qlearning", game=SMALL, **wish):
        return self.visitor.ask("/api/runs", learner=learner, game=game, **wish)["id"]

    def follow(self, *runs):
        self.visitor.connect()
        self.visitor.socket.on("run", self.news.append)
        self.visitor.socket.on("exhibition", self.clips.append)
        return self.visitor.send("follow", runs=runs)["runs"]

    def order(self, run, order, **body):
        return self.visitor.post(f"/api/runs/{run}/{order}", **body)

    def look(self, run):
        seen = self.visitor.get(f"/api/runs/{run}").json()
        return seen["run"] | {"points": seen["points"]}

    def until(self, run, condition):
        def met():
            seen = self.look(run)
            assert condition(seen) or seen["state"] != "failed", seen["reason"]
            return condition(seen) and seen

        return eventually(met)

    def learning(self, run, points=1):
        return self.until(run, lambda seen: len(seen["points"]) >= points)

    def ended(self, run):
        return self.until(run, lambda seen: seen["state"] not in ("queued", "running", "paused"))

    def stop(self, run):
        self.order(run, "stop")
        return self.ended(run)


@pytest.fixture
def pupil(visit):
    return lambda server: Pupil(visit(server))


def limits(**values):
    return {f"QCADE_TRAIN_{key.upper()}": str(value) for key, value in values.items()}


@pytest.fixture(scope="module")
def school(tmp_path_factory, server_type):
    settings = limits(slots=1, absent_seconds=600, run_mb=1) | {"QCADE_TRUSTED_PROXIES": "127.0.0.1"}
    with server_type(tmp_path_factory.mktemp("school"), QCADE_GAMES="snake", **settings).running() as running:
        yield running


@pytest.fixture(scope="module")
def strict_school(tmp_path_factory, server_type):
    settings = limits(absent_seconds=1.5, days=0, memory_mb=20) | {"QCADE_GAMES": "snake,2048"}
    with server_type(tmp_path_factory.mktemp("strict"), **settings).running() as running:
        yield running


def processes(server):
    """The nursery and its children, which are the server's session less its own process group."""
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, group, session = path.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if state != "Z" and int(session) == server.process.pid != int(group):
            found.append(int(path.parent.name))
    return sorted(found, key=lambda pid: pid != os.getpgid(pid))


def test_a_run_is_followed_then_watched_raced_and_downloaded(school, pupil, tmp_path):
    ann = pupil(school)
    offer = ann.visitor.get("/api/training/snake").json()["learners"][0]
    rules = offer["options"]["properties"]
    assert (rules["exploration"]["live"], rules["death"]["live"], rules["death"]["group"]) == (
        True,
        False,
        "rewards",
    )
    run = ann.start(offer["name"], offer["game"], own=True)
    (followed,) = ann.follow(run, "unheard-of")
    assert "(different width, height, bonus, seconds)" in followed["run"]["race"]["note"]
    ann.until(run, lambda seen: seen["points"] and seen["points"][-1]["games"] > 5)
    seen = ann.stop(run)
    eventually(lambda: ann.news[-1]["run"]["state"] == "stopped" and ann.clips)

    assert followed["points"] + [point for news in ann.news for point in news["points"]] == seen["points"]
    assert seen["points"][0]["steps"] < 100
    assert next(point["slowed"] for point in seen["points"] if point["score"] is not None)
    assert ann.clips[0]["boards"][0]["view"]["width"] == 10
    first, last = seen["checkpoints"][0], seen["checkpoints"][-1]
    assert (first["steps"], last["steps"]) == (0, seen["points"][-1]["steps"])
    assert ann.visitor.get("/api/training/snake").json()["runs"][0]["id"] == run

    untaught = ann.visitor.ask("/api/decisions", game=SMALL, agent=first["agent"])
    assert {candidate["visits"] for candidate in untaught["candidates"]} == {0}
    ann.visitor.start("race", "snake", agent=last["agent"])
    rival = ann.visitor.header["seats"][1]
    assert (rival["agent"], rival["rung"], rival["pace"]) == (last["agent"], None, 5)
    assert [checkpoint["kept"] for checkpoint in ann.look(run)["checkpoints"]][:: last["number"]] == [
        False,
        True,
    ]

    file = tmp_path / last["command"].rpartition("=")[2]
    download = ann.visitor.get(last["download"])
    file.write_bytes(download.content)
    assert file.name in download.headers["Content-Disposition"]
    assert make_agent(make_game(SMALL), f"qlearning:weights={file}").table.visits.sum() == last["steps"]


def test_it_pauses_takes_changes_and_gives_up_its_turn_meanwhile(school, pupil):
    ann, ben = pupil(school), pupil(school)
    run = ann.start()
    ann.learning(run)
    assert ann.order(run, "pause").json()["state"] == "paused"
    assert ann.order(run, "adjust", exploration=0.75).json()["settings"]["half_life"] == 0
    held = ann.until(run, lambda seen: seen["changes"])
    other = ben.start()
    assert other != run
    ben.learning(other, 3)
    assert len(ann.look(run)["points"]) <= len(held["points"]) + 1
    assert ann.order(run, "resume").json()["queue"]["place"] == 1
    ben.stop(other)
    assert ann.learning(run, len(held["points"]) + 3)["points"][-1]["readings"]["exploration"] == 0.75
    assert "choose from: rate, exploration" in ann.order(run, "adjust", death=0).json()["error"]
    assert ann.order(run, "adjust", rate=7).status_code == 400
    assert ben.order(run, "pause").status_code == 403
    ann.stop(run)
    assert ann.order(run, "resume").status_code == 409


def test_equal_wishes_share_a_run_and_its_first_visitor_keeps_the_controls(school, pupil):
    ann, ben, cy, dee = (pupil(school) for _ in range(4))
    run = ann.start()
    assert ben.start("qlearning:discount=0.90", "snake:height=10,width=10") == cy.start() == run
    seen = ann.learning(run)
    assert seen["leader"] == seen["you"] != ben.look(run)["you"]
    for order, body in ("pause", {}), ("adjust", {"rate": 0.5}):
        assert "3 people share this run" in ben.order(run, order, **body).json()["error"]
    dee.order(run, "stop")
    assert ann.order(run, "adjust", rate=7).status_code == 400
    assert ben.look(run)["member"]

    assert ann.order(run, "adjust", rate=0.5).json()["members"] == 1
    afresh = ben.look(run)["successor"]
    assert ben.look(afresh).items() >= {"member": True, "members": 2, "settings": seen["initial"]}.items()
    assert ben.order(afresh, "adjust", rate=0.5).status_code == 409
    assert ann.order(run, "pause").ok
    ben.learning(afresh)
    assert cy.order(afresh, "stop").json().items() >= {"members": 1, "member": False}.items()
    assert ben.order(afresh, "pause").ok
    ann.stop(run)
    assert ben.stop(afresh)["reason"] == "It was stopped early."


def test_an_address_with_many_cookies_takes_turns_with_the_others(school, pupil):
    crowd, dee = [pupil(school) for _ in range(3)], pupil(school)
    runs = [each.start(seed=seed) for seed, each in enumerate(crowd)]
    crowd[0].learning(runs[0])
    dee.visitor.http.headers["X-Forwarded-For"] = "192.0.2.1"
    hers = dee.start(seed=9)
    assert dee.look(hers)["queue"]["place"] == 1
    crowd[0].stop(runs[0])
    dee.learning(hers)
    for each, run in zip([*crowd[1:], dee], [*runs[1:], hers], strict=True):
        each.stop(run)


def test_deleting_ones_data_stops_a_run_and_leaves_no_id_in_it(school, pupil):
    ann = pupil(school)
    run = ann.start(seed=77)
    assert [held["id"] for held in ann.visitor.get("/api/me/export").json()["runs"]] == [run]
    ann.visitor.ask("/api/me/delete", confirm=True)
    assert ann.ended(run)["state"] == "stopped"
    [record] = school.data_dir.glob(f"runs/*/*/{run}/record.json")
    assert json.loads(record.read_bytes())["visitors"] == []


def test_a_run_is_left_only_for_one_that_is_accepted(school, pupil):
    ann = pupil(school)
    first, spare = ann.start(), ann.start(seed=1)
    assert not ann.visitor.post("/api/runs", learner="qlearning:rate=7", game=SMALL, replaces=first).ok
    assert ann.look(first)["member"]
    again = ann.start(replaces=first)  # the same wish, and at the end of her allowance
    assert again != first
    assert ann.ended(first)["state"] == "stopped"
    for run in again, spare:
        ann.stop(run)


def test_everybodys_first_run_goes_before_anybodys_second(school, pupil):
    ann, ben = pupil(school), pupil(school)
    first, second, bens = ann.start(seed=1), ann.start(seed=2), ben.start(seed=3)
    assert (
        "2 unfinished runs" in ann.visitor.post("/api/runs", learner="qlearning", game=SMALL).json()["error"]
    )
    ann.learning(first)
    sooner, later = ben.look(bens)["queue"], ann.look(second)["queue"]
    assert (sooner["place"], later["place"]) == (1, 2)
    assert 0 < sooner["seconds"] < later["seconds"]
    assert not sooner["preparing"]
    ann.stop(first)
    ben.learning(bens)
    assert ann.stop(second)["points"] == []
    ben.stop(bens)


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"learner": "dqn:device=cuda"}, "device can be set only in"),
        ({"learner": "qlearning:rows=50000000"}, "rows can be set only in"),
        ({"learner": "dqn:units=2048"}, "at most 256 here"),
        ({"learner": "qlearning:colour=red"}, "unknown qlearning option 'colour'"),
        ({"learner": "ntuple"}, "unknown snake learner"),
        ({"learner": "guided", "game": "snake:snakes=2"}, "for one player"),
        ({"learner": "pixel-dqn", "game": "ALE/Pong-v5"}, "unknown game"),
        ({"learner": "pixel-dqn", "game": "gymnasium:CartPole-v1"}, "expected key=value"),
        ({"game": "snake:maze=maze.txt"}, "maze"),
        ({"game": "chess"}, "unknown game"),
        ({"seconds": 121}, "120 seconds at most"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_bad_wish_is_refused(school, visit, wish, cause):
    answer = visit(school).post("/api/runs", **{"learner": "qlearning", "game": SMALL} | wish)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


def test_a_network_trains_in_a_forked_child(school, pupil):
    ann = pupil(school)
    answer = ann.visitor.ask("/api/runs", learner="dqn:units=8", game=SMALL)
    run = answer["id"]
    assert answer["queue"]["preparing"]
    ann.until(run, lambda seen: seen["points"] and "loss" in seen["points"][-1]["readings"])
    assert ann.visitor.ask("/api/decisions", game=SMALL, agent=ann.stop(run)["checkpoints"][-1]["agent"])[
        "inputs"
    ]


def test_a_run_stops_when_its_checkpoints_fill_its_room(school, pupil):
    ann = pupil(school)
    seen = ann.ended(ann.start("dqn:units=256,layers=4"))
    assert (seen["state"], "filled the room" in seen["reason"]) == ("stopped", True)


def test_what_a_run_saves_to_resume_is_not_held_against_it(school, pupil):
    ann = pupil(school)
    seen = ann.ended(ann.start("dqn", seconds=0.01))
    assert (seen["state"], seen["reason"]) == ("finished", None)


def test_a_killed_child_or_nursery_ends_only_its_own_runs(school, pupil):
    ann = pupil(school)
    for victim in 1, 0:
        ann.learning(run := ann.start())
        pid = processes(school)[victim]
        assert os.getpriority(os.PRIO_PROCESS, pid) == 19
        # A CPU limit of its own would coarsen the clock that sizes its first slices, and stall its curve.
        assert resource.prlimit(pid, resource.RLIMIT_CPU) == resource.getrlimit(resource.RLIMIT_CPU)
        os.kill(pid, signal.SIGKILL)
        assert "crashed" in ann.ended(run)["reason"]
    ann.learning(run := ann.start())
    ann.stop(run)


def test_runs_outlive_the_server_but_their_processes_do_not(own_server, pupil):
    server = own_server(**limits(absent_seconds=600))
    ann = pupil(server)
    done = ann.ended(ann.start("ntuple", "2048", seconds=0.01))
    assert (done["state"], done["reason"]) == ("finished", None)
    ann.learning(cut := ann.start("ntuple", "2048"))
    ann.order(cut, "pause")
    assert len(processes(server)) == 2
    server.stop(signal.SIGKILL)
    eventually(lambda: not processes(server), 30)

    server.start()
    assert ann.look(done["id"]) == done
    assert ann.look(cut)["reason"] == "The server went down while it was training."
    ann.visitor.start("watch", agents=[done["checkpoints"][-1]["agent"]])
    ann.learning(last := ann.start("ntuple", "2048"))
    server.stop()
    eventually(lambda: not processes(server), 30)
    record = json.loads((server.data_dir / f"runs/2048/ntuple/{last}/record.json").read_text())
    assert (record["format"], record["reason"]) == (1, "The server restarted while it was training.")


def test_an_abandoned_run_ends_and_only_kept_checkpoints_last(strict_school, pupil):
    server = strict_school
    ann = pupil(server)
    ann.follow(run := ann.start())
    ann.until(run, lambda seen: len(seen["checkpoints"]) > 2)  # for longer than it may be left alone
    assert ann.order(run, "checkpoints/0/keep").json()["kept"]
    ann.visitor.disconnect()
    seen = ann.until(run, lambda seen: seen["checkpoints"][-1]["expired"])
    assert seen["reason"] == "Everybody left, so it stopped."
    kept, gone = seen["checkpoints"][:2]
    assert ann.visitor.get(kept["download"]).ok
    assert "has expired" in ann.visitor.get(gone["download"]).json()["error"]
    watch = ann.visitor.post("/api/matches", kind="watch", game=SMALL, agents=[gone["agent"]])
    assert "has expired" in watch.json()["error"]

    unkept = ann.start()
    eventually(lambda: ann.visitor.get(f"/api/runs/{unkept}").status_code == 404)
    eventually(lambda: [path.parent.name for path in server.data_dir.glob("runs/*/*/*/checkpoints")] == [run])


def test_a_run_is_held_to_its_memory(strict_school, pupil):
    ann = pupil(strict_school)
    ann.follow(ann.start("ntuple", "2048"))
    eventually(lambda: ann.news and ann.news[-1]["run"]["reason"])
    assert "more memory" in ann.news[-1]["run"]["reason"]
