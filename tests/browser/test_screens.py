"""Each game's screens fit, and pass axe, on a laptop in light and on a phone in dark."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from .stacker import FOUR_READY, start_battle
from .visitor import LAPTOP, MIDGAME, PHONE, position

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))"""
# Text that is still fading in has too little contrast.
ENTRANCES_ENDED = """() => Promise.allSettled(document.getAnimations()
    .filter(({ playState, effect }) => playState === "running" && effect.getComputedTiming().endTime <= 2500)
    .map(({ finished }) => finished)).then(() => true)"""
MISFITS = """() => [...document.querySelectorAll(".play-board, .board-card, .workbench, .transport")]
    .filter((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    })
    .map((element) => element.className)"""


@pytest.fixture(params=[(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop", "phone"])
def visitor(request, new_visitor):
    device, scheme = request.param
    return new_visitor(device, color_scheme=scheme, reduced_motion="reduce")


def assert_fits(visitor):
    page = visitor.page
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert page.evaluate(MISFITS) == []


def assert_presentable(visitor):
    assert_fits(visitor)
    if not visitor.page.evaluate("'axe' in window"):
        visitor.page.evaluate(AXE.read_text(encoding="utf-8"))
    visitor.page.evaluate(ENTRANCES_ENDED)
    assert visitor.page.evaluate(VIOLATIONS) == []


def test_play(visitor):
    visitor.open("/play/2048")
    visitor.button("Hint").click()
    visitor.sees("The champion would play")
    visitor.page.get_by_text("Options", exact=True).click()
    assert_presentable(visitor)


def test_versus_from_start_to_result(visitor):
    visitor.start_contest("race")
    assert_presentable(visitor)
    mine, theirs = (visitor.page.locator(f".{card} canvas").bounding_box() for card in ("major", "minor"))
    assert mine["width"] > max(theirs["width"], 360)
    visitor.resign()
    visitor.button("Rematch").click(trial=True)
    assert_presentable(visitor)


@pytest.mark.parametrize("rival", ["", "greedy"], ids=["alone", "pair"])
def test_watch_and_edit(visitor, rival):
    visitor.watch_held(agent="expectimax", rival=rival, opinion="ntuple", position=position(MIDGAME))
    visitor.sees_analysis().get_by_text("Search tree").click()
    expect(visitor.page.locator(".tree")).to_be_visible()
    assert_presentable(visitor)
    visitor.button("Edit").click()
    expect(visitor.page.locator(".workbench")).to_be_visible()
    visitor.sees_analysis()
    assert_presentable(visitor)


def test_tetris_alone_and_in_battle(visitor):
    visitor.open("/play/tetris", mode="attack")
    visitor.sees("Time left")
    assert_presentable(visitor)
    visitor.page.get_by_text("Controls and options").click()
    assert_presentable(visitor)
    start_battle(visitor, pace=0.25)
    visitor.button("Pause").click()
    assert_presentable(visitor)
    mine, theirs = (visitor.page.locator(f".{card} canvas").bounding_box() for card in ("major", "minor"))
    assert mine["width"] > max(theirs["width"], 360)


def test_tetris_watched_and_edited(visitor):
    visitor.watch_held(game="tetris", agent="bcts", rival="dellacherie", position=FOUR_READY)
    visitor.sees_analysis().get_by_text("Show all").click()
    assert_presentable(visitor)
    visitor.button("Edit").click()
    expect(visitor.page.locator(".workbench")).to_be_visible()
    visitor.sees_analysis()
    assert_presentable(visitor)


def test_snake_alone_in_the_maze_editor_and_in_contests(visitor):
    visitor.open("/play/snake", levels="true")
    visitor.page.get_by_text("Options", exact=True).click()
    assert_presentable(visitor)
    visitor.button("Mazes").click()
    assert_presentable(visitor)
    visitor.button("Draw your own").click()
    assert_presentable(visitor)
    for contest in ("race", "duel"):
        visitor.start_contest(contest, game="snake")
        visitor.sees("Ready?")
        assert_presentable(visitor)


def test_snake_watched_and_edited(visitor):
    visitor.watch_held(game="snake", agent="qlearning")
    visitor.sees_analysis()
    assert_presentable(visitor)
    visitor.button("Edit").click()
    expect(visitor.page.locator(".workbench")).to_be_visible()
    visitor.sees_analysis()
    assert_presentable(visitor)


def test_pacman_alone_in_the_maze_editor_and_in_contests(visitor):
    visitor.open("/play/pacman")
    visitor.sees("Ready?")
    assert_presentable(visitor)
    visitor.button("Mazes").click()
    visitor.button("Draw your own").click()
    assert_presentable(visitor)
    for contest in ("race", "duel"):
        visitor.start_contest(contest, game="pacman")
        expect(visitor.button("Start")).to_be_visible()
        assert_presentable(visitor)


def test_pacman_watched_drawn_as_a_tree_and_edited(visitor):
    visitor.watch_held(game="pacman", agent="alphabeta")
    visitor.sees_analysis().get_by_text("The ghosts and their targets").click()
    assert_presentable(visitor)
    visitor.button("Draw the tree").click()
    expect(visitor.page.locator(".diagram")).to_have_attribute("aria-busy", "false")
    assert_presentable(visitor)
    visitor.button("Close").click()
    visitor.button("Edit").click()
    expect(visitor.page.locator(".workbench")).to_be_visible()
    assert_presentable(visitor)


def test_theme_and_mute_are_remembered(new_visitor):
    visitor = new_visitor(color_scheme="light")
    visitor.open("/")
    visitor.button("Switch between light and dark").click()
    visitor.button("Mute").click()
    visitor.page.reload()
    expect(visitor.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(visitor.button("Unmute")).to_be_visible()
