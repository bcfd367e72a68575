import re

import pytest
from playwright.sync_api import expect

from .line import Line, add_latency
from .visitor import PHONE, SET_HIDDEN, position

ROUND_TRIP_MS = 100
CORRIDOR = {"width": 7, "height": 4, "position": position("......* / ....... / >>R.... / .......")}
NEXT_FRAME = "() => new Promise((done) => requestAnimationFrame(done))"
ENDLESS = {"wrap": "true", "speed": 5}


def open_solo(visitor, **settings):
    visitor.open("/play/snake", **settings)
    visitor.sees("Ready?")


def stands_still(visitor):
    visitor.sees("Paused")
    visitor.page.wait_for_timeout(300)
    before = visitor.board_text()
    visitor.page.wait_for_timeout(500)
    assert visitor.board_text() == before
    return before


@pytest.mark.parametrize(
    ("cue", "keys", "end"),
    [
        ("row 3, column 7", ["ArrowDown"], "row 4, column 7, heading down"),
        ("row 3, column 5", ["KeyW", "KeyA"], "row 2, column 1, heading left"),
        ("row 3, column 5", ["ArrowLeft", "ArrowUp", "ArrowDown"], "row 1, column 5, heading up"),
    ],
    ids=["at the last moment", "two in one tick", "never backwards"],
)
def test_turns_fall_where_they_were_pressed_on_a_slow_line(visitor, cue, keys, end):
    add_latency(visitor.page, ROUND_TRIP_MS)
    open_solo(visitor, speed=16, **CORRIDOR)
    visitor.presses_on_seeing(f"long at {cue}", *keys)
    visitor.page.keyboard.press("ArrowRight")
    visitor.sees("Hit a wall")
    visitor.sees_on_board(f"{end}, and hit a wall")


def test_a_swipe_starts_the_game_and_turns_again_without_lifting(new_visitor):
    visitor = new_visitor(PHONE)
    open_solo(visitor, speed=2, **CORRIDOR)
    touch = visitor.page.context.new_cdp_session(visitor.page)
    board = visitor.board.bounding_box()
    x, y = board["x"] + 120, board["y"] + board["height"] - 20
    for kind, across, up in [("touchStart", 0, 0), ("touchMove", 0, 40), ("touchMove", 40, 40)]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + across, "y": y - up}]}
        )
        visitor.page.evaluate(NEXT_FRAME)  # the browser merges the moves of one frame into a diagonal
    visitor.sees_on_board("row [12], column 7, heading right, and hit a wall")


def test_a_hidden_tab_and_a_dropped_connection_both_pause_until_a_key(visitor):
    page, line = visitor.page, Line(visitor.page)
    open_solo(visitor, **ENDLESS)
    page.keyboard.press("ArrowUp")
    visitor.sees_on_board("heading up")
    page.evaluate(SET_HIDDEN, True)
    page.evaluate(SET_HIDDEN, False)
    stands_still(visitor)
    page.keyboard.press("ArrowLeft")
    visitor.sees_on_board("heading left")

    line.hold()
    while not line.held:  # a step is on its way, and will be lost
        page.wait_for_timeout(20)
    line.held = None
    line.cut()
    visitor.sees("Reconnecting")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    before = stands_still(visitor)
    assert page.locator(".toast").count() == 0
    visitor.button("Resume").click()
    expect(visitor.board).not_to_have_attribute("aria-label", before)


def test_a_silent_line_stops_the_snake_and_the_server_pauses(visitor):
    page, line = visitor.page, Line(visitor.page)
    open_solo(visitor, **ENDLESS)
    page.keyboard.press("ArrowUp")
    visitor.sees_on_board("heading up")
    line.hold()
    visitor.sees("Paused")
    line.release()
    stands_still(visitor)
    page.keyboard.press("ArrowLeft")
    visitor.sees_on_board("heading left")


def test_a_hint_pauses_and_a_meal_is_announced(visitor):
    open_solo(visitor, speed=2, **CORRIDOR | {"position": position("....... / ....... / >>R*... / .......")})
    visitor.page.keyboard.press("KeyH")
    visitor.sees("The champion would play")
    visitor.page.keyboard.press("ArrowRight")
    expect(visitor.page.locator("#announcer")).to_contain_text("The snake ate the fruit. Fruit at row")
    visitor.page.keyboard.press("KeyH")
    visitor.sees("The champion would play")
    visitor.sees("Paused")


def test_modes_keep_the_speed_and_options_that_clash_give_way(visitor):
    page = visitor.page
    open_solo(visitor)
    visitor.button("Fast").click()
    expect(visitor.button("Fast")).to_have_attribute("aria-pressed", "true")
    visitor.button("Levels").click()
    visitor.sees_on_board("Level 1, 0 of 10 fruit")
    visitor.sees_setting("speed", "12")

    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Maze", exact=True).select_option("spiral")
    expect(page.get_by_label("Levels")).not_to_be_checked()
    page.get_by_label("Length").fill("30")
    visitor.tolerate("400")
    visitor.button("Start with these options").click()
    visitor.sees("no straight run of floor")
    expect(visitor.button("Start")).to_be_visible()  # the old game is still there to play
    page.get_by_label("Length").fill("5")
    visitor.button("Start with these options").click()
    visitor.sees_on_board("walls. The snake is 5 long")


def test_a_full_board_is_a_win(visitor):
    open_solo(visitor, width=3, height=2, length=2, position=position("v<< / >R*"))
    visitor.page.keyboard.press("ArrowRight")
    visitor.sees("You win!")


def test_a_maze_has_a_best_of_its_own(visitor):
    open_solo(visitor, maze="5/#####", wrap="true")  # one lane, so it cannot miss
    visitor.page.keyboard.press("ArrowRight")
    visitor.sees("Filled the board")
    visitor.button("Play again").click()
    visitor.sees("Ready?")
    expect(visitor.page.locator(".play-scores")).to_have_text(re.compile(r"Score\s*0.*Best\s*2"))
