import re

from playwright.sync_api import expect

from .stacker import FOUR_READY, sees_falling

TETRIS = "column 10 row 1 turned right"


def headline(visitor):
    return visitor.sees_analysis().get_by_role("heading", level=2)


def make_it_shun_clears(visitor):
    for feature in ("eroded cells", "row transitions", "column transitions"):
        match = visitor.setting("match") if "/watch/" in visitor.page.url else None
        slider = visitor.page.get_by_role("slider", name=f"Weight of {feature}")
        slider.press("Home" if feature == "eroded cells" else "End")
        if match:
            expect(visitor.page).not_to_have_url(re.compile(match))
        expect(slider).to_be_focused()


def test_the_owners_sliders_change_how_the_agent_plays_on_from_the_same_position(visitor):
    visitor.watch_held(game="tetris", agent="dellacherie", position=FOUR_READY)
    expect(headline(visitor)).to_contain_text(TETRIS, ignore_case=True)
    board = visitor.board_text()

    make_it_shun_clears(visitor)
    assert "eroded_cells=-3" in visitor.setting("agent")
    expect(headline(visitor)).to_contain_text("chooses")
    expect(headline(visitor)).not_to_contain_text(TETRIS, ignore_case=True)
    assert visitor.board_text() == board
    visitor.button("Forward one move").click()
    visitor.sees_move(1)
    visitor.sees_on_board(r"1 2 3 4 5 6 7 8 9\.$")


def test_a_running_match_runs_on_after_a_flurry_of_changes(visitor):
    visitor.open("/watch/tetris", agent="dellacherie", pace=2)
    slider = visitor.page.get_by_role("slider", name="Weight of holes")
    for _ in range(5):
        slider.press("ArrowRight")
    visitor.sees("dellacherie:holes=-3.5 chooses")
    before = visitor.board_text()
    expect(visitor.board).not_to_have_attribute("aria-label", before)
    expect(visitor.button("Pause")).to_be_visible()
    expect(slider).to_be_focused()


def test_in_a_replay_sliders_only_ask_again_and_terms_light_their_cells(visitor):
    visitor.watch_held(1, game="tetris", agent="dellacherie", position=FOUR_READY)
    visitor.open(f"/match/{visitor.setting('match')}", move=0)
    visitor.sees_analysis().get_by_role("button", name=re.compile("^Row transitions")).hover()
    visitor.sees(f"After {TETRIS}: row transitions")
    visitor.sees_on_board(r"top row first: 1\.")

    make_it_shun_clears(visitor)
    expect(headline(visitor)).to_contain_text("With these weights")
    expect(headline(visitor)).not_to_contain_text(TETRIS, ignore_case=True)
    visitor.button("Reset the weights").click()
    expect(headline(visitor)).to_contain_text(f"chooses {TETRIS}", ignore_case=True)


def test_a_position_is_painted_and_taken_over(visitor):
    page = visitor.page
    visitor.watch_held(game="tetris", agent="bcts")
    visitor.button("Edit").click()
    for column, touch in ((1, page.mouse.down), *((x, None) for x in range(2, 10)), (10, page.mouse.up)):
        cell = visitor.button(f"Column {column}, row 1, empty").bounding_box()
        page.mouse.move(cell["x"] + 5, cell["y"] + 5)
        if touch:
            touch()
    expect(page.locator(".toast")).to_contain_text("full row")
    page.get_by_label("Piece to place").select_option("L")
    visitor.sees_on_board(r"^Piece L.*first: 1 2 3 4 5 6 7 8 9\.")
    visitor.sees_analysis()

    visitor.button("Take over").click()
    visitor.button("Start").click()
    sees_falling(visitor)
    visitor.sees_on_board(r"^Piece L, column 4.*first: 1 2 3 4 5 6 7 8 9\.")


def test_a_small_simple_board_is_one_click_away_and_a_long_game_keeps_its_last_stretch(visitor):
    visitor.open("/watch/tetris", agent="bcts", pace="max")
    visitor.button("Simple 10×10").click()
    visitor.sees_setting("height", "10")
    visitor.button("Simple 10×20").click()
    visitor.sees("showing the last stretch")
    visitor.button("Pause").click()
    visitor.button("To the start").click()
    visitor.sees_move(0)
    expect(visitor.page.locator(".major dd").last).not_to_have_text("0")
    visitor.sees_analysis()
