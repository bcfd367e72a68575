import re

import pytest
from playwright.sync_api import expect

from .line import Line
from .swapper import RED_READY, best_swap, cell, drag, middle_of, play_until, position, score
from .visitor import PHONE

# After the three red at the bottom go, the green fall into a line.
TWO_WAVES = "pybyp / ypgpb / bgryp / rrggy"
COMES_TO_SHOW = """async (canvas, picture) => {
    for (let tries = 0; tries < 100 && canvas.toDataURL() !== picture; tries++) {
        await new Promise((resolve) => setTimeout(resolve, 300));
    }
    return canvas.toDataURL() === picture;
}"""
KEEP_SCORES = """score => {
    window.seen = [];
    const note = () => seen.push([score.querySelector("dd").textContent, !!document.querySelector(".veil")]);
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(note).observe(document.body, changes);
}"""
# The page does the clicking, so that it falls within one cascade however busy the machine is.
CLICK_CELLS = """async names => {
    for (const name of names) {
        document.querySelector(`.cells [aria-label^='${name},']`).click();
        await new Promise((resolve) => setTimeout(resolve));
    }
}"""


def start(visitor, rows=RED_READY, swaps="valid", **headings):
    visitor.open("/play/match3", position=position(rows, **headings), seed=1, swaps=swaps)
    visitor.sees_on_board("moves? left")


def hears(visitor, words):
    expect(visitor.page.locator("#announcer")).to_contain_text(words)


def by_drag(visitor):
    drag(visitor, "c2", "c1")


def by_taps(visitor):
    cell(visitor, "c1").tap()
    expect(cell(visitor, "c1")).to_have_attribute("aria-pressed", "true")
    cell(visitor, "c2").tap()


def by_finger(visitor):
    screen = visitor.page.context.new_cdp_session(visitor.page)
    for kind, names in (("touchStart", ["c1"]), ("touchMove", ["c2"]), ("touchEnd", [])):
        points = [dict(zip("xy", middle_of(visitor, name), strict=True)) for name in names]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def by_keys(visitor):
    for key in ("ArrowRight", "KeyD", "Enter", "ArrowDown"):
        visitor.page.keyboard.press(key)


@pytest.mark.parametrize("swap", [by_drag, by_taps, by_finger, by_keys])
def test_a_swap_is_played_told_and_undone(new_visitor, swap):
    visitor = new_visitor(PHONE) if swap in (by_taps, by_finger) else new_visitor()
    start(visitor, moves=9, goal="red 30")
    before = visitor.board_text()
    swap(visitor)
    hears(visitor, "c1-c2. Cleared")
    visitor.sees_on_board(r"2\d red to go. 8 moves left")
    visitor.button("Undo").click()
    expect(visitor.board).to_have_attribute("aria-label", before)


def test_a_useless_swap_costs_a_move_only_when_any_swap_is_allowed(visitor):
    start(visitor, moves=9)
    drag(visitor, "a4", "a5")
    hears(visitor, "would match nothing")
    visitor.sees_on_board("9 moves left")
    start(visitor, swaps="any", moves=9)
    drag(visitor, "a4", "a5")
    hears(visitor, "Nothing matched. 8 moves left")


def test_a_swap_shows_before_the_server_hears_of_it_and_ends_on_the_servers_board(visitor):
    page, line = visitor.page, Line(visitor.page)
    start(visitor, TWO_WAVES)
    line.hold()
    drag(visitor, "c3", "c4")
    visitor.sees_on_board("first: empty, empty, empty, yellow")
    line.release()
    hears(visitor, "waves")
    fresh = page.context.new_page()
    fresh.emulate_media(reduced_motion="reduce")
    fresh.goto(page.url)
    picture = fresh.locator(".board canvas[width]").evaluate("canvas => canvas.toDataURL()")
    page.bring_to_front()
    assert visitor.board.evaluate(COMES_TO_SHOW, picture)


