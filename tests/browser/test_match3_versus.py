import re

import pytest
from playwright.sync_api import expect

from .short_contest import store_short_contest
from .swapper import play_until


@pytest.fixture
def visitor(new_visitor):
    return new_visitor(reduced_motion="reduce")


def numbers(locator):
    return [int(text) for text in locator.all_text_contents()]


def final_scores(visitor):
    return numbers(visitor.page.get_by_role("row", name="Score").get_by_role("cell"))


def test_a_race_runs_to_its_result(visitor, server):
    match = store_short_contest(visitor, server, "race", "match3:level=arena,moves=2", countdown_ms=500)
    visitor.open("/versus/match3", match=match)
    expect(visitor.page.locator(".minor canvas")).to_have_attribute("aria-label", visitor.board_text())
    play_until(visitor, visitor.button("Rematch"))
    visitor.sees_on_board("^0 moves left")
    mine, theirs = final_scores(visitor)
    assert [mine, theirs] == numbers(visitor.page.locator(".lead b"))
    if mine != theirs:
        expect(visitor.page.locator(".veil h2")).to_have_text(
            "You win" if mine > theirs else re.compile("wins$")
        )


def test_it_is_nobodys_move_after_a_resignation(visitor):
    visitor.start_contest("duel", game="match3")
    whose = visitor.page.get_by_text(re.compile("(Your|Their) move"))
    expect(whose).to_be_visible()
    visitor.resign()
    expect(visitor.button("Rematch")).to_be_visible()
    expect(whose).to_have_count(0)


def test_both_legs_of_a_duel_add_up(visitor, server):
    match = store_short_contest(
        visitor, server, "duel", "match3:level=arena,moves=2,players=2", countdown_ms=500
    )
    visitor.open("/versus/match3", match=match)
    play_until(visitor, visitor.button("Rematch"))
    legs = [numbers(visitor.page.locator(f".{card} .board-head dd")) for card in ("major", "minor")]
    assert all(points >= 3 * 2 for leg in legs for points in leg)
    assert final_scores(visitor) == [second + first for second, first in zip(*legs, strict=True)]
