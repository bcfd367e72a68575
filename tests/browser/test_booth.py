"""A big screen and two phones at a booth."""

import re

import pytest
from playwright.sync_api import expect

from .test_screens import assert_presentable
from .visitor import PHONE


@pytest.fixture
def server(booth_server):
    return booth_server


def arrive(phone, name):
    phone.open("/booth")
    phone.page.get_by_label("Your name on the screen").fill(name)
    phone.button("Continue").click()
    expect(phone.button("Join the line")).to_be_visible()


def test_a_phone_shares_its_own_board_under_the_public_address(new_visitor):
    phone, shared = new_visitor(PHONE), []
    phone.page.expose_function("record", shared.append)
    phone.page.add_init_script(
        "navigator.share = (data) => record(data).then(() => (document.title = 'Sent'))"
    )
    phone.start_contest("race")
    phone.button("Share").tap()
    expect(phone.page).to_have_title("Sent")
    assert shared == [{"url": f"http://fair.test/match/{phone.setting('match')}?board=0"}]
    phone.resign()


def test_one_plays_and_is_scored_and_the_host_skips_the_next(new_visitor, server):
    screen = new_visitor(reduced_motion="reduce")
    ann, bob = (
        new_visitor(PHONE, color_scheme=scheme, reduced_motion="reduce") for scheme in ("light", "dark")
    )
    screen.page.goto((server.data_dir / "booth-link").read_text().strip())
    expect(screen.page).to_have_url(f"{server.url}/booth/screen")
    expect(screen.page.get_by_role("img", name="A QR code of http://fair.test/booth")).to_be_visible()
    screen.sees("Can you beat the machine?")

    arrive(ann, "Ann")
    arrive(bob, "Bob")
    ann.button("Join the line").click()
    screen.sees("Ann, you are up!")
    ann.button("I am ready").click()
    expect(ann.board).to_be_visible()
    bob.button("Join the line").click()
    expect(bob.page.get_by_role("heading", name="You are next")).to_be_visible()
    shown = screen.page.get_by_role("region", name="Live match").locator("canvas").first
    expect(shown).to_be_visible()
    assert shown.bounding_box()["width"] > 200

    ask = bob.page.request
    turn = {"turn": ask.get("/api/booth/screen").json()["current"]["id"]}
    assert ask.get("/booth/screen?key=é").status == 403
    assert [ask.post(f"/api/booth/{order}", data=turn).status for order in ("skip", "remove")] == [403, 403]
    assert ask.post("/api/booth/ready", data={}).status == 409
    assert ask.post("/api/booth/join", data={"game": "2048", "kind": "solo", "rung": 1}).status == 400
    assert ask.post("/api/booth/leave", form={"a": "b"}).status == 415

    ann.resign()
    bob.button("I am ready").click()
    expect(bob.board).to_be_visible()
    screen.button("Skip Bob").click(click_count=2, delay=50)
    bob.sees("The host skipped your turn")
    ann.link("Back to the booth").click()
    ann.sees("You lost to Pebble at 2048")
    scores = screen.page.get_by_role("region", name="Today's scores")
    expect(scores.get_by_role("listitem")).to_have_text([re.compile("Annlost to Pebble")])
    expect(scores).to_contain_text("Humans 0 · Machines 1")
    assert_presentable(screen)
