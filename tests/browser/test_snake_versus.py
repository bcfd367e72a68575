import re

from playwright.sync_api import expect

from .line import add_latency
from .visitor import SET_HIDDEN

# Into the nearest wall in every round, before the rival can come between.
KEEP_LEFT = 'setInterval(() => dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowLeft" })), 100)'


def test_a_duel_is_played_to_its_end_on_a_slow_line_and_stepped_through(visitor):
    page = visitor.page
    add_latency(page, 100)
    visitor.start_contest("duel", game="snake", rung=3)
    rival = page.locator(".board-head h2").last.text_content()
    visitor.sees("Ready?")
    page.evaluate(KEEP_LEFT)
    expect(page.locator("#announcer")).to_contain_text("The spotted snake hit a wall")
    visitor.sees_on_board("Round 3")
    expect(page.get_by_role("heading", name=f"{rival} wins")).to_be_visible()
    expect(page.locator(".standings tbody td")).to_have_text(["0", "3"])
    expect(page.locator(".toast")).to_have_count(0)

    visitor.link("Step through").click()
    visitor.sees_move(0)
    expect(visitor.sees_analysis()).to_contain_text(f"{rival} chooses")
    visitor.button("Let an agent play").click()
    visitor.sees_on_board("The snake is")
    page.go_back()
    visitor.button("You").click()
    visitor.sees("You played Left")
    page.keyboard.press("ArrowRight")
    visitor.sees_move(1)
    visitor.sees_on_board("spotted snake is 3 long at row 8, column 2, heading left")
    visitor.button("Take over").click()
    visitor.sees("Ready?")
    visitor.sees_on_board("The snake is 3 long at row 8, column 2, heading left")


def test_a_race_rests_after_a_crash_and_counts_the_person_back_in_after_a_pause(visitor):
    page = visitor.page
    visitor.start_contest("race", game="snake")
    rivals_board = page.locator(".minor canvas")
    at_the_start = rivals_board.get_attribute("aria-label")
    visitor.button("Start").click()
    expect(page.locator("#announcer")).to_contain_text("The snake hit a wall")
    expect(rivals_board).not_to_have_attribute("aria-label", at_the_start)
    expect(page.locator(".lead").get_by_role("timer")).to_have_text(re.compile("1:2"))

    page.evaluate(SET_HIDDEN, True)
    visitor.sees("or the match is forfeit")
    page.evaluate(SET_HIDDEN, False)
    page.keyboard.press("ArrowUp")
    visitor.sees("Get ready")
    visitor.sees_on_board("heading up")
