"""What a page does when the server asks it to wait."""

from playwright.sync_api import expect


def refuse_starts(visitor, seconds, times):
    answer = {"error": "too many new matches from your network; try again in a minute"}
    headers = {"Retry-After": str(seconds)}
    visitor.tolerate("429")
    visitor.page.route(
        "**/api/matches", lambda route: route.fulfill(status=429, headers=headers, json=answer), times=times
    )


def test_a_short_wait_passes_unseen(visitor):
    refuse_starts(visitor, seconds=1, times=1)
    visitor.open("/play/2048")
    expect(visitor.board).to_be_visible()


def test_a_long_wait_is_explained_and_can_be_tried_again(visitor):
    refuse_starts(visitor, seconds=60, times=1)
    visitor.open("/play/2048")
    visitor.sees("Not so fast")
    visitor.sees("try again in a minute")
    visitor.button("Try again").click()
    expect(visitor.board).to_be_visible()
