"""From a result to its review, retrying a mistake, and the coach."""

import re

from playwright.sync_api import expect

from .stacker import FOUR_READY
from .test_screens import assert_presentable
from .visitor import PHONE, position

# Sliding right ends the game, and sliding up does not.
LAST_MOVE = "8 4 2 . / 64 32 8 4 / 4 16 256 8 / 2 32 8 2"


def lesson_of(visitor):
    expect(visitor.page.get_by_role("region", name="Accuracy")).to_have_attribute("aria-busy", "false")
    return visitor.page.locator(".review-lesson")


def give_up_and_review(visitor):
    match = visitor.setting("match")
    visitor.button("New game").click()
    visitor.page.wait_for_url(lambda address: match not in address)
    visitor.open(f"/review/{match}")


def test_a_lost_game_is_reviewed_and_its_blunder_retried_without_the_answer(visitor):
    page, opinions = visitor.page, []
    page.on("request", lambda request: "/api/decisions" in request.url and opinions.append(request))
    visitor.open("/play/2048", position=position(LAST_MOVE))
    visitor.sees_board(LAST_MOVE)
    page.keyboard.press("ArrowRight")
    visitor.link("Review").click()

    lesson = lesson_of(visitor)
    expect(lesson).to_contain_text("You played Right")
    expect(lesson).to_contain_text("Blunder")
    visitor.sees("0% accuracy")
    visitor.sees("You scored 0")

    visitor.button("Retry").click()
    visitor.sees("Slide with")
    page.keyboard.press("ArrowRight")
    expect(lesson).to_contain_text("The same again")
    expect(visitor.button("Try again")).to_be_focused()
    expect(lesson).not_to_contain_text("Up")
    assert opinions == []

    page.keyboard.press("Enter")
    visitor.sees("Slide with")
    page.keyboard.press("ArrowUp")
    expect(lesson).to_contain_text("Well found: Up")
    expect(lesson).to_contain_text("Chance of getting stuck")
    assert_presentable(visitor)


def test_a_piece_is_retried_by_touch_with_no_clock(new_visitor):
    visitor = new_visitor(PHONE, color_scheme="dark", reduced_motion="reduce")
    visitor.open("/play/tetris", position=FOUR_READY, coached="on")
    visitor.button("Start").click()
    expect(visitor.page.locator(".surface")).to_have_attribute("data-running", "true")
    visitor.page.keyboard.press("Space")
    expect(visitor.page.get_by_role("region", name="Coach")).to_contain_text("Better:")
    assert_presentable(visitor)
    give_up_and_review(visitor)

    lesson = lesson_of(visitor)
    visitor.page.keyboard.press("Home")
    visitor.button("Retry").tap()
    visitor.button("Hold").tap()
    for _ in range(4):  # so that the O covers the well
        visitor.button("Right").tap()
    visitor.button("Hard drop").tap()
    expect(lesson).to_contain_text("You tried Hold")
    visitor.button("Show the answer").tap()
    expect(lesson).to_contain_text("The agent plays")
    expect(lesson).to_contain_text("You tried Hold")
    assert_presentable(visitor)


def test_the_graph_and_the_keys_move_through_a_review_and_a_step_is_retried(visitor):
    page = visitor.page
    visitor.open("/play/snake", width=12, height=8, speed=20)
    visitor.button("Start").click()
    visitor.link("Review").click()
    lesson, graph = lesson_of(visitor), page.get_by_role("slider", name="Graph of the match")
    last = graph.get_attribute("aria-valuemax")
    expect(graph).to_have_attribute("aria-valuenow", last)
    graph.click(position={"x": 4, "y": 20})
    expect(graph).to_have_attribute("aria-valuenow", "1")
    page.keyboard.press("ArrowRight")
    expect(graph).to_have_attribute("aria-valuenow", "2")
    page.keyboard.press("ArrowDown")
    expect(graph).to_have_attribute("aria-valuenow", last)
    expect(lesson).to_contain_text("fatal")

    page.keyboard.press("r")
    expect(visitor.button("Down")).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect(lesson).to_contain_text("Well found: Down")


def test_a_shared_review_says_how_the_match_ended_and_offers_the_same_contest(new_visitor):
    visitor = new_visitor(PHONE, permissions=["clipboard-read", "clipboard-write"])
    visitor.start_contest("duel")
    visitor.slide_until(
        visitor.page.locator(".major .board-head dd").last.filter(has_not_text=re.compile("^0$"))
    )
    visitor.resign()
    visitor.link("Review").tap()
    lesson_of(visitor)
    visitor.sees("You lost to Pebble")
    expect(visitor.button("Share")).to_be_in_viewport(ratio=1)
    visitor.button("Share").tap()
    expect(visitor.page.locator(".toast")).to_have_text("Link copied")

    friend = new_visitor(PHONE)
    friend.open(visitor.page.evaluate("navigator.clipboard.readText()"))
    expect(friend.page.get_by_role("heading", level=1)).to_have_text("2048 duel review")
    friend.sees("Player lost to Pebble")
    friend.page.locator("main").get_by_role("link", name="Play", exact=True).tap()
    friend.sees_setting("format", "duel")


def test_the_badges_of_neighbouring_moments_do_not_hide_each_other(new_visitor):
    visitor = new_visitor(PHONE)
    visitor.open("/play/2048", position=position(LAST_MOVE))
    visitor.sees_board(LAST_MOVE)
    visitor.page.keyboard.press("ArrowRight")

    def lengthen(route):
        review = route.fetch().json()
        review |= {"grades": review["grades"] * 200, "moves": 200, "moments": [100, 103, 97]}
        route.fulfill(json=review)

    visitor.page.route(re.compile(r"/api/reviews/\w+\?"), lengthen)
    visitor.link("Review").tap()
    badges = visitor.page.locator(".graph-moment")
    expect(badges).to_have_count(3)
    assert len({badge.bounding_box()["y"] for badge in badges.all()}) == 3
