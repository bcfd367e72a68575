"""The live boards' streams, and the list of matches in progress."""

import gzip
import json

import gevent
import pytest
import requests

from qcade.server.live.channels import CLIP_SECONDS, Channel
from qcade.server.live.listing import MOST_LISTED, in_progress
from qcade.server.live.threads import Threads

from .midgame import GAMES
from .sitting import Sitting


class Viewing:
    """A channel, on a made-up clock."""

    def __init__(self, game):
        self.channel, self.now = Channel(game, Threads(1)), 0

    def clip(self, after=None):
        return self.channel.clip(lambda: self.now, after and after.id)


def boards(clip):
    return json.loads(gzip.decompress(clip.gzipped))["boards"]


@pytest.mark.parametrize("game", GAMES)
def test_clips_follow_each_other_move_by_move_without_a_gap(game):
    viewing = Viewing(game)
    first = viewing.clip()
    second = viewing.clip(after=first)
    assert second.starts == first.ends == sum(board["ms"] + board["rest"] for board in boards(first))
    assert first.ends >= 1000 * CLIP_SECONDS
    played = boards(first) + (boards(second) if boards(first)[-1]["turn"] else [])
    assert [board["step"] for board in played] == list(range(len(played)))
    assert all(board["last"]["events"] for board in played[1:])


def test_everyone_gets_the_same_clip_and_nobody_can_run_ahead_of_the_clock():
    viewing = Viewing("snake")
    arrivals = [gevent.spawn(viewing.clip) for _ in range(5)]
    (first,) = {arrival.get() for arrival in arrivals}
    second = viewing.clip(after=first)
    assert viewing.clip(after=second) is second
    assert viewing.clip() is first
    viewing.now = first.ends
    assert viewing.clip() is viewing.clip(after=first) is second


def test_a_stream_stands_still_while_nobody_looks():
    viewing = Viewing("snake")
    first = viewing.clip()
    viewing.now = 3_600_000
    resumed = viewing.clip(after=first)
    assert resumed.starts == viewing.now
    assert boards(resumed)[0]["step"] == boards(first)[-1]["step"] + 1


def test_when_a_game_ends_it_rests_and_another_agent_begins_one():
    viewing = Viewing("tetris")
    clip = viewing.clip()
    while boards(clip)[-1]["turn"]:
        viewing.now = clip.ends
        clip = viewing.clip()
    following = viewing.clip(after=clip)
    assert boards(clip)[-1]["rest"] >= 2000
    assert boards(following)[0]["step"] == 0
    names = [json.loads(gzip.decompress(each.gzipped))["player"]["name"] for each in (clip, following)]
    assert names == ["Spire", "Stacker"]


def test_a_stream_needs_no_cookie_and_sets_none(server):
    address = f"{server.url}/api/channels"
    assert "gravity_ms" in requests.get(f"{address}/tetris").json()["tables"]
    for encoding in "gzip", "identity":
        answer = requests.get(f"{address}/tetris/clip?after=nonsense", headers={"Accept-Encoding": encoding})
        assert answer.headers.get("Content-Encoding", "identity") == encoding
        assert -answer.json()["ms"] - 1000 < int(answer.headers["Qcade-Starts-In"]) <= 0
        assert not answer.cookies
    for game in "chess", "gridworld":
        assert "choose from: 2048" in requests.get(f"{address}/{game}/clip").json()["error"]


@pytest.mark.parametrize("kind", ["race", "duel"])
@pytest.mark.parametrize("game", GAMES)
def test_a_contest_is_listed_until_it_ends(game, kind):
    table = Sitting(game, kind=kind, rung=1).table
    (listed,) = in_progress([table])["matches"]
    assert (listed["game"], listed["kind"], listed["watching"]) == (game, kind, 0)
    assert [seat["species"] for seat in listed["seats"]] == ["person", "agent"]
    assert len(listed["lead"]["values"]) == 2
    assert '"ann"' not in json.dumps(listed)
    table.resign("ann")
    assert in_progress([table]) == {"matches": [], "total": 0}


def test_solo_games_tries_and_paused_contests_are_not_listed():
    solo = Sitting("2048", kind="solo").table
    attempt, paused = (Sitting("2048", kind="race", rung=1).table for _ in range(2))
    attempt.match.setup = attempt.match.setup.model_copy(update={"challenge": "daily"})
    paused.viewers["tab"].away = True
    assert in_progress([solo, attempt, paused])["total"] == 0


def test_only_the_most_watched_are_listed():
    tables = [Sitting("2048", kind="race", rung=1).table for _ in range(MOST_LISTED + 2)]
    for crowd, table in enumerate(tables):
        for number in range(crowd):
            table.join(f"tab {number}", f"stranger {number}")
    listing = in_progress(tables)
    assert listing["total"] == len(tables)
    assert [match["watching"] for match in listing["matches"]] == list(range(MOST_LISTED + 1, 1, -1))
