"""A challenge by link, from the lobby to a rematch, with a spectator."""

import re

from playwright.sync_api import expect

from .test_screens import assert_presentable
from .visitor import PHONE, SET_HIDDEN

MARKUP = "<b>Ann</b> & co"


def test_a_challenge_is_accepted_played_before_a_spectator_and_played_again(new_visitor):
    host = new_visitor(reduced_motion="reduce")
    guest = new_visitor(PHONE, color_scheme="dark", reduced_motion="reduce")
    spectator = new_visitor()
    host.open("/versus/2048")
    host.button("Challenge a friend").click()
    host.page.get_by_role("dialog").get_by_role("button", name="Rated").click()
    assert_presentable(host)
    host.button("Get a link").click()
    host.page.get_by_label("Your nickname").fill(MARKUP)
    host.button("Save").click()
    expect(host.button("Change")).to_be_visible()
    address = host.page.get_by_label("Send this link").input_value()

    guest.page.goto(address)
    expect(guest.page.get_by_role("heading", level=1)).to_have_text(f"{MARKUP} challenges you")
    for words in "Rated", "Most moves":
        guest.sees(words)
    assert_presentable(guest)
    guest.button("Accept").click()
    guest.button("Start").click()
    guest.sees(f"Waiting for {MARKUP}")
    assert_presentable(guest)
    spectator.page.goto(address)
    expect(spectator.page.get_by_role("heading", level=1)).to_contain_text(f"{MARKUP} against")
    opening = spectator.page.locator(".pitch canvas").first.get_attribute("aria-label")
    host.sees("Player 2 is ready")
    host.button("Start").click()

    expect(host.page.locator(".turn-clock:not(.stopped)")).to_be_visible()
    guest.page.evaluate(SET_HIDDEN, True)
    host.sees("They forfeit unless")
    guest.page.evaluate(SET_HIDDEN, False)
    host.sees("Get ready")
    for player in host, guest:
        player.slide_until(player.page.locator(".major dd").last.filter(has_not_text=re.compile("^[012]$")))
    shown = spectator.page.locator(".pitch canvas").first
    expect(shown).not_to_have_attribute("aria-label", opening)
    guest.resign()
    expect(host.page.locator(".veil h2")).to_have_text("You win")
    expect(host.page.locator(".rating-change")).to_contain_text("+")
    expect(guest.page.locator(".veil h2")).to_have_text(f"{MARKUP} wins")
    expect(spectator.page.get_by_role("heading", name=f"{MARKUP} wins")).to_be_visible()

    first = host.setting("match")
    guest.button("Rematch").click()
    host.button("Accept rematch").click()
    guest.sees("is not ready yet")
    spectator.link("Watch the rematch").click()
    expect(spectator.page.get_by_role("heading", level=1)).to_contain_text(f"against {MARKUP}")
    assert guest.setting("match") == host.setting("match") != first
    guest.button("Call off").click()
    guest.button("Really?").click()
    host.sees("No result")
    expect(host.link("Review").or_(host.page.locator(".standings"))).to_have_count(0)


def test_a_cancelled_challenge_says_so_to_whoever_has_it_open(new_visitor):
    host, guest = new_visitor(), new_visitor(reduced_motion="reduce")
    guest.tolerate("404")
    host.tolerate("404")  # whose page may hear that it is gone just before it leaves
    host.open("/versus/snake", format="duel")
    host.button("Challenge a friend").click()
    host.button("5 cells/s").click()
    host.button("Get a link").click()
    guest.page.goto(host.page.get_by_label("Send this link").input_value())
    guest.sees("5 cells/s")
    host.button("Cancel").click()
    guest.sees("This challenge is closed")
    guest.page.reload()
    guest.sees("This challenge is closed")
    assert_presentable(guest)
