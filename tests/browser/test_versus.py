import re

from playwright.sync_api import expect

from .short_contest import store_short_contest
from .visitor import SET_HIDDEN

KEEP_ANNOUNCEMENTS = """() => {
    const announcer = document.getElementById("announcer");
    window.heard = [];
    new MutationObserver(() => heard.push(announcer.textContent)).observe(announcer, { childList: true });
}"""


def moves_on(card):
    return card.locator("dd").last


def test_a_race_runs_to_its_result_and_the_agents_moves_can_be_stepped_through(visitor):
    page = visitor.page
    visitor.open("/versus/2048")
    for rule in ("Ends", "Winner", "Tie-break", "Clock"):
        visitor.sees(rule)
    expect(page.get_by_role("radio")).to_have_count(5)
    visitor.start_contest("race")
    visitor.sees("Get ready")
    opponent = page.locator(".minor h2").text_content()

    visitor.slide_until(visitor.button("Rematch"))
    expect(page.locator(".veil h2")).to_have_text(re.compile(f"You win|{opponent} wins|A draw"))
    visitor.link("Step through").click()

    boards = []
    for move in range(3):
        visitor.sees_move(move)
        expect(moves_on(page.locator(".major"))).to_have_text(str(move))
        analysis = visitor.sees_analysis()
        expect(analysis.get_by_role("heading", level=2)).to_contain_text(f"{opponent} chooses")
        expect(analysis.locator(".chosen")).to_contain_text("played")
        boards.append(visitor.board_text())
        page.keyboard.press("ArrowRight")
    assert len(set(boards)) == 3

    visitor.button("Inspect You").click()
    visitor.button("To the start").click()
    visitor.sees("You played")


def test_a_spectator_follows_a_race_that_pauses_while_its_player_is_away(visitor, new_visitor):
    visitor.start_contest("race")
    spectator = new_visitor()
    spectator.page.goto(visitor.page.url)
    spectator.page.wait_for_url(re.compile("/match/"))
    visitor.slide_until(moves_on(visitor.page.locator(".major")).filter(has_not_text=re.compile("^[01]$")))

    visitor.page.evaluate(SET_HIDDEN, True)
    visitor.sees("Paused")
    spectator.sees("Paused")
    expect(spectator.page.locator(".pitch canvas").first).to_have_attribute(
        "aria-label", visitor.board_text()
    )
    visitor.page.evaluate(SET_HIDDEN, False)
    spectator.sees("Live")

    visitor.resign()
    spectator.sees(re.compile(" wins$"))
    first = visitor.setting("match")
    visitor.button("Rematch").click()
    visitor.sees("Get ready")
    assert visitor.setting("match") != first


def test_a_player_who_wanders_from_a_rated_match_is_led_back_and_gets_no_opinion(visitor):
    asked = []
    visitor.page.on("request", lambda request: "/api/decisions" in request.url and asked.append(request))
    visitor.start_contest("race")
    match = visitor.setting("match")
    visitor.open("/play/2048")
    expect(visitor.board).to_be_visible()
    visitor.link("Go back to your match").click()
    expect(visitor.button("Resign")).to_be_visible()
    visitor.open(f"/match/{match}")
    visitor.sees("you can analyse it once it ends")
    visitor.link("Back to your game").click()
    expect(visitor.button("Resign")).to_be_visible()
    assert asked == []


def test_a_duel_swaps_roles_and_tiles_are_placed_by_pointer_and_by_keys(visitor, server):
    page, game = visitor.page, "2048:start=crowded,tiles=placed"
    visitor.open("/versus/2048", match=store_short_contest(visitor, server, "duel", game, rung=1, move_cap=5))
    visitor.sees("Leg 1: your side slides")
    visitor.slide_until(page.get_by_text("Leg 2: your side places tiles"))

    free = page.locator(".cells [aria-disabled=false]")
    announced = page.locator("#announcer")
    page.evaluate(KEEP_ANNOUNCEMENTS)
    visitor.button("4").click()
    cell = free.first.get_attribute("aria-label").split(",")[0]
    free.first.click()
    expect(moves_on(page.locator(".major"))).not_to_have_text("0")

    page.keyboard.press("Digit2")
    expect(visitor.button("2")).to_have_attribute("aria-pressed", "true")
    expect(free.first).to_be_visible()
    for step in range(16):
        page.keyboard.press("ArrowDown" if step % 4 == 3 else "ArrowRight")
        if page.locator(".cells :focus").get_attribute("aria-disabled") == "false":
            break
    second = page.locator(".cells :focus").get_attribute("aria-label").split(",")[0]
    before = announced.text_content()
    page.keyboard.press("Enter")
    expect(announced).not_to_have_text(before)
    heard = " ".join(page.evaluate("heard"))
    assert f"New 4 at {cell}" in heard
    assert f"New 2 at {second}" in heard

    visitor.resign()
    visitor.link("Step through").click()
    visitor.sees_analysis()
    page.keyboard.press("ArrowRight")
    visitor.sees(re.compile(r"chooses [24] at [a-d][1-4]"))


def test_a_win_leads_to_the_next_opponent(visitor):
    def award_the_match(browser_side):
        server_side = browser_side.connect_to_server()
        server_side.on_message(lambda text: browser_side.send(re.sub(r'"winner": ?1', '"winner":0', text)))

    visitor.page.route_web_socket(re.compile("/socket.io/"), award_the_match)
    visitor.start_contest("race")
    visitor.resign()
    visitor.sees("You win")
    visitor.page.get_by_role("button", name=re.compile("^Next: ")).click()
    visitor.sees_setting("rung", "2")
    visitor.sees("Get ready")
