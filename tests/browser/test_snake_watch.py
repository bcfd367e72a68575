import re

from playwright.sync_api import expect

from .visitor import position

# Up leads into a pocket of two cells, and right into the wall.
POCKET = position("#..#.. / ##.#.. / >>R#.. / ...... / .....* / ......")
# The network would go one way, and the search finds another far better.
OVERRULED = position("..v<.. / ..v^.. / ..>v.. / ...v.. / *..v>R / ...>^.")
SMALL = {"game": "snake", "width": 6, "height": 6}
PIXEL = """(board, shares) =>
    [...board.getContext("2d").getImageData(...shares.map((share) => share * board.width), 1, 1).data]"""


def picture(visitor):
    return visitor.board.evaluate(
        "(board) => new Promise((done) => requestAnimationFrame(() => done(board.toDataURL())))"
    )


def test_the_inspector_shows_each_moves_room_and_what_the_agent_saw(new_visitor):
    visitor = new_visitor(reduced_motion="reduce")
    visitor.watch_held(agent="qlearning", position=POCKET, **SMALL)
    analysis = visitor.sees_analysis()
    moves = analysis.locator(".candidates button")
    expect(moves.filter(has_text="Right")).to_contain_text("deadly")
    expect(moves.filter(has_text="Up")).to_contain_text("room: 2 cells")

    pictures = {picture(visitor)}
    moves.filter(has_text="Up").hover()
    pictures.add(picture(visitor))
    overlay = analysis.locator(".legend button").first
    overlay.click()
    expect(overlay).to_have_attribute("aria-pressed", "false")
    pictures.add(picture(visitor))
    assert len(pictures) == 3


def test_the_networks_input_is_shown_on_its_own_board(visitor):
    visitor.open("/watch/snake", agent="manhattan", pace=0.25)
    visitor.button("DQN").click()
    visitor.sees_on_board("^8 by 8")
    visitor.sees("What the network sees")
    expect(visitor.page.locator(".planes").get_by_role("img")).to_have_count(3)


def test_the_pixel_networks_frames_and_saliency_are_shown(visitor):
    visitor.open("/watch/snake", agent="manhattan", pace=0.25)
    visitor.button("Pixels").click()
    frames = visitor.page.get_by_role("img", name="The frame")
    expect(frames).to_have_count(4)
    expect(frames.last).to_have_js_property("naturalWidth", 84)
    expect(visitor.page.get_by_role("img", name="saliency: strongest at the")).to_be_visible()


def test_a_position_is_redrawn_and_taken_over(visitor):
    page = visitor.page
    visitor.watch_held(agent="manhattan", position=POCKET, **SMALL)
    visitor.button("Edit").click()
    page.get_by_role("application").focus()
    for key in [*["ArrowDown"] * 5, *["Shift+ArrowRight"] * 3, "Shift+ArrowUp"]:
        page.keyboard.press(key)
    visitor.sees_on_board("5 long at row 5, column 4, heading up")
    visitor.button("Fruit").click()
    page.get_by_role("application").click(position={"x": 5, "y": 5})
    visitor.sees_on_board("Fruit at row 1, column 1")
    visitor.button("Take over").click()
    visitor.sees("Ready?")
    visitor.sees_on_board("5 long at row 5, column 4, heading up. Fruit at row 1, column 1")


def test_the_room_number_keeps_off_the_fruit(new_visitor):
    visitor = new_visitor(reduced_motion="reduce")
    rows = ["." * 20] * 10 + [">>R.*" + "." * 15] + ["." * 20] * 9
    visitor.watch_held(game="snake", agent="manhattan", position="\n".join(rows))
    visitor.sees_analysis()
    picture(visitor)
    within_the_rim = [0.018 + 0.964 * cells / 20 for cells in (4.4, 10.6)]
    red, green, _, _ = visitor.board.evaluate(PIXEL, within_the_rim)
    assert red > 2 * green


def test_an_agent_that_circles_is_said_to_be_cut_off(visitor):
    visitor.open("/watch/snake", width=8, height=8, agent="manhattan:distance=1", seed=0, pace="max")
    visitor.sees("Cut off: it circled without eating")


def test_guided_search_shows_each_prior_beside_its_visits(visitor):
    visitor.watch_held(agent="guided", position=OVERRULED, **SMALL)
    moves = visitor.sees_analysis().locator(".candidates button")
    expect(moves).to_contain_text([re.compile(r"prior [\d.]+%\d+ visits?")] * 3)
    expect(moves.first).not_to_contain_text("overruled")
    expect(moves.filter(has_text="overruled")).to_have_count(1)
    visitor.sees("and the search overruled it")
