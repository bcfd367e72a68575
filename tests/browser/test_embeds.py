"""A match shared from its dialog, and embeds on somebody else's page."""

import http.server
import threading

import pytest
from playwright.sync_api import expect

from .test_screens import assert_fits, assert_presentable
from .visitor import MIDGAME, described, position

SMALL = {"viewport": {"width": 240, "height": 200}}
NO_CLIPBOARD = "delete Navigator.prototype.clipboard"


@pytest.fixture
def blog():
    """Publishes some HTML on another site: to a browser, localhost is not 127.0.0.1."""
    posts = []

    class Page(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(posts[-1].encode())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever, args=[0.02]).start()
        yield lambda html: posts.append(html) or f"http://localhost:{site.server_port}/"
        site.shutdown()


def test_a_match_is_shared_without_a_clipboard_and_plays_on_another_site(new_visitor, blog):
    author, reader = new_visitor(reduced_motion="reduce"), new_visitor()
    author.page.add_init_script(NO_CLIPBOARD)
    author.open("/watch/2048", agent="greedy", pace="max", seed=1)
    author.sees("Game over")
    author.page.get_by_label("Move", exact=True).fill("20")
    expect(author.page.locator(".major dd").last).to_have_text("20")
    board = author.board_text()
    author.button("Share").click()
    author.button("From this move").click()
    author.button("Dark").click()
    author.button("Copy embed code").click()
    author.sees("Embed code copied")
    assert_presentable(author)

    reader.page.goto(blog(author.page.get_by_label("Embed code").input_value()))
    embed = reader.page.frame_locator("iframe")
    expect(embed.locator("canvas")).to_have_attribute("aria-label", board)
    expect(embed.locator("html")).to_have_attribute("data-theme", "dark")
    embed.get_by_role("button", name="Forward one move").click()
    expect(embed.get_by_role("link")).to_have_attribute("href", f"/match/{author.setting('match')}?move=21")
    embed.get_by_label("Move", exact=True).press("End")
    expect(embed.get_by_role("status")).to_have_text("Game over")
    assert reader.page.context.cookies() == []


def test_embeds_fit_a_small_frame_and_show_ones_own_match_as_anybody_sees_it(new_visitor):
    visitor = new_visitor(SMALL, reduced_motion="reduce")
    visitor.open("/embed/position/2048", position=position(MIDGAME))
    expect(visitor.page.locator("canvas")).to_have_attribute("aria-label", described(MIDGAME))
    assert_fits(visitor)
    visitor.open("/embed/live/snake")
    expect(visitor.page.locator("canvas")).to_be_in_viewport(ratio=1)
    assert_fits(visitor)

    race = visitor.page.request.post("/api/matches", data={"kind": "race", "game": "2048", "rung": 1})
    visitor.open(f"/embed/match/{race.json()['id']}")
    expect(visitor.page.locator("canvas").last).to_be_in_viewport(ratio=1)
    expect(visitor.page.locator(".lead")).to_contain_text("Player")
    expect(visitor.button("Latest")).to_be_visible()  # it is still waiting for its person
    assert_fits(visitor)
