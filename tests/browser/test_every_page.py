"""Every kind of page fits and passes axe, in light on a laptop and in dark at a phone's size.

The kinds come from the build, so a new page fails here until it is given an address. States that take a few
clicks to reach are checked by the tests that reach them.
"""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ..server.ledger import ledger_in
from .conftest import PATIENCE_MS
from .test_screens import assert_presentable
from .visitor import LAPTOP, PHONE, Visitor

KINDS = json.loads((Path(__file__).parents[2] / "static" / "dist" / "manifest.json").read_text())["pages"]
UNSETTLED = ".curtain, .loading, [aria-busy=true]"


def post(page, path, **body):
    answer = page.request.post(path, data=body)
    assert answer.ok, answer.text()
    return answer.json()


@pytest.fixture(scope="module")
def regular(browser, server):
    """Somebody who has been everywhere, so that pages have something on them."""
    with browser.new_context(base_url=server.url, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        yield Visitor(context.new_page())


@pytest.fixture(scope="module")
def addresses(regular, server):
    """For each kind of page, an address and the last thing to appear there."""
    page = regular.page
    page.request.get("/me")
    post(page, "/api/me/name", name="Wilhelmina Woodworth")
    with ledger_in(server.data_dir) as ledger:
        holder = ledger.owner(post(page, "/api/matches", kind="solo", game="2048")["id"])
        race, solo = ledger.lose(holder, 3)["match"], ledger.solo(holder, 12)["match"]
    invitation = post(page, "/api/invitations", game="pacman", kind="race")["id"]
    group = post(page, "/api/classes", title="Regulars", game="2048")["id"]
    post(page, f"/api/classes/{group}/entries", name="A regular")
    attempt = post(page, f"/api/classes/{group}/tries")["match"]
    return {
        "bots": ("/bots", ".line-form"),
        "class": (f"/class/{group}", "table"),
        "classes": ("/class", "form"),
        "daily": ("/daily", "li"),
        "day": ("/daily/2048", "table"),
        "designer": ("/designer", "canvas"),
        "embed-error": ("/embed/live/chess", ".embed-notice"),
        "embed-live": ("/embed/live/snake", "canvas"),
        "embed-match": (f"/embed/match/{race}", "canvas"),
        "embed-position": ("/embed/position/tetris", "canvas"),
        "error": ("/play/chess", ".notice a"),
        "home": ("/", ".cabinet:last-child canvas"),
        "invite": (f"/invite/{invitation}", "input"),
        "lab": ("/lab/gridworld", "canvas"),
        "labs": ("/lab", "a"),
        "leaderboard": ("/leaderboard", "table"),
        "match": (f"/match/{race}", ".transport"),
        "play": ("/play/match3", "canvas"),
        "player": ("/me", ".match-history li"),
        "review": (f"/review/{solo}", ".review-lesson"),
        "tour": ("/tour", "h1"),
        "train": ("/train/snake", "button"),
        "try": (f"/try/{attempt}", "canvas"),
        "versus": ("/versus/2048", ".rung .rating-figure"),
        "watch": ("/watch/2048?agent=greedy&pace=0.25", ".transport"),
    }


def assert_presentable_both_ways(visitor, kind, last_to_appear):
    page = visitor.page
    assert json.loads(page.locator("#boot").text_content())["page"] == kind
    expect(page.locator("main").locator(last_to_appear).first).to_be_attached()
    expect(page.locator(UNSETTLED)).to_have_count(0)
    for device, scheme in (LAPTOP, "light"), (PHONE, "dark"):
        page.set_viewport_size(device["viewport"])
        page.emulate_media(color_scheme=scheme)
        assert_presentable(visitor)
    page.set_viewport_size(LAPTOP["viewport"])


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"booth", "booth-match", "booth-screen", "preparing"}))
def test_a_page(regular, addresses, kind):
    assert kind in addresses, "give this page an address above"
    address, last_to_appear = addresses[kind]
    regular.forget_errors()
    if kind.endswith("error"):
        regular.tolerate("404")
    regular.open(address)
    assert_presentable_both_ways(regular, kind, last_to_appear)
    assert regular.unexpected_errors() == []


def test_the_booths_pages(new_visitor, booth_server):
    host, url = new_visitor(reduced_motion="reduce"), booth_server.url
    host.open((booth_server.data_dir / "booth-link").read_text().strip())
    assert_presentable_both_ways(host, "booth-screen", "img[alt^='A QR code']")
    post(host.page, f"{url}/api/me/name", name="The host")
    host.open(url)
    host.link("Booth").click()
    assert_presentable_both_ways(host, "booth", ".ladder")
    host.button("Join the line").click()
    host.button("I am ready").click()
    expect(host.board).to_be_visible()
    assert_presentable_both_ways(host, "booth-match", "canvas")
    turn = host.page.request.get(f"{url}/api/booth/screen").json()["current"]["id"]
    post(host.page, f"{url}/api/booth/skip", turn=turn)


def test_preparing_shows_progress_and_opens_the_game_when_ready(new_visitor):
    def still_compiling(route):
        response = route.fetch()
        route.fulfill(
            response=response, body=re.sub(r'"page": ?"play"', '"page": "preparing"', response.text())
        )

    visitor = new_visitor(reduced_motion="reduce")
    halfway = json.dumps({"games": {"2048": {"ready": False, "done": 3, "total": 7}}})
    visitor.page.route("**/play/2048", still_compiling, times=1)
    visitor.page.route("**/healthz", lambda route: route.fulfill(body=halfway))
    visitor.open("/play/2048")
    assert_presentable_both_ways(visitor, "preparing", "progress[value='3']")
    visitor.page.unroute("**/healthz")
    expect(visitor.board).to_be_visible()
