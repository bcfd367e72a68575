"""Working the Snake lab."""

import re

import pytest
from playwright.sync_api import expect

from .test_screens import assert_presentable
from .visitor import LAPTOP, PHONE

PAGE = "/lab/snake"


def board(visitor, side):
    return visitor.page.get_by_role("img", name=re.compile(f"^{side}, by row"))


def test_the_learner_closes_on_the_planner_and_a_link_reproduces_the_screen(visitor, new_visitor):
    visitor.open("/lab")
    visitor.page.get_by_role("link", name="Snake, solved").click()
    expect(board(visitor, "Q-learning")).to_have_accessible_name(
        re.compile("never tried, fruit, never tried")
    )
    visitor.button("Step").click()
    visitor.sees("After 2,000 moves")
    expect(board(visitor, "Q-learning")).to_have_accessible_name(re.compile("not the best"))
    visitor.open(PAGE, moves=150_000)
    visitor.button("20,000").click()
    visitor.button("Run").click()
    visitor.sees(re.compile(r"After 200,000 moves, Q-learning makes a best move in 9\d"))
    visitor.button("Only nearby").click()
    visitor.sees("three cells and the fruit’s direction: 46 states")
    expect(visitor.page.locator(".lab")).to_have_attribute("aria-busy", "false")
    visitor.sees_setting("sees", "nearby")
    student = new_visitor()
    student.page.goto(visitor.address())
    shown = board(visitor, "Q-learning").get_attribute("aria-label")
    expect(board(student, "Q-learning")).to_have_accessible_name(shown)
    visitor.page.keyboard.press("KeyR")
    visitor.sees("After 0 moves")


def test_the_fruit_moves_by_pointer_and_by_keys_but_not_into_a_wall(visitor):
    visitor.open(PAGE, discount=0)
    easel = visitor.page.get_by_role("application").first
    easel.click(position={"x": 5, "y": 5})
    planned = board(visitor, "Value iteration")
    expect(planned).to_have_accessible_name(re.compile("row: fruit, 50 left"))
    for key in ("ArrowDown", "Enter", "ArrowRight", "Enter"):
        easel.press(key)
    expect(planned).to_have_accessible_name(re.compile("; fruit, wall, wall"))
    visitor.button("up").click()
    expect(planned).to_have_accessible_name(re.compile("(out of reach[,;] ?){5}$"))


def test_both_play_and_the_planner_fills_the_growing_board(visitor):
    visitor.open(PAGE)
    visitor.button("Growing").click()
    visitor.sees(re.compile(r"Q-learning: \d fruit, and crashed"))
    visitor.sees("Value iteration: 8 fruit, and won")


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "dark"), (PHONE, "light")], ids=["laptop", "phone"])
def test_it_is_presentable(new_visitor, device, scheme):
    visitor = new_visitor(device, color_scheme=scheme)
    visitor.open(PAGE, moves=10_000)
    visitor.sees("Both playing, after 10,000 moves")
    assert_presentable(visitor)
