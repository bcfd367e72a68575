"""The view that a stranger gets of a live match."""

import re

import pytest
from playwright.sync_api import expect

from ..server.midgame import contest, live_after, put_on
from .test_screens import assert_presentable
from .visitor import LAPTOP, PHONE

SCROLLS = "document.documentElement.scrollHeight > innerHeight"


@pytest.mark.parametrize(
    ("game", "kind", "rounds", "device", "scheme", "delay"),
    [("match3", "race", 9, LAPTOP, "light", "4 swaps"), ("snake", "duel", 23, PHONE, "dark", "20 moves")],
)
def test_delayed_thinking_has_its_own_board_and_nobody_asks_for_it(
    server, new_visitor, game, kind, rounds, device, scheme, delay
):
    match = live_after(lambda: contest(game, kind), rounds)
    spectator, asked = new_visitor(device, color_scheme=scheme, reduced_motion="reduce"), []
    page = spectator.page
    page.on("request", lambda request: "/api/decisions" in request.url and asked.append(request))
    spectator.open(f"/match/{put_on(server, match)}")

    thinking = page.get_by_role("region", name=re.compile("^Thinking of "))
    expect(thinking).to_contain_text(f"Delayed by {delay}")
    expect(thinking.locator(".chosen")).to_be_visible()
    now = [canvas.get_attribute("aria-label") for canvas in page.locator(".pitch canvas").all()]
    assert len(now) == len(match.boards)
    assert thinking.get_by_role("img").get_attribute("aria-label") not in now
    assert not page.evaluate(SCROLLS)
    assert_presentable(spectator)

    spectator.button("Inspect").click()
    spectator.sees(re.compile("analysis is delayed|no agent gives an opinion"))
    expect(spectator.button("Take over")).to_be_disabled()
    assert asked == []
    spectator.button("To the start").click()
    spectator.sees_analysis()


def test_thinking_about_an_agents_own_game_is_shown_at_once(server, visitor):
    visitor.open(f"/match/{put_on(server, live_after(lambda: contest('tetris', 'race'), 4))}")
    thinking = visitor.page.get_by_role("region", name=re.compile("^Thinking of "))
    expect(thinking.locator(".chosen")).to_be_visible()
    expect(thinking).not_to_contain_text("Delayed")


def test_a_player_sees_who_watches_and_the_result_leads_to_the_replay(visitor, new_visitor):
    visitor.open("/play/2048")
    spectator, link = new_visitor(), f"/match/{visitor.setting('match')}"
    spectator.open(link)
    visitor.sees("1 watching")
    visitor.slide_until(visitor.page.locator("#announcer").filter(has_text="Score"))
    expect(spectator.page.locator(".pitch canvas")).to_have_attribute("aria-label", visitor.board_text())

    visitor.start_contest("duel")
    spectator.open(f"/match/{visitor.setting('match')}")
    visitor.sees("1 watching")
    visitor.resign()
    expect(spectator.page.get_by_role("status").get_by_role("heading")).to_have_text(re.compile(" wins$"))
    assert_presentable(spectator)
    spectator.link("Replay").click()
    spectator.sees_move(0)
