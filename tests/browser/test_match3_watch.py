import re

import pytest
from playwright.sync_api import expect

from .swapper import RED_READY, cell, position
from .test_screens import assert_presentable
from .visitor import LAPTOP, PHONE


def test_the_inspector_shows_the_spread_of_the_swap_that_is_picked(visitor):
    visitor.watch_held(1, "match3", level="kite", seed=3)
    analysis = visitor.sees_analysis()
    second = analysis.locator(".candidates button").nth(1)
    name = second.locator(".candidate-name").text_content()
    second.click()
    expect(analysis.locator(".spread h3")).to_contain_text(f"How {name} turned out")
    expect(analysis.get_by_role("img", name=re.compile(r"histogram of \d+ samples"))).to_be_visible()


def test_a_swap_that_was_drawn_by_lot_keeps_its_place_in_the_ranking(visitor):
    wild = {"agent": "ppo:temperature=100", "swaps": "any", "seed": 1}
    visitor.watch_held(0, "match3", **wild, position=position("pybyp / rrgpb / ybryg"))
    analysis = visitor.sees_analysis()
    expect(analysis.locator(".ranking b")).to_have_text("1")
    assert int(analysis.locator(".chosen .candidate-rank").text_content()) > 1


def test_the_first_valid_swap_is_ranked_among_all_144(visitor):
    one_valid_swap = position("pybyp / rrgpb / ybryg")
    visitor.watch_held(0, "match3", agent="random", swaps="any", seed=1, position=one_valid_swap)
    analysis = visitor.sees_analysis()
    rank = analysis.locator(".ranking b").text_content()
    assert int(rank) > 1
    first_valid = analysis.locator(".candidates button").filter(has_text="the first valid swap")
    expect(first_valid.locator(".candidate-name")).to_have_text(f"{rank}c2-c3")
    visitor.button("Show all 144").click()
    expect(analysis.locator(".candidates .useless")).to_have_count(143)
    analysis.get_by_label("Only the 1 valid").check()
    expect(analysis.locator(".candidates button")).to_have_count(1)


def test_a_preset_shows_a_network_choosing_among_all_the_swaps(visitor):
    visitor.open("/watch/match3", pace=0.25)
    visitor.button("PPO").click()
    visitor.sees_setting("swaps", "any")
    expect(visitor.button("PPO")).to_have_attribute("aria-pressed", "true")
    expect(visitor.button("DQN")).to_have_attribute("aria-pressed", "false")
    visitor.sees("What the network sees")
    visitor.sees(re.compile(r"first valid swap is ranked \d+ of 144"))


def test_an_edited_position_is_judged_and_played_on(visitor):
    visitor.watch_held(0, "match3", position=position(RED_READY))
    visitor.button("Edit").click()
    brush = visitor.page.get_by_label("Tile to put down")
    for tile, name, words in (
        ("Bomb", "a1", "red bomb"),
        ("Fixed cell", "c3", "fixed"),
        ("Blue", "e4", "blue"),
    ):
        brush.select_option(label=tile)
        cell(visitor, name).click()
        expect(cell(visitor, name)).to_have_accessible_name(f"{name}, {words}")
    visitor.sees_analysis()
    visitor.button("Take over").click()
    visitor.sees("An edited position")
    visitor.sees_on_board("first: red bomb, red, green")


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop", "phone"])
def test_every_screen_fits_and_passes_axe(new_visitor, device, scheme):
    visitor = new_visitor(device, color_scheme=scheme, reduced_motion="reduce")
    visitor.open("/play/match3")
    visitor.button("Hint").click()
    visitor.sees("The champion would play")
    visitor.page.get_by_text("Controls and options").click()
    assert_presentable(visitor)
    visitor.button("Campaign").click()
    assert_presentable(visitor)
    visitor.start_contest("duel", "match3")
    assert_presentable(visitor)
    visitor.resign()
    visitor.watch_held(0, "match3", swaps="any", rival="uct")
    visitor.sees_analysis()
    assert_presentable(visitor)
