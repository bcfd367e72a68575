from playwright.sync_api import expect

from .line import add_latency
from .short_contest import store_short_contest

# Pac-Man cannot leave his pit before the ghost is over it, but only a ghost that turns there will find him.
PIT = "/".join(["%%%%%%%%%%", "%.____1__%", *["%%%_%%%%%%"] * 5, "%%%P%%%%%%", "%%%%%%%%%%"])


def store_short_duel(visitor, server):
    """The visitor's copy of a real duel, with one life in the pit."""
    return store_short_contest(visitor, server, "duel", f"pacman:players=2,seconds=4,lives=1,maze={PIT}")


def test_after_a_leg_as_pacman_the_person_steers_a_ghost_to_a_catch_and_a_result(visitor, server):
    page, match = visitor.page, store_short_duel(visitor, server)
    add_latency(page, 100)
    visitor.open("/versus/pacman", match=match)
    visitor.button("Start").click()
    visitor.sees("You are Wick")
    visitor.sees_on_board("Wick, your ghost, is at row 2, column 7")
    visitor.presses_on_seeing("your ghost, is at row 2, column 6", "ArrowDown")
    page.keyboard.press("ArrowLeft")

    expect(visitor.button("Rematch")).to_be_visible()
    visitor.sees_on_board("He is caught. Wick, your ghost, is at row ., column 4")
    expect(page.locator(".standings tr", has_text="Lives").locator("td").last).to_have_text("0")
    expect(page.locator(".toast")).to_have_count(0)

    visitor.open(f"/match/{match}")
    visitor.button("Back one move").click()
    visitor.sees_analysis()
    visitor.button("You").click()
    visitor.sees("You played Down")


def test_a_ghost_is_briefed_after_a_reload_between_the_legs_and_gets_advice_of_its_own(visitor, server):
    match = store_short_duel(visitor, server)
    visitor.open("/versus/pacman", match=match)
    visitor.button("Start").click()
    visitor.sees("You are Wick")
    visitor.page.reload()
    visitor.sees("You are Wick")

    visitor.open(f"/match/{match}")
    visitor.button("Analyse anyway").click()
    expect(visitor.sees_analysis()).to_contain_text("champion")
    expect(visitor.sees_analysis()).not_to_contain_text("Stop")  # which only Pac-Man can


def test_a_race_runs_on_two_boards(visitor):
    visitor.start_contest("race", game="pacman", rung=5)
    visitor.sees("Ready?")
    visitor.page.keyboard.press("ArrowRight")
    visitor.sees_on_board("Pac-Man is at [^.]*heading right")
    expect(visitor.page.locator(".minor .board-head dd").first).not_to_have_text("0")
    visitor.resign()
    expect(visitor.button("Rematch")).to_be_visible()
    expect(visitor.page.locator(".lead").get_by_role("timer")).not_to_have_text("0:00")
