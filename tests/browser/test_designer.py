"""Designing, rating and playing a Match-3 level."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from qcade.engine.match3.level import read_level

from .test_screens import assert_presentable
from .visitor import LAPTOP, PHONE

SMALL = "colors:5/moves:3/goal:score+12/...../...../...../....."


def card(visitor, bot):
    return visitor.page.get_by_role("group", name="Bots").get_by_role("button", name=bot)


def pass_rate(visitor, bot):
    visitor.sees("games each")
    return int(card(visitor, bot).locator("strong").inner_text().strip("<>%"))


def types(visitor, label, value):
    box = visitor.page.get_by_role("spinbutton", name=label)
    box.fill(str(value))
    box.press("Enter")


def sees_rows(visitor, rows):
    described = rows.replace(".", r"\.").replace("#", "%23").replace("/", "%2F")
    expect(visitor.page).to_have_url(re.compile(f"%2F{described}(&|$)"))


def test_a_level_is_designed_rated_and_played(visitor):
    visitor.open("/play/match3")
    visitor.link("Level designer").click()
    visitor.page.get_by_label("Start from").select_option("An empty board")
    visitor.page.get_by_label("Name").fill("Tide, 1/2")
    for label, value in (("Width", 5), ("Height", 4), ("Moves", 3), ("blue", ""), ("red", 10)):
        types(visitor, label, value)
    visitor.picks_cell(0.1, 0.1)
    visitor.button("Preset green").click()
    visitor.picks_cell(0.9, 0.9)
    sees_rows(visitor, "#..../...../...../....g")
    visitor.sees("not calibrated to people")
    assert pass_rate(visitor, "Beginner") < pass_rate(visitor, "Expert") < 70

    card(visitor, "Expert").click()
    visitor.page.get_by_role("slider").fill("80")
    visitor.page.get_by_role("button", name=re.compile(r"^Use \d+")).click()
    expect(visitor.button("In use")).to_be_visible()
    assert 80 <= pass_rate(visitor, "Expert") < 90
    expect(card(visitor, "Expert")).to_contain_text(re.compile(r"up [\d.]+ points"))

    moves = int(visitor.page.get_by_role("spinbutton", name="Moves").input_value())
    with visitor.page.expect_download() as download:
        visitor.button("Download").click()
    saved = read_level(Path(download.value.path()).read_text(encoding="utf-8"))
    assert (saved.name, saved.moves, saved.goal) == ("Tide, 1/2", moves, (("red", 10),))

    visitor.link("Play this level").click()
    visitor.sees_on_board(f"{moves} moves left.*top row first: fixed, .*green\\.$")


def test_the_address_holds_the_level_and_undo_takes_back_a_whole_stroke(visitor):
    visitor.open("/designer", level=SMALL)
    visitor.page.get_by_role("application").focus()
    for key in ("ArrowDown", "Shift+ArrowRight", "Shift+ArrowRight"):
        visitor.page.keyboard.press(key)
    sees_rows(visitor, "...../###../...../.....")
    shared, rate = visitor.address(), pass_rate(visitor, "Regular")
    visitor.button("Undo").click()
    sees_rows(visitor, "...../...../...../.....")
    visitor.page.goto(shared)
    assert pass_rate(visitor, "Regular") == rate


def test_a_link_is_read_in_any_spelling_that_the_server_takes(visitor):
    visitor.open("/designer", level="colours:4/moves:2/specials:yes/goal:Red%3D7/..../..../....")
    expect(visitor.page.get_by_role("spinbutton", name="red")).to_have_value("7")
    expect(visitor.button("On")).to_have_attribute("aria-pressed", "true")


def test_a_refusal_is_shown_beside_the_board_until_it_is_mended(visitor):
    visitor.tolerate("400")
    visitor.open("/designer", level=SMALL + "/rrr..")
    expect(visitor.page.get_by_role("alert")).to_have_text("Three red tiles already make a run here.")
    expect(visitor.page.locator(".design-guides i").nth(20)).to_have_attribute("data-faulty", "true")
    expect(visitor.button("Play this level")).to_be_disabled()
    visitor.picks_cell(0.1, 0.9)
    expect(visitor.link("Play this level")).to_be_visible()
    expect(visitor.page.get_by_role("alert")).to_have_count(0)


def test_a_file_with_no_goal_opens_and_is_offered_one(visitor):
    visitor.tolerate("400")
    visitor.open("/designer", level="nonsense")
    visitor.sees("holds no level")
    visitor.imports_maze("colors: 5\n....\n..?.\n")
    visitor.sees("mine.txt could not be opened. Line 3, column 3")
    visitor.imports_maze("\ufeffcolors: 5\r\nmoves: 8\r\n.....\r\n.....\r\n..#..\r\n.....\r\n")
    visitor.sees("How much do the bots clear?")
    visitor.sees("games each")
    visitor.button("Use this goal").click()
    visitor.sees("How often do the bots pass?")
    assert 50 < pass_rate(visitor, "Regular") < 75


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop", "phone"])
def test_the_page_fits_and_passes_axe(new_visitor, device, scheme):
    visitor = new_visitor(device, color_scheme=scheme, reduced_motion="reduce")
    visitor.open("/designer", level="colors:7/moves:2/goal:score+7/...../...../...../.....")
    visitor.sees("That gives")
    cells = visitor.page.get_by_role("application")
    (cells.tap if device is PHONE else cells.click)()
    visitor.sees("After your edit")
    visitor.sees("games each")
    assert_presentable(visitor)
    whole = visitor.page.locator(".designer" if device is LAPTOP else ".design-frame").bounding_box()
    assert whole["y"] + whole["height"] <= device["viewport"]["height"]
