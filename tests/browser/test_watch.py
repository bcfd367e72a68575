import re

from playwright.sync_api import expect

from .visitor import MIDGAME, position


def test_two_agents_start_alike_and_run_to_a_result_with_no_limit(visitor):
    page = visitor.page
    visitor.watch_held(agent="greedy", rival="random", seed=3)
    expect(page.locator(".minor canvas")).to_have_attribute("aria-label", visitor.board_text())
    page.get_by_label("Speed").press("End")
    visitor.button("Play on").click()
    visitor.sees(re.compile(r"wins\.|A draw\."))
    visitor.sees_setting("pace", "max")

    page.get_by_label("Move", exact=True).fill("40")
    expect(page.locator(".major dd").last).to_have_text("40")
    visitor.sees_setting("move", "40")


def test_a_spectator_moves_only_their_own_view(visitor, new_visitor):
    visitor.watch_held(2, agent="greedy")
    spectator = new_visitor()
    spectator.open(f"/match/{visitor.setting('match')}", move=1)
    spectator.sees_move(1)

    visitor.button("Play on").click()
    visitor.page.get_by_label("Speed").fill("4")
    expect(spectator.page.locator(".move-count")).to_have_text(re.compile(r"^1 / \d\d+$"))
    visitor.button("Pause").click()
    spectator.sees("Paused")
    spectator.button("Return to live").click()
    expect(spectator.board).to_have_attribute("aria-label", visitor.board_text())


def test_the_thinking_at_the_live_edge_is_the_move_then_played(visitor):
    visitor.watch_held(1, agent="random")
    headline = visitor.sees_analysis().get_by_role("heading", level=2)
    foretold = headline.text_content()
    visitor.button("Forward one move").click()
    visitor.sees_move(2)
    visitor.button("Back one move").click()
    expect(visitor.sees_analysis().locator(".chosen")).to_contain_text("played")
    expect(headline).to_have_text(foretold)


def test_a_decision_shows_its_terms_line_and_tree(visitor):
    visitor.watch_held(agent="expectimax", position=position(MIDGAME))
    analysis = visitor.sees_analysis()
    expect(analysis.locator(".candidate-gap")).to_have_text(["best", re.compile(r"^−\d")])
    visitor.sees("What it expects next")

    analysis.locator(".terms button").first.hover()
    expect(visitor.page.locator(".board-tag")).to_contain_text("After ")
    visitor.page.mouse.move(0, 0)
    visitor.sees_board(MIDGAME)

    analysis.get_by_text("Search tree").click()
    analysis.locator(".tree [aria-expanded]").first.click()
    expect(analysis.locator(".tree .tree li").first).to_contain_text("by chance")


def test_a_second_opinion_stands_beside_the_first(visitor):
    visitor.watch_held(agent="ntuple", position=position(MIDGAME))
    visitor.page.get_by_label("Second opinion").select_option("uct")
    opinions = visitor.page.locator(".opinion")
    expect(opinions.last).to_contain_text("visits")
    expect(opinions.first).not_to_contain_text("visits")
    visitor.sees_setting("opinion", "uct")


def test_an_edited_position_is_checked_analysed_and_taken_over(visitor):
    visitor.tolerate("400")
    visitor.watch_held(agent="greedy", position=position(MIDGAME))
    visitor.button("Edit").click()
    text = visitor.page.get_by_role("textbox", name="Edit the position")
    text.fill(position(MIDGAME).replace("16", "17"))
    expect(visitor.page.get_by_role("alert")).to_contain_text("is not a tile")
    visitor.sees_board(MIDGAME)

    visitor.page.get_by_label("Tile to put down").select_option(label="131072")
    visitor.button("d4, empty").click()
    visitor.sees_board("2 . . 131072")
    expect(text).to_have_value(re.compile("131072"))
    visitor.sees_analysis()
    visitor.button("Take over").click()
    visitor.sees("does not count")
    visitor.sees_board("2 . . 131072 / 4 2 . .")


def test_an_agent_plays_on_from_any_move(visitor):
    visitor.watch_held(2, agent="greedy")
    board, first = visitor.board_text(), visitor.setting("match")
    visitor.button("Let an agent play").click()
    visitor.page.wait_for_url(re.compile("position="))
    visitor.button("Pause").click()
    visitor.button("To the start").click(force=True)
    expect(visitor.board).to_have_attribute("aria-label", board)
    assert visitor.setting("match") != first


def test_a_copied_link_and_an_exported_file_show_the_same_move(new_visitor, tmp_path):
    visitor = new_visitor(permissions=["clipboard-read", "clipboard-write"])
    visitor.open("/watch/2048", agent="greedy", pace="max")
    visitor.sees("Game over")
    visitor.page.get_by_label("Move", exact=True).fill("20")
    expect(visitor.page.locator(".major dd").last).to_have_text("20")
    board = visitor.board_text()
    visitor.button("Share").click()
    visitor.button("Copy link to move 20").click()
    with visitor.page.expect_download() as download:
        visitor.button("Export the match").click()
    download.value.save_as(tmp_path / "match.json")

    friend = new_visitor()
    friend.page.goto(visitor.page.evaluate("navigator.clipboard.readText()"))
    friend.sees_move(20)
    assert friend.board_text() == board

    friend.open("/")
    friend.page.locator("input[type=file]").set_input_files(tmp_path / "match.json")
    friend.sees("imported")
    friend.page.get_by_label("Move", exact=True).fill("20")
    expect(friend.board).to_have_attribute("aria-label", board)
    friend.sees("Re-analysis")


def test_a_file_that_is_no_match_is_refused_by_name(visitor):
    visitor.tolerate("400")
    visitor.open("/")
    file = {"name": "notes.json", "mimeType": "application/json", "buffer": b"[1, 2"}
    visitor.page.locator("input[type=file]").set_input_files(file)
    expect(visitor.page.get_by_role("alert")).to_contain_text("notes.json could not be opened")
