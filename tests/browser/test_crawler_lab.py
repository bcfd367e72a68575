"""Working the Crawler lab."""

import re

import pytest
from playwright.sync_api import expect

from .test_screens import assert_presentable
from .visitor import LAPTOP, PHONE

PAGE = "/lab/crawler"
COLLECT_SHAPES = """arm => {
    window.shapes = new Set();
    new MutationObserver(() => shapes.add(arm.getAttribute("d"))).observe(arm, { attributes: true });
}"""


def robot(visitor):
    return visitor.page.get_by_role("img", name=re.compile("^The robot is"))


def test_it_learns_to_walk_and_a_link_holds_every_turn_of_the_sliders(visitor, new_visitor):
    visitor.open("/lab")
    visitor.page.get_by_role("link", name="Crawler").click()
    visitor.sees("0 moves. Its gait makes 0% of the best speed.")
    visitor.open(PAGE, run=18_000)
    visitor.button("Skip 2,000").click()
    visitor.sees(re.compile(r"20,000 moves. Its gait makes (9[5-9]|100)%"))
    visitor.button("Run").click()
    visitor.page.get_by_role("slider", name="Exploration").fill("0")
    visitor.sees_setting("run", r"0.5_0.8_0.96_200\d+\*0_0.8_0.96_\d+")
    visitor.sees("Its pace, last 24 moves 3.47")
    visitor.button("Pause").click()
    visitor.page.get_by_role("slider", name="Discount").fill("0.8")
    visitor.sees("Value iteration at γ = 0.8 1.76")
    visitor.sees_setting("discount", "0.8")
    student = new_visitor()
    student.page.goto(visitor.address())
    expect(robot(student)).to_have_accessible_name(robot(visitor).get_attribute("aria-label"))
    expect(student.page.locator(".lab-panels")).to_have_text(
        visitor.page.locator(".lab-panels").text_content()
    )
    visitor.button("Reset").click()
    visitor.sees(re.compile("^0 moves"))


def test_the_keys_work_the_arm_and_step_back_across_a_change_of_setting(visitor):
    visitor.open(PAGE, run="rd")
    visitor.sees("2 moves")
    visitor.page.get_by_role("slider", name="Learning rate").fill("0.5")
    visitor.button("hand in").click()
    visitor.sees(re.compile(r"0.000 \+ 0.5 × \(8.012 \+ 0.96 ×"))
    visitor.page.keyboard.press("ArrowLeft")
    expect(robot(visitor)).to_have_accessible_name(re.compile("with arm −7.5°, hand −87.5°"))
    for key in ("KeyB", "KeyB", "KeyB"):
        visitor.page.keyboard.press(key)
    visitor.sees("Learned from “hand out” at arm 0°, hand −75°")
    visitor.picks_cell(0.01, 0.01)
    visitor.sees("At arm 30°, hand −150°")


def test_the_picture_glides_after_the_moves_unless_motion_is_reduced(new_visitor):
    for motion, glides in (("no-preference", True), ("reduce", False)):
        visitor = new_visitor(reduced_motion=motion)
        visitor.open(PAGE, run="0_0.8_0.96_rd")
        arm = visitor.page.locator(".bone.edge")
        arm.evaluate(COLLECT_SHAPES)
        visitor.page.clock.install()
        visitor.button("hand in").click()
        visitor.sees("3 moves.")
        visitor.page.clock.run_for(2000)
        assert (visitor.page.evaluate("shapes.size") > 1) == glides


def test_a_bad_setting_says_so_until_it_is_mended(visitor):
    visitor.tolerate("400")
    visitor.open(PAGE)
    box = visitor.page.get_by_label("Discount γ, as a number")
    box.fill("1")
    box.press("Enter")
    expect(visitor.page.locator(".problem")).to_contain_text("0.99")
    visitor.page.get_by_role("slider", name="Discount").fill("0.9")
    visitor.sees("Value iteration at γ = 0.9 3.37")


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop", "phone"])
def test_it_is_presentable(new_visitor, device, scheme):
    visitor = new_visitor(device, color_scheme=scheme)
    visitor.open(PAGE, run=4000)
    visitor.sees("4,000 moves")
    assert_presentable(visitor)
