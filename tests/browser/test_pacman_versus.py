import re

from playwright.sync_api import expect

from .line import add_latency

LEG_MS = 120_000


def first_leg_steps(page, match, start=0):
    last = page.request.get(f"/api/matches/{match}/moves?start={start}&count=64").json()["moves"][-1]
    return last["boards"][0]["step"] if last["active"] == 1 else first_leg_steps(page, match, start + 64)


def test_the_person_is_caught_as_pacman_and_then_steers_a_ghost_to_a_result(visitor):
    page = visitor.page
    add_latency(page, 60)
    visitor.start_contest("duel", game="pacman", rung=5)
    expect(page.get_by_role("heading", name="Leg 1", exact=True)).to_be_visible()
    page.keyboard.press("ArrowLeft")  # as far as the first wall, where he waits for his fate
    expect(page.get_by_text("You are Wick")).to_be_visible(timeout=LEG_MS)
    visitor.sees_on_board("Wick, your ghost, is at row 14, column 14")

    page.keyboard.press("ArrowLeft")  # left alone, it would go right
    result = page.get_by_role("heading", name=re.compile("wins?$|draw"))
    expect(result).to_be_visible(timeout=LEG_MS)
    expect(page.locator(".standings tbody th")).to_have_text(["Score", "Lives"])
    expect(page.locator(".toast")).to_have_count(0)

    match = visitor.setting("match")
    visitor.open(f"/match/{match}", move=first_leg_steps(page, match) + 1)
    expect(visitor.sees_analysis()).to_contain_text("You played Left")
    page.keyboard.press("ArrowRight")
    visitor.sees_on_board("Wick, the steered ghost, is at row 14, column 13, heading left")


def test_a_race_runs_on_two_boards(visitor):
    visitor.start_contest("race", game="pacman", rung=5)
    visitor.sees("Ready?")
    visitor.page.keyboard.press("ArrowRight")
    visitor.sees_on_board("Pac-Man is at [^.]*heading right")
    expect(visitor.page.locator(".minor .board-head dd").first).not_to_have_text("0")
    visitor.resign()
    expect(visitor.button("Rematch")).to_be_visible()
