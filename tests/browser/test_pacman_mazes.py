import re

from playwright.sync_api import expect

ROOM = "%%%%%%%\n%..G..%\n%.....%\n%..P..%\n%%%%%%%\n"


def open_editor(visitor):
    visitor.tolerate("400")
    visitor.open("/play/pacman")
    visitor.button("Mazes").click()
    visitor.button("Draw your own").click()


def paint(visitor, brush, row, column):
    visitor.button(brush).click()
    visitor.picks_cell((column - 0.5) / 7, (row - 0.5) / 5)


def exported(visitor):
    with visitor.page.expect_download() as download:
        visitor.button("Export").click()
    assert download.value.suggested_filename == "maze.lay"
    return download.value.path().read_text()


def test_a_file_is_imported_painted_in_a_mirror_refused_mended_and_exported(visitor):
    open_editor(visitor)
    visitor.imports_maze(ROOM.replace("P", "."))
    visitor.sees("The maze needs a P")
    visitor.imports_maze(ROOM)
    visitor.sees_in_editor("^7 by 5, with 13 dots")

    visitor.button("Left and right").click()
    paint(visitor, "Wall", 2, 3)
    paint(visitor, "Wall", 3, 2)
    visitor.sees("could never be won")
    expect(visitor.button("Use this maze")).to_be_disabled()
    visitor.button("Undo").click()
    paint(visitor, "Capsule", 4, 2)
    paint(visitor, "Pac-Man", 4, 3)
    paint(visitor, "Door", 3, 4)
    assert exported(visitor) == "%%%%%%%\n%.%G%.%\n%..-..%\n%oP .o%\n%%%%%%%\n"

    visitor.button("Use this maze").click()
    visitor.sees_on_board("^7 by 5, with 7 dots and 2 capsules.*Wick comes out in")


def test_each_generated_maze_is_new_and_can_be_played(visitor):
    open_editor(visitor)
    drawn = set()
    for _ in range(2):
        visitor.page.get_by_label("Start from").select_option("nook")
        visitor.sees_in_editor("^7 by 7")
        visitor.page.get_by_label("Start from").select_option("A generated maze")
        visitor.sees_in_editor("^28 by 31")
        drawn.add(exported(visitor))
    assert len(drawn) == 2
    dots = exported(visitor).count(".")
    first = visitor.setting("match")
    visitor.button("Use this maze").click()
    expect(visitor.page).not_to_have_url(re.compile(first))
    visitor.sees_on_board(f"^28 by 31, with {dots} dots")

    # Taking over puts both the maze and a position in the address, which is more than a server accepts.
    visitor.open(f"/match/{visitor.setting('match')}")
    visitor.button("Analyse anyway").click()
    visitor.button("Take over").click()
    visitor.sees("Ready?")
    visitor.sees_on_board(f"^28 by 31, with {dots} dots")
