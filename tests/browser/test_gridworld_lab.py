"""Working the Gridworld lab as a teacher and a class do."""

import re

import pytest
from playwright.sync_api import expect

from .test_screens import assert_presentable
from .visitor import LAPTOP, PHONE

PAGE = "/lab/gridworld"


def board(visitor):
    return visitor.page.get_by_role("img", name=re.compile("^Values by row"))


def sees_values(visitor, words):
    expect(board(visitor)).to_have_attribute("aria-label", re.compile(re.escape(words)))


def settles(visitor):
    expect(visitor.page.locator(".lab")).to_have_attribute("aria-busy", "false")


def test_from_the_home_page_to_the_textbook_values_by_step_and_by_run(visitor):
    visitor.open("/")
    visitor.link("Lab").click()
    visitor.page.get_by_role("link", name="Gridworld").click()
    visitor.sees("No backups yet")
    visitor.button("Step").click()
    visitor.button("Step").click()
    sees_values(visitor, "0.00, 0.00, 0.72, 1.00;")
    visitor.button("One backup").click()
    visitor.sees("The Bellman equation at row 1, column 1")
    visitor.page.keyboard.press("KeyN")
    visitor.sees("The Bellman equation at row 1, column 2")
    visitor.sees_setting("backups", "23")
    visitor.picks_cell(0.1, 0.1)
    visitor.sees("This sweep gave it 0.000")
    visitor.button("Prioritised sweeping").click()
    visitor.sees("No backups yet")
    visitor.open(PAGE, method="sweeping", backups=150)
    visitor.sees("150 backups")
    visitor.button("Run").click()
    visitor.sees("Settled after")
    sees_values(visitor, "0.64, 0.74, 0.85, 1.00; 0.57, wall, 0.57, −1.00; 0.49, 0.43, 0.48, 0.28;")
    expect(visitor.button("Run")).to_be_disabled()
    visitor.button("Reset").click()
    sees_values(visitor, "0.00, 0.00, 0.00, 0.00;")


def test_a_cell_shows_its_equation_and_a_link_reproduces_the_screen(visitor, new_visitor):
    visitor.open(PAGE, method="policy")
    visitor.button("Solve").click()
    visitor.page.get_by_role("slider", name="Noise").fill("0.4")
    visitor.picks_cell(0.6, 0.5)
    visitor.sees("The Bellman equation at row 2, column 3")
    visitor.sees_setting("cell", "6")
    settles(visitor)
    expect(visitor.page.locator(".sums .taken")).to_contain_text(
        "←0 + 0.9 × (0.6×0.416 + 0.2×0.750 + 0.2×0.314)= 0.416"
    )
    student = new_visitor()
    student.page.goto(visitor.address())
    sees_values(student, board(visitor).get_attribute("aria-label"))
    expect(student.page.locator(".equation")).to_have_text(visitor.page.locator(".equation").text_content())


def test_painting_and_importing_change_the_grid_and_its_values(visitor):
    visitor.open(PAGE, grid="S . .", noise=0, backups="all")
    visitor.button("Paint").click()
    visitor.page.get_by_label("Exit pays").fill("5")
    visitor.picks_cell(0.9, 0.5)
    sees_values(visitor, "4.05, 4.50, 5.00;")
    visitor.button("Wall").click()
    visitor.picks_cell(0.5, 0.5)
    sees_values(visitor, "0.00, wall, 5.00;")
    visitor.page.get_by_role("combobox", name="Rows").select_option("2")
    sees_values(visitor, "3.65, 4.05, 4.50; 3.28, wall, 5.00;")
    visitor.imports_maze("S,_\n-2,8\n")
    sees_values(visitor, "6.48, 7.20; −2.00, 8.00;")
    visitor.tolerate("400")
    visitor.imports_maze("S ?")
    expect(visitor.page.locator(".toast")).to_contain_text("line 1, column 3")


def test_settings_with_no_finite_answer_say_so_until_they_are_mended(visitor):
    visitor.tolerate("400")
    visitor.open(PAGE, backups="all", living_reward=0.5)
    visitor.page.get_by_role("slider", name="Discount").fill("1")
    visitor.sees("There is no finite answer")
    visitor.page.get_by_label("Living reward, as a number").fill("-0.04")
    visitor.page.keyboard.press("Enter")
    sees_values(visitor, "0.81, 0.87, 0.92, 1.00;")
    visitor.open(PAGE, grid="atlantis")
    visitor.link("Start afresh").click()
    visitor.sees("No backups yet")


def test_the_arrow_keys_teach_the_learner_and_then_it_runs_by_itself(visitor):
    visitor.open(PAGE, method="qlearning", noise=0, rate=0.5)
    visitor.sees("Steer the robot yourself")
    for way in ("Up", "Up", "Right", "Right", "Right", "Down"):
        visitor.page.keyboard.press(f"Arrow{way}")
    visitor.sees("0.000 + 0.5 × (1 + 0.9 × 0.000 − 0.000) = 0.500")
    visitor.button("Step back").click()
    sees_values(visitor, "robot on 0.00; 0.00, wall")
    visitor.button("500").click()
    visitor.button("Run").click()
    sees_values(visitor, "0.90, 1.00;")
    visitor.button("Pause").click()
    assert re.fullmatch(r"uurrr\d+", visitor.setting("moves"))


def test_a_phone_steers_by_buttons_and_by_swipes(new_visitor):
    visitor = new_visitor(PHONE)
    visitor.open(PAGE, method="sarsa", noise=0)
    visitor.sees("Steer the robot yourself")
    visitor.button("Go right").tap()
    box, mouse = board(visitor).bounding_box(), visitor.page.mouse
    mouse.move(box["x"] + 50, box["y"] + 50)
    mouse.down()
    mouse.move(box["x"] + 150, box["y"] + 50, steps=4)
    sees_values(visitor, "0.00, 0.00, robot on 0.00, 0.00;")


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop", "phone"])
def test_each_screen_fits_and_passes_axe(new_visitor, device, scheme):
    visitor = new_visitor(device, color_scheme=scheme, reduced_motion="reduce")
    visitor.open("/lab")
    expect(visitor.page.locator(".lab-poster .arrow")).to_have_count(9)
    assert_presentable(visitor)
    for settings in ({"grid": "maze", "backups": 300}, {"grid": "cliff", "method": "sarsa", "moves": 3000}):
        visitor.open(PAGE, **settings)
        expect(visitor.page.locator(".line-chart canvas")).to_be_visible()
        expect(board(visitor)).to_be_in_viewport(ratio=1)
        expect(visitor.button("Run")).to_be_in_viewport(ratio=1)
        assert_presentable(visitor)
    visitor.button("Paint").click()
    assert_presentable(visitor)