def test_the_score_rises_wave_by_wave_and_the_result_waits(visitor):
    clock = visitor.page.clock  # stepped by hand, or a busy machine would skip a wave
    clock.install()
    start(visitor, TWO_WAVES, moves=1)
    visitor.page.locator(".score").first.evaluate(KEEP_SCORES)
    clock.pause_at(visitor.page.evaluate("Date.now()") / 1000 + 10)
    drag(visitor, "c3", "c4")
    while not visitor.button("Play again").is_visible():
        clock.run_for(200)
        assert visitor.page.evaluate("performance.now()") < 300_000
    seen, final = visitor.page.evaluate("seen"), score(visitor).text_content()
    assert ["3", False] in seen
    assert int(final) >= 6
    assert {points for points, is_over in seen if is_over} == {final}


def test_a_swap_made_during_a_cascade_is_played_after_it(visitor):
    start(visitor, moves=9, rows=f"{RED_READY} / ##### / ggybp / ybgpy")
    visitor.page.evaluate(CLICK_CELLS, ["c1", "c2", "c7", "c8"])
    hears(visitor, "c7-c8. Cleared")
    visitor.sees_on_board("7 moves left")


def test_a_newcomer_wins_the_first_level_and_goes_on(new_visitor):
    visitor = new_visitor(reduced_motion="reduce")
    visitor.open("/play/match3")
    visitor.sees("Level 1")
    for _ in range(8):  # the deal is a secret, so a loss can happen
        play_until(visitor, visitor.link("Step through"))
        if not visitor.button("Try again").is_visible():
            break
        visitor.button("Try again").click()
        expect(visitor.link("Step through")).to_be_hidden()
    earned = visitor.page.locator(".veil .stars").get_attribute("aria-label")
    assert re.fullmatch("[123] of 3 stars", earned)
    visitor.button("Next level").click()
    visitor.sees("Level 2")

    visitor.open("/play/match3")
    visitor.sees("Level 2")
    visitor.button("Campaign").click()
    first, second = (visitor.page.locator(".level-map button").nth(index) for index in (0, 1))
    expect(first).to_have_accessible_name(re.compile(f"^1 .* {earned}"))
    expect(second).to_have_accessible_name(re.compile("0 of 3 stars"))


def test_a_later_visit_resumes_a_campaign_level_and_restarts_that_level(new_visitor):
    visitor = new_visitor(reduced_motion="reduce")
    visitor.open("/play/match3", level="dragon")
    visitor.sees_on_board("32 moves left")
    drag(visitor, *best_swap(visitor.board_text()))
    hears(visitor, "31 moves left")
    left = visitor.setting("match"), visitor.board_text()
    visitor.open("/play/match3")
    assert (visitor.setting("match"), visitor.board_text()) == left
    visitor.button("New game").click()
    visitor.sees_on_board("48 red and 48 green to go. 32 moves left")


def test_each_plain_level_has_a_best_of_its_own(new_visitor):
    visitor = new_visitor(reduced_motion="reduce")
    best = visitor.page.locator(".score dd").last
    visitor.open("/play/match3", level="pond", moves=2)
    play_until(visitor, visitor.button("Play again"))
    reached = score(visitor).text_content()
    visitor.button("Play again").click()
    visitor.sees_on_board("2 moves left")
    expect(best).to_have_text(reached)
    visitor.button("Free play").click()
    visitor.button("Kite").click()
    visitor.sees_on_board("100 moves left")
    expect(best).to_have_text("0")


def test_a_level_file_opens_and_its_link_can_be_shared(visitor, new_visitor):
    name = "<b>50% + a/b, #1</b>"
    visitor.tolerate("400")
    visitor.open("/play/match3")
    visitor.button("Free play").click()
    visitor.imports_maze("colors: 2\n....\n....")
    visitor.sees("cascades would not end")
    visitor.imports_maze(f"name: {name}\ncolors: 4\nmoves: 7\ngoal: red 20, blue 5\n#....\n.....\n.....")
    visitor.sees(name)

    friend = new_visitor()
    friend.open("/play/match3", level=visitor.setting("level"))
    friend.sees(name)
    friend.sees_on_board("20 red and 5 blue to go. 7 moves left. Board, top row first: fixed")
    friend.page.get_by_text("Controls and options").click()
    friend.page.get_by_label("Moves", exact=True).fill("3")
    friend.button("Start with these options").click()
    friend.sees_on_board("5 blue to go. 3 moves left")
