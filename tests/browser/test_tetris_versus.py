import itertools
import re

from playwright.sync_api import expect

from .stacker import pieces_placed, place_well, play_until_the_result, start_battle


def test_a_battle_is_won_by_playing_well_and_the_agents_moves_can_be_stepped_through(visitor):
    page = visitor.page
    start_battle(visitor, pace=10)
    opponent = page.locator(".minor h2").text_content()
    expect(play_until_the_result(visitor, place_well)).to_have_text("You win")
    visitor.sees("Last one standing")
    expect(pieces_placed(visitor)).not_to_have_text("0")

    visitor.link("Step through").click()
    visitor.sees_move(0)
    boards = {visitor.board_text()}
    for move in range(1, 12):
        page.keyboard.press("ArrowRight")
        visitor.sees_move(move)
        analysis = visitor.sees_analysis()
        expect(analysis.get_by_role("heading", level=2)).to_contain_text(f"{opponent} chooses")
        expect(analysis.locator(".chosen")).to_contain_text("played")
        boards.add(visitor.board_text())
    assert len(boards) > 1
    visitor.button("Inspect You").click()
    visitor.button("To the start").click()
    visitor.sees("You played")


def test_a_battle_is_lost_under_garbage_which_the_replay_shows(visitor):
    page = visitor.page
    visitor.open("/versus/tetris", format="duel")
    expect(page.locator(".rung").get_by_text(re.compile(r"pieces?/s"))).to_have_count(5)
    start_battle(visitor, rung=3, pace=10)
    opponent = page.locator(".minor h2").text_content()
    visitor.sees_on_board(r"\d garbage waiting")
    verdict = play_until_the_result(visitor, lambda _: page.keyboard.press("Space", delay=20))
    expect(verdict).to_have_text(f"{opponent} wins")
    visitor.sees_on_board(r"[:;]( \d+){9}\.$")  # the bottom row is garbage
    match = visitor.setting("match")

    visitor.button("Rematch").click()
    visitor.sees_on_board("The board is empty")
    visitor.resign()

    visitor.open(f"/match/{match}", move=0, board=0)
    visitor.sees_move(0)
    for move in itertools.takewhile(lambda _: "garbage" not in visitor.board_text(), itertools.count(1)):
        page.keyboard.press("ArrowRight")
        visitor.sees_move(move)
    expect(visitor.sees_analysis()).to_contain_text("You played")
