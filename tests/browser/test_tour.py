"""Taking the tour: doing what each stop says to try, and seeing what it says to notice."""

import re

import pytest
from playwright.sync_api import expect

from .test_screens import assert_fits, assert_presentable
from .trainer import Trainer
from .visitor import LAPTOP, PHONE

TITLES = ["Reflexes", "Game trees", "MDPs", "Q-learning", "Features", "Deep RL"]


def bar(visitor):
    return visitor.page.get_by_role("navigation", name="Tour")


def go_to(visitor, title):
    visitor.open("/tour")
    visitor.link(title).click()
    expect(bar(visitor)).to_contain_text(title)


@pytest.fixture
def trainer(visitor):
    trainer = Trainer(visitor)
    yield trainer
    trainer.stop_runs()


@pytest.mark.parametrize(
    ("device", "scheme", "door"), [(LAPTOP, "light", "/"), (PHONE, "dark", "/lab")], ids=["laptop", "phone"]
)
def test_next_leads_through_every_stop_and_the_bar_leaves_each_board_in_view(
    new_visitor, device, scheme, door
):
    visitor = new_visitor(device, color_scheme=scheme, reduced_motion="reduce")
    visitor.open(door)
    visitor.link("Take the tour").click()
    expect(visitor.page.get_by_role("heading", level=2)).to_have_text(TITLES)
    assert_presentable(visitor)
    visitor.link("Start the tour").click()
    for number, title in enumerate(TITLES, start=1):
        expect(bar(visitor)).to_contain_text(f"Stop {number} of 6 {title}")
        board = visitor.page.locator("main :is(canvas, svg[role=img])").first
        expect(board).to_be_in_viewport(ratio=1)
        if "/watch/" in visitor.page.url:  # an analysis is dimmed while the next is on its way
            visitor.button("Pause").click()
            visitor.sees("Paused")
            visitor.sees_analysis()
        assert_presentable(visitor)
        visitor.page.evaluate("scrollTo(0, 2000)")
        expect(bar(visitor)).to_be_in_viewport(ratio=1)
        visitor.link("Finish" if title == TITLES[-1] else "Next").click()
    expect(visitor.link("Start the tour")).to_be_visible()


def test_the_bar_goes_back_and_closes(visitor):
    go_to(visitor, "Q-learning")
    visitor.link("Previous stop").click()
    expect(bar(visitor)).to_contain_text("MDPs")
    visitor.button("Leave the tour").click()
    expect(bar(visitor)).to_have_count(0)
    visitor.sees("No backups yet")


def test_a_reflex_looks_no_further_than_one_step(visitor):
    go_to(visitor, "Reflexes")
    visitor.button("Pause").click()
    expect(visitor.sees_analysis()).to_contain_text("looked no further")
    visitor.sees_setting("tour", "1")


def test_the_game_tree_has_branches_that_were_never_searched(visitor):
    go_to(visitor, "Game trees")
    visitor.button("Pause").click()
    visitor.sees_analysis()
    expect(visitor.button("To the start")).to_be_in_viewport(ratio=1)
    visitor.button("Draw the tree").click()
    expect(visitor.page.get_by_role("button", name=re.compile(": pruned")).first).to_be_visible()


def test_value_spreads_a_cell_with_each_sweep(visitor):
    go_to(visitor, "MDPs")
    for top_row in ("0.00, 0.00, 0.00, 1.00", "0.00, 0.00, 0.72, 1.00", "0.00, 0.52, 0.78, 1.00"):
        visitor.button("Step").click()
        expect(visitor.page.get_by_role("img", name=re.compile(top_row))).to_be_visible()


def test_the_crawler_walks_after_the_moves_that_the_stop_asks_for(visitor):
    go_to(visitor, "Q-learning")
    expect(bar(visitor)).to_contain_text("20,000 moves")
    for _ in range(10):
        visitor.button("Skip 2,000").click()
    visitor.sees(re.compile(r"20,000 moves. Its gait makes (9[5-9]|100)%"))
    expect(visitor.page.locator(".equation")).to_be_in_viewport(ratio=1)


def test_a_projector_gets_larger_type_and_the_whole_page(new_visitor):
    visitor = new_visitor({"viewport": {"width": 1920, "height": 1080}})
    go_to(visitor, "Game trees")
    expect(visitor.page.locator(".panel")).to_have_css("font-size", "19.5px")
    expect(visitor.page.locator(".panel")).to_be_in_viewport(ratio=1)
    assert_fits(visitor)


def test_some_features_weights_go_below_zero(visitor, trainer):
    go_to(visitor, "Features")
    trainer.press("Start")
    trainer.sees_curve()
    expect(visitor.page.get_by_role("region", name="Weights")).to_contain_text("−")
    expect(bar(visitor)).to_be_visible()


def test_the_last_stop_offers_a_network_to_train(visitor):
    go_to(visitor, "Deep RL")
    expect(visitor.page.get_by_role("button", name="DQN", pressed=True)).to_be_visible()
    expect(visitor.button("Start")).to_be_enabled()
