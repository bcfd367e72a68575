"""Link previews, GIFs and embeds."""

import contextvars
import html
import io
import random
import re
import threading

import gevent
import pytest
import requests
from PIL import Image

from qcade.server.errors import UnavailableError
from qcade.server.guard.callers import CALLER, Caller
from qcade.server.live.darkroom import Darkroom
from qcade.server.matches import animation, cards, timeline
from qcade.server.matches.scene import drawable_names

from .midgame import CONTESTS, contest, play

NAMES = "Żółć Ελένη", "محمد علي", "प्रिया", "小明", "🙂\n<b>", "W" * 2000


def fetch(server, path, **options):
    """As a crawler does, with no cookie."""
    return requests.get(server.url + path, timeout=60, **options)


def tags(page):
    found = re.findall(r'<meta (?:property|name)="((?:og|twitter):.+?)" content="(.*?)">', page.text)
    return {name: html.unescape(content) for name, content in found}


def picture(url):
    answer = requests.get(url, timeout=60)
    assert (answer.status_code, answer.headers.get("Set-Cookie")) == (200, None)
    with Image.open(io.BytesIO(answer.content)) as image:
        assert (image.format, image.size) == ("PNG", (1200, 630))
    return answer.content


@pytest.mark.parametrize(("number", "about"), list(enumerate(CONTESTS)), ids=map("-".join, CONTESTS))
def test_every_contest_is_drawn_move_by_move_under_any_names(number, about):
    match, dice = contest(*about), random.Random(1)
    for seat in (0, 1) * 3:
        play(match, seat, dice)
    match.record_for(0, match.tick, "resign")
    names, file = [NAMES[(number + seat) % len(NAMES)] for seat in (0, 1)], io.BytesIO()
    animation.write_gif(match, names, animation.drawn_moves(match), file, lambda _: None)
    with Image.open(file) as gif:
        assert gif.n_frames == timeline.length(match) + 1 > 1
    assert cards.result_card(match, names).startswith(b"\x89PNG")


def test_a_name_that_no_font_can_write_gives_way_to_its_seat():
    assert drawable_names(["Иван", "\U0010fffd"]) == ["Иван", "Player 2"]


def test_a_long_match_is_a_time_lapse_that_ends_move_by_move(monkeypatch):
    monkeypatch.setattr(timeline, "length", lambda _: 20_000)
    moves = animation.drawn_moves(None)
    assert (len(set(moves)), moves[0], moves[-3:]) == (animation.MOST_FRAMES, 0, [19_998, 19_999, 20_000])


def test_the_darkroom_draws_once_turns_a_crowd_away_and_forgets_the_oldest():
    room, release, drawn = Darkroom(most_waiting=1, most_bytes=5), threading.Event(), []

    def draw():
        release.wait(30)
        drawn.append(threading.current_thread())
        return b"abc"

    def ask(key):
        CALLER.set(Caller("192.0.2.1"))
        return room.picture(key, draw)

    waiting = [gevent.spawn(ask, "first") for _ in range(2)]
    gevent.idle()
    with pytest.raises(UnavailableError, match="very busy"):
        contextvars.copy_context().run(ask, "second")
    release.set()
    assert ([each.get() for each in waiting], len(drawn)) == ([b"abc"] * 2, 1)
    for key in "first", "second", "first":
        room.picture(key, draw)
    assert len(drawn) == 3
    assert threading.current_thread() not in drawn


def test_pages_name_themselves_and_a_picture_in_full(server, alice):
    invitation = alice.ask("/api/invitations", game="snake", kind="duel")["id"]
    pictures = set()
    for path in "/", "/versus/tetris?rung=2", f"/invite/{invitation}":
        told = tags(fetch(server, path))
        assert told["og:url"] == server.url + path
        assert told["twitter:title"] == told["og:title"] != ""
        pictures.add(picture(told["og:image"]))
    assert len(pictures) == 3
    assert fetch(server, "/preview/chess.png").status_code == 404


def test_a_match_shows_nothing_until_it_ends_and_then_its_result(server, alice):
    alice.ask("/api/me/name", name="Éowyn")
    match = alice.start()
    path = f"/match/{match}"
    before = tags(fetch(server, path))
    unfinished = picture(before["og:image"])
    alice.move()
    assert (tags(fetch(server, path)), picture(before["og:image"])) == (before, unfinished)
    assert fetch(server, f"{path}/replay.gif").status_code == 409

    alice.send("resign")
    after, export = tags(fetch(server, path)), alice.get(f"{path}/export").text
    assert after["og:title"] == "Éowyn · 2048"
    assert re.fullmatch(r"Game over\. By resignation\. Éowyn: \d+ points\.", after["og:description"])
    assert picture(after["og:image"]) != unfinished
    first = fetch(server, f"{path}/replay.gif")
    with Image.open(io.BytesIO(first.content)) as gif:
        assert gif.n_frames == 2
    alice.ask("/api/me/name", name="Dernhelm")
    assert fetch(server, f"{path}/replay.gif").content != first.content
    assert alice.get(f"{path}/export").text == export


def test_a_sealed_try_has_no_picture_and_no_embed_even_for_its_player(alice, bob):
    group = bob.ask("/api/classes", title="A class", game="2048")["id"]
    alice.ask(f"/api/classes/{group}/entries", name="Alice")
    match = alice.ask(f"/api/classes/{group}/tries")["match"]
    alice.join(match)
    alice.send("resign")
    assert alice.get(f"/match/{match}").ok
    for path in f"/match/{match}/preview.png", f"/match/{match}/replay.gif", f"/embed/match/{match}":
        assert alice.get(path).status_code == 403


def test_only_embeds_may_be_framed_and_they_set_no_cookie(server, alice):
    match = alice.start()
    for path in "/embed/live/snake", "/embed/position/match3", f"/embed/match/{match}", "/embed/match/none":
        headers = fetch(server, path).headers
        assert "frame-ancestors" not in headers["Content-Security-Policy"]
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert "Set-Cookie" not in headers
    for path in "/", f"/match/{match}", "/me?onlooker=1", "/embed/other":
        assert "frame-ancestors 'none'" in fetch(server, path).headers["Content-Security-Policy"]


def test_an_embeds_socket_holds_no_seat_even_with_its_cookie(server, alice):
    match = alice.start()
    alice.url += "?onlooker=1"
    alice.join(match)
    assert (alice.header["you"], alice.header["owner"]) == (None, False)
    assert alice.send("resign") == {"error": "you hold no seat in this match"}


def test_there_is_no_booth_unless_the_host_starts_one(server):
    assert "qcade serve --booth" in fetch(server, "/api/booth/screen").json()["error"]
