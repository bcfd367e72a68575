"""A challenge by link, from the lobby to a rematch, with a spectator."""

import itertools
import re

from playwright.sync_api import expect

from .test_screens import assert_presentable
from .visitor import ARROWS, PHONE, SET_HIDDEN

MARKUP = "<b>Ann</b> & co"


def test_a_challenge_is_accepted_played_out_before_a_spectator_and_played_again(new_visitor):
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
    assert_presentable(host)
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
    host.sees("Player 2 is ready")
    host.button("Start").click()

    expect(host.page.locator(".turn-clock:not(.stopped)")).to_be_visible()
    guest.page.evaluate(SET_HIDDEN, True)
    host.sees("They forfeit unless")
    guest.page.evaluate(SET_HIDDEN, False)
    host.sees("Get ready")
    for key in itertools.islice(itertools.cycle(ARROWS), 2000):
        if host.button("Rematch").is_visible():
            break
        host.page.keyboard.press(key)
        guest.page.keyboard.press(key)
        host.page.wait_for_timeout(10)
    verdict = host.page.locator(".veil h2").text_content()
    assert verdict in ("You win", "Player 2 wins", "A draw")
    told = {"You win": f"{MARKUP} wins", "Player 2 wins": "You win"}.get(verdict, verdict)
    expect(guest.page.locator(".veil h2")).to_have_text(told)
    outside = re.escape(told) if verdict != "Player 2 wins" else "Player.* wins"
    expect(
        spectator.page.get_by_role("heading", name=re.compile(outside.replace("/", r"\/")))
    ).to_be_visible()

    first = host.setting("match")
    guest.button("Rematch").click()
    host.button("Accept rematch").click()
    guest.sees("is not ready yet")
    spectator.link("Watch the rematch").click()
    expect(spectator.page.get_by_role("heading", level=1)).to_contain_text(f"against {MARKUP}")
    assert guest.setting("match") == host.setting("match") != first


def test_a_cancelled_challenge_says_so_to_whoever_has_it_open(new_visitor):
    host, guest = new_visitor(), new_visitor(reduced_motion="reduce")
    guest.tolerate("404")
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
