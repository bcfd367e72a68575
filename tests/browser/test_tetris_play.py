import re

from playwright.sync_api import expect

from .line import Line
from .stacker import FOUR_READY, place_well, play_until_the_result, sees_falling, start_solo
from .visitor import PHONE, SET_HIDDEN

EMPTY = "piece: O\nnext: TIJLS"


def hears(visitor, text):
    """Only the server's word on a move is announced."""
    expect(visitor.page.locator("#announcer")).to_contain_text(text)


def press(visitor, keys):
    for key in keys.split():
        visitor.page.keyboard.press(key)


def test_a_game_waits_for_a_key_and_a_tetris_is_confirmed_by_the_server(visitor):
    visitor.open("/play/tetris", position=FOUR_READY)
    visitor.sees("Hard drop")
    press(visitor, "Space")
    sees_falling(visitor)
    visitor.sees_on_board("^Piece I, column 4")

    press(visitor, "ArrowUp")
    visitor.page.keyboard.down("ArrowRight")
    visitor.sees_on_board("^Piece I, column 10")
    visitor.page.keyboard.up("ArrowRight")
    press(visitor, "Space")
    hears(visitor, "Cleared 4 lines. Tetris. Now O. Score 800.")
    visitor.sees_on_board(r"top row first: 1\.")


def test_hold_works_once_a_piece_and_undo_takes_it_back(visitor):
    start_solo(visitor, position=EMPTY)
    press(visitor, "KeyC KeyC")
    visitor.sees_on_board(r"^Piece T.*Hold O\.")
    press(visitor, "Space")
    hears(visitor, "Hold, column 4 row 1.")
    press(visitor, "KeyH")
    visitor.sees("The champion would play")
    press(visitor, "KeyU")
    visitor.sees_on_board(r"^Piece O.*Next T I J L S\. The board is empty")


def test_a_pause_a_hidden_tab_and_a_reload_each_wait_for_the_player(visitor):
    page = visitor.page
    start_solo(visitor, position=EMPTY)
    press(visitor, "Space")
    hears(visitor, "Now T")
    for interrupt in (
        lambda: press(visitor, "KeyP"),
        lambda: [page.evaluate(SET_HIDDEN, hidden) for hidden in (True, False)],
        page.reload,
    ):
        interrupt()
        visitor.sees("Paused")
        press(visitor, "Space")
        sees_falling(visitor)
        visitor.sees_on_board(r"^Piece T.*top row first: 5 6; 5 6\.")
    press(visitor, "Space")
    hears(visitor, "Column 4 row 3.")


def test_a_dropped_connection_pauses_and_the_game_goes_on(visitor):
    line = Line(visitor.page)
    start_solo(visitor, position=EMPTY)
    press(visitor, "Space")
    hears(visitor, "Now T")
    line.cut()
    visitor.sees("Reconnecting")
    expect(visitor.page.get_by_text("Reconnecting")).to_be_hidden()
    visitor.sees("Paused")
    press(visitor, "Space")
    sees_falling(visitor)
    press(visitor, "Space")
    hears(visitor, "Column 4 row 3.")


def test_turns_run_ahead_of_the_server_and_a_refusal_puts_the_board_back(visitor):
    held, links = [], []

    def delay_keys(socket):
        links.append(server := socket.connect_to_server())
        socket.on_message(lambda text: held.append(text) if '"keys"' in text else server.send(text))

    visitor.page.route_web_socket(re.compile("socket.io"), delay_keys)
    start_solo(visitor, position=EMPTY)
    press(visitor, "Space Space Space")
    visitor.sees_on_board("^Piece J")
    first, second, third = held
    for text in first, second.replace('"drop"', '"nonsense"'), third:
        links[0].send(text)
    expect(visitor.page.locator(".toast")).to_contain_text("nonsense")
    visitor.sees_on_board(r"^Piece T.*top row first: 5 6; 5 6\.")

    press(visitor, "ArrowLeft Space")
    visitor.sees_on_board("^Piece I")
    links[0].send(held[-1])
    hears(visitor, "Column 3 row 3.")


def test_rebound_keys_are_remembered_and_the_old_ones_do_nothing(visitor):
    page = visitor.page
    visitor.open("/play/tetris", position=EMPTY)
    page.get_by_text("Controls and options").click()
    for action, key in (("Left", "KeyA"), ("Hold", "KeyU"), ("Hard drop", "ArrowDown")):
        page.get_by_role("button", name=re.compile(f"^{action} ")).click()
        press(visitor, key)
    expect(page.locator(".toast")).to_have_text("U is the key for undo.")
    expect(visitor.button("Soft drop Space")).to_be_visible()
    page.get_by_label("Repeat every").fill("0")

    page.reload()
    visitor.button("Start").click()
    sees_falling(visitor)
    press(visitor, "ArrowLeft ArrowLeft ArrowRight")
    visitor.sees_on_board("^Piece O, column [6-9]")
    page.keyboard.down("KeyA")
    visitor.sees_on_board("^Piece O, column 1,")
    page.evaluate("dispatchEvent(new Event('blur'))")
    press(visitor, "ArrowDown")
    hears(visitor, "Column 1 row 1.")
    # Had the key not been released with the focus, this piece would be at the wall too.
    visitor.sees_on_board("^Piece T, column 4,")


def test_a_phone_plays_by_buttons_and_by_gestures(new_visitor):
    visitor = new_visitor(PHONE)
    start_solo(visitor, position=EMPTY)
    for name in ("Hold", "Turn right", "Hard drop"):
        visitor.button(name).tap()
    hears(visitor, "Hold, column 5 row 1 turned right.")

    screen = visitor.page.context.new_cdp_session(visitor.page)

    def stroke(*points):
        """The events bring their own times, 10 ms apart, so a slow machine cannot slow a flick."""
        kinds = ["touchStart", *["touchMove"] * (len(points) - 1), "touchEnd"]
        for index, kind in enumerate(kinds):
            touches = [{"x": x, "y": y} for x, y in points[index : index + 1]]
            event = {"type": kind, "touchPoints": touches, "timestamp": 1e9 + index / 100}
            screen.send("Input.dispatchTouchEvent", event)

    stroke((200, 300))
    stroke((200, 300), (175, 302), (148, 303))
    visitor.sees_on_board("^Piece I, column 4,")
    stroke((200, 250), (203, 320), (210, 400))
    hears(visitor, "Column 4 row 1 turned right.")


def test_a_sprints_time_is_kept_as_the_best_and_other_modes_and_games_are_a_click_away(visitor):
    page = visitor.page
    start_solo(visitor, mode="sprint")
    expect(play_until_the_result(visitor, place_well)).to_have_text("A new best!")
    time = page.get_by_role("timer").text_content()
    assert re.fullmatch(r"\d:\d\d\.\d\d", time)

    visitor.button("2 minutes").click()
    visitor.sees("2:00")
    visitor.open("/play/tetris", mode="sprint")
    visitor.sees(time)
    visitor.button("Tetris: choose another game").click()
    visitor.link("2048").click()
    visitor.sees("Equal tiles merge")


def test_the_simple_rules_aim_and_then_drop(visitor):
    visitor.open("/play/tetris", rules="simple", height=8, position="piece: I\n" + "####.#####\n" * 4)
    aim = visitor.page.locator(".board").get_by_role("status")
    expect(aim).to_have_text("column 4")
    press(visitor, "ArrowUp ArrowRight ArrowLeft")
    expect(aim).to_have_text("column 5 turned right")
    press(visitor, "Space")
    hears(visitor, "Cleared 4 lines.")
    visitor.sees_on_board("The board is empty")
