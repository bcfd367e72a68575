import json
import re

from playwright.sync_api import expect

from .line import Line
from .visitor import LAST_MOVE, PHONE, position

PAIRS = position("2 2 . . / 4 4 . . / . . . . / . . . .")


def scores(visitor):
    return visitor.page.locator(".score dd:not(.gain)")


def test_one_click_from_home_starts_a_game_that_says_how_to_play(visitor):
    visitor.open("/")
    visitor.page.get_by_role("navigation", name="2048").get_by_role("link", name=re.compile("^Play")).click()
    expect(visitor.board).to_be_visible()
    visitor.sees("Slide with")


def test_arrows_and_wasd_slide_and_merge(visitor):
    visitor.open("/play/2048", position=PAIRS)
    visitor.slide("ArrowRight")
    visitor.sees_board("? ? ? 4 / ? ? ? 8")
    expect(scores(visitor).first).to_have_text("12")
    visitor.slide("KeyS")
    expect(visitor.page.locator("#announcer")).to_contain_text("Down.")


def test_a_swipe_slides(new_visitor):
    visitor = new_visitor(PHONE)
    visitor.open("/play/2048", position=PAIRS)
    visitor.sees("Swipe to slide")
    touch = visitor.page.context.new_cdp_session(visitor.page)
    for kind, points in [("touchStart", [250]), ("touchMove", [220]), ("touchMove", [150]), ("touchEnd", [])]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 300} for x in points]}
        )
    visitor.sees_board("4 ? ? ? / 8 ? ? ?")


def test_a_move_shows_before_the_server_hears_of_it_and_later_keys_wait_their_turn(visitor):
    line = Line(visitor.page)
    visitor.open("/play/2048", position=PAIRS)
    expect(visitor.board).to_be_visible()
    line.hold()
    visitor.page.keyboard.press("ArrowRight")
    visitor.page.keyboard.press("ArrowDown")
    visitor.sees_board(". . . 4 / . . . 8 / . . . . / . . . .")
    line.release()
    expect(visitor.page.locator("#announcer")).to_contain_text("Down.")


def test_a_refused_move_is_taken_back_and_play_goes_on(visitor):
    line = Line(visitor.page)
    visitor.open("/play/2048", position=PAIRS)
    expect(visitor.board).to_be_visible()
    line.hold()
    line.spoil = True
    visitor.page.keyboard.press("ArrowRight")
    visitor.sees_board(". . . 4")
    line.release()
    visitor.sees_board("2 2 . . / 4 4 . .")
    visitor.page.keyboard.press("ArrowLeft")
    expect(scores(visitor).first).to_have_text("12")


def test_a_dropped_connection_resumes_the_match(visitor):
    line = Line(visitor.page)
    visitor.open("/play/2048", position=PAIRS)
    visitor.slide("ArrowRight")
    before = visitor.board_text()
    line.cut()
    visitor.sees("Reconnecting")
    expect(visitor.page.get_by_text("Reconnecting")).to_be_hidden()
    assert (line.connections, visitor.board_text()) == (2, before)
    visitor.slide("ArrowDown")


def test_a_reload_or_a_later_visit_resumes_the_match_and_its_best_score(visitor):
    visitor.open("/play/2048")
    visitor.slide_until(scores(visitor).last.filter(has_text=re.compile(r"\d\d")))
    match = visitor.setting("match")
    visitor.page.reload()
    before = visitor.board_text()
    visitor.open("/play/2048")
    assert (visitor.setting("match"), visitor.board_text()) == (match, before)
    expect(scores(visitor).last).to_have_text(scores(visitor).first.text_content())


def test_a_hint_makes_the_game_practice(visitor):
    visitor.open("/play/2048")
    visitor.sees("turns this game into practice")
    visitor.button("Hint").click()
    visitor.sees("The champion would play")
    expect(visitor.page.get_by_text("Practice", exact=True)).to_be_visible()


def test_the_last_move_ends_the_game_and_undo_takes_it_back(visitor):
    visitor.open("/play/2048", position=position(LAST_MOVE))
    visitor.slide("ArrowRight")
    visitor.sees("Game over")
    expect(visitor.link("Step through")).to_be_visible()
    visitor.button("Undo").click()
    visitor.sees_board(LAST_MOVE)
    expect(visitor.page.get_by_text("Game over")).to_be_hidden()


def test_options_start_a_game_that_can_be_linked(visitor, new_visitor):
    visitor.open("/play/2048")
    visitor.page.get_by_text("Options", exact=True).click()
    visitor.page.get_by_label("Start", exact=True).select_option("crowded")
    visitor.page.get_by_label("Seed").fill("7")
    visitor.button("Start with these options").click()
    visitor.sees("does not count")
    assert (visitor.setting("start"), visitor.setting("seed")) == ("crowded", "7")
    friend = new_visitor()
    friend.open("/play/2048", start="crowded", seed=7)
    assert friend.board_text() == visitor.board_text()


def test_a_bad_position_is_explained_as_text(visitor):
    visitor.tolerate("400")
    visitor.open("/play/2048", position="<b>2 . . .")
    expect(visitor.page.get_by_role("alert")).to_contain_text("<b>2")
    visitor.link("Start afresh").click()
    expect(visitor.board).to_be_visible()


def test_a_full_server_says_what_to_do(visitor):
    visitor.tolerate("503")
    refusal = json.dumps({"error": "every seat is taken"})
    visitor.page.route("**/api/matches", lambda route: route.fulfill(status=503, body=refusal), times=1)
    visitor.open("/play/2048")
    visitor.sees("The arcade is full")
    visitor.button("Try again").click()
    expect(visitor.board).to_be_visible()


def test_a_game_survives_a_restart_of_the_server(visitor, own_server):
    visitor.tolerate("WebSocket")
    server = own_server()
    visitor.open(f"{server.url}/play/2048", position=PAIRS)
    visitor.slide("ArrowRight")
    before = visitor.board_text()
    server.stop()
    visitor.sees("The server is restarting")
    server.start()
    expect(visitor.page.get_by_text("Reconnecting")).to_be_hidden()
    assert visitor.board_text() == before
    visitor.slide("ArrowDown")
