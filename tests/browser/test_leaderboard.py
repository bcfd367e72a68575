"""From a first rated match to the leaderboard, one's own page, and away again."""

import json
import re

from playwright.sync_api import expect

from ..server.ledger import ledger_in
from .test_screens import assert_presentable
from .visitor import PHONE

NAME = "<i>Zoë</i> 🎲"


def test_a_rated_match_leads_to_the_board_and_ones_data_can_be_taken_and_deleted(visitor, server):
    page = visitor.page
    visitor.start_contest("race")
    visitor.resign()
    expect(page.locator(".rating-news")).to_contain_text(re.compile(r"Your rating \d+\? ± \d+ −\d+"))
    visitor.button("Join the leaderboard").click()
    page.keyboard.type("Player\n")
    visitor.tolerate("400")
    visitor.sees("goes by that name")
    page.get_by_role("textbox", name="Nickname").fill(NAME)
    visitor.button("Save").click()
    match = visitor.setting("match")
    with ledger_in(server.data_dir) as ledger:
        win = ledger.win(ledger.owner(match), 1)["match"]

    visitor.link("See yourself on the leaderboard").click()
    row = page.get_by_role("row").filter(has_text=NAME)
    expect(row.get_by_role("link", name="Replay")).to_have_attribute("href", f"/match/{win}?move=0")
    row.get_by_role("link", name=NAME, exact=True).click()
    visitor.sees("1 of 5 rungs")
    lost = page.get_by_role("listitem").filter(has_text="Lost to")
    expect(lost.get_by_role("link", name="Review")).to_have_attribute("href", f"/review/{match}?seat=0")
    with page.expect_download() as download:
        visitor.link("Download").click()
    assert json.loads(download.value.path().read_bytes())["nickname"] == NAME

    visitor.open("/versus/2048")
    expect(page.locator(".rung").first).to_contain_text(re.compile(r"± \d+.*Beaten"))
    expect(page.get_by_role("radio").nth(1)).to_be_checked()

    visitor.open("/me")
    visitor.button("Delete").click()
    visitor.button("Delete for good").click()
    visitor.sees("Your data is deleted")
    visitor.sees("No finished matches yet")


def test_practice_lasts_through_a_rematch_and_the_other_boards_fit_a_phone(new_visitor):
    visitor = new_visitor(PHONE, color_scheme="dark", reduced_motion="reduce")
    visitor.open("/versus/2048")
    visitor.button("Practice").click()
    visitor.page.get_by_role("button", name=re.compile("^Play ")).click()
    first = visitor.setting("match")
    visitor.resign()
    visitor.button("Rematch").click()
    expect(visitor.button("Resign")).to_be_visible()
    assert visitor.setting("match") != first
    expect(visitor.page.locator(".lead .stake")).to_have_text("Practice")

    visitor.open("/leaderboard", tab="scores", game="snake")
    expect(visitor.button("Snake")).to_have_attribute("aria-pressed", "true")
    visitor.button("Humans v machines").click()
    expect(visitor.page.get_by_role("row")).to_have_count(6)
    assert_presentable(visitor)
