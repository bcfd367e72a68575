"""Working the Bandits lab as a class does."""

import re

import pytest
from playwright.sync_api import expect

from .test_screens import assert_presentable
from .visitor import LAPTOP, PHONE

PAGE = "/lab/bandit"


def standing(visitor, player):
    return visitor.page.get_by_role("row", name=re.compile(f"^{player}")).get_by_role("cell")


def test_a_person_pulls_by_mouse_and_keys_and_only_then_sees_the_odds(visitor):
    visitor.open(PAGE, pulls=10, chart="run")
    visitor.button("Pull arm 2").click()
    visitor.sees("Arm 2 paid")
    visitor.page.keyboard.press("Digit5")
    visitor.page.keyboard.press("KeyN")
    visitor.sees("in 3 of 10 pulls")
    visitor.sees_setting("moves", "255")
    visitor.sees("Regret would give the odds away")
    expect(visitor.page.get_by_text("odds ?")).to_have_count(5)
    expect(standing(visitor, "Thompson").nth(1)).to_have_text("?")
    visitor.button("Run").click()
    visitor.sees(re.compile(r"You won \d+ in 10 pulls: ahead of \d of the 5 agents"))
    expect(visitor.page.get_by_text(re.compile(r"^odds \d+%"))).to_have_count(5)
    expect(visitor.page.get_by_role("img", name=re.compile("^Regret.*You ends at"))).to_be_visible()
    visitor.button("Reset").click()
    expect(visitor.page.get_by_text("odds ?")).to_have_count(5)


def test_watching_an_agent_first_costs_a_person_those_machines(visitor):
    visitor.open(PAGE, agent="thompson")
    visitor.button("You").click()
    visitor.sees_setting("seed", "1")
    expect(visitor.page.get_by_text("odds ?")).to_have_count(5)


def test_the_planner_expects_150_and_a_learner_must_find_out(visitor):
    visitor.open(PAGE, agent="champion")
    visitor.button("Known odds").click()
    visitor.sees("Next, arm 2: 150 = 1.5 reward now + 148.5 future from pull 2")
    visitor.button("Hidden odds").click()
    visitor.sees("for finding out")


def test_an_agent_explains_each_pull_and_a_link_reproduces_the_screen(visitor, new_visitor):
    visitor.open(PAGE, agent="ucb")
    visitor.sees("An untried arm has no upper bound")
    visitor.button("10").click()
    visitor.button("Step").click()
    visitor.page.get_by_role("slider", name="Boldness").fill("1.41")
    visitor.sees("1.41 × √(ln 10 / its pulls)")
    visitor.sees_setting("boldness", "1.41")
    expect(visitor.page.locator(".lab")).to_have_attribute("aria-busy", "false")
    student = new_visitor()
    student.page.goto(visitor.address())
    expect(student.page.locator(".lab-stage")).to_have_text(visitor.page.locator(".lab-stage").text_content())
    expect(standing(student, "UCB")).to_have_text(standing(visitor, "UCB").all_text_contents())


def test_a_phone_pulls_by_touch(new_visitor):
    visitor = new_visitor(PHONE)
    visitor.open(PAGE, arms=10)
    visitor.button("Pull arm 10").tap()
    visitor.sees("Arm 10 paid")
    visitor.sees_setting("moves", "0")


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop", "phone"])
def test_each_screen_fits_and_passes_axe(new_visitor, device, scheme):
    visitor = new_visitor(device, color_scheme=scheme, reduced_motion="reduce")
    for settings in ({"moves": "1223"}, {"agent": "thompson", "arms": 10, "made": 60}):
        visitor.open(PAGE, **settings)
        visitor.sees("Final regret, 200 runs")
        expect(visitor.page.locator(".machines")).to_be_in_viewport(ratio=1)
        expect(visitor.button("Run")).to_be_in_viewport(ratio=1)
        assert_presentable(visitor)
