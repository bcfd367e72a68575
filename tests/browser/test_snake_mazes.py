from playwright.sync_api import expect

from .visitor import LAPTOP

BAR = "......\n.####.\n......\n......\n"


def test_a_maze_is_drawn_refused_mended_shared_and_played(new_visitor):
    visitor = new_visitor(LAPTOP, permissions=["clipboard-read", "clipboard-write"])
    page = visitor.page
    visitor.tolerate("400")
    visitor.open("/play/snake", levels="true")
    visitor.button("Mazes").click()
    visitor.button("Draw your own").click()
    page.get_by_role("dialog").get_by_label("Width").select_option("6")
    page.get_by_role("dialog").get_by_label("Height").select_option("4")
    visitor.sees_in_editor("^6 by 4")

    easel = page.get_by_role("application")
    box = easel.bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + box["height"] * 3 / 8)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 5, box["y"] + box["height"] * 3 / 8)
    page.mouse.up()
    visitor.sees("is walled off from the snake")
    expect(visitor.button("Use this maze")).to_be_disabled()

    for key in ["Enter", *["ArrowLeft"] * 5, "Space"]:
        page.keyboard.press(key)
    expect(easel).to_contain_text("Row 2, column 1: Floor")
    with page.expect_download() as download:
        visitor.button("Export").click()
    assert download.value.path().read_text() == BAR

    visitor.button("Share").click()
    expect(page.locator(".toast")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    visitor.button("Use this maze").click()
    visitor.sees_on_board("^6 by 4, with 4 walls")
    visitor.sees("Ready?")
    friend = new_visitor()
    friend.page.goto(link)
    friend.sees_on_board("^6 by 4, with 4 walls")


def test_an_agent_is_given_a_built_in_maze_and_then_one_from_a_file(visitor):
    page = visitor.page
    visitor.tolerate("400")
    visitor.open("/watch/snake", agent="manhattan", width=10, height=10, pace=0.25)
    visitor.button("Mazes").click()
    visitor.button("Wall").click()
    visitor.sees_on_board("^20 by 20, with 24 walls")

    visitor.button("Mazes").click()
    visitor.button("Draw your own").click()
    visitor.sees_in_editor("with 24 walls")
    visitor.imports_maze("....\n..x.\n")
    visitor.sees("line 2, column 3")
    visitor.imports_maze(BAR)
    visitor.sees_in_editor("^6 by 4, with 4 walls")
    visitor.button("Undo").click()
    visitor.sees_in_editor("with 24 walls")
    page.get_by_label("Start from").select_option("An empty board")
    visitor.sees_in_editor("^20 by 20, with 0 walls")
