from playwright.sync_api import expect

from .line import add_latency
from .visitor import PHONE

ROUND_TRIP_MS = 150
# The only way up is four cells along.
SIDE_TURN = "%%%%%%%%%/%%%%%.%%%/%%%%%_%%%/%P______%/%%%%%%%.%/%%%%%%%%%"
RED_PIXELS = """(board) => {
    const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
    const isRed = (red, green, blue) => red - green > 45 && Math.abs(green - blue) < 25;
    return data.filter((red, at) => at % 4 === 0 && isRed(red, data[at + 1], data[at + 2])).length;
}"""


def open_solo(visitor, **settings):
    visitor.open("/play/pacman", **settings)
    visitor.sees("Ready?")


def hears(visitor, words):
    expect(visitor.page.locator("#announcer")).to_contain_text(words)


def test_an_early_turn_waits_for_its_opening_on_a_slow_line(visitor):
    add_latency(visitor.page, ROUND_TRIP_MS)
    open_solo(visitor, maze=SIDE_TURN, speed=16)
    visitor.presses_on_seeing("row 4, column 3", "ArrowUp")
    visitor.page.keyboard.press("ArrowRight")
    visitor.sees_on_board("with 1 dot .* row 2, column 6, heading up")

    visitor.presses_on_seeing("row 3, column 6", "KeyD")
    visitor.presses_on_seeing("row 4, column 7", "KeyA")
    visitor.page.keyboard.press("KeyS")
    visitor.sees_on_board("with 1 dot .* row 4, column 2, heading left")
    expect(visitor.page.locator(".toast")).to_have_count(0)


def test_a_swipe_leads_through_a_tunnel_to_a_ghost_and_the_next_level(new_visitor):
    visitor = new_visitor(PHONE)
    open_solo(visitor, maze="%%%%%%%%%%%/_o_G___.%P_/%%%%%%%%%%%", speed=4)
    visitor.page.evaluate(
        """() => {
        window.heard = [];
        const announcer = document.querySelector("#announcer");
        new MutationObserver(() => heard.push(announcer.textContent)).observe(announcer, { childList: true });
    }"""
    )
    touch, board = visitor.page.context.new_cdp_session(visitor.page), visitor.board.bounding_box()
    for kind, across in [("touchStart", 100), ("touchMove", 150)]:
        point = {"x": board["x"] + across, "y": board["y"] + 60}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    visitor.sees_on_board("Level 2, 3 lives")
    hears(visitor, "Maze cleared!")
    assert "Wick is eaten, for 200" in " ".join(visitor.page.evaluate("heard"))


def test_a_ghost_out_of_sight_is_hidden_from_the_player_and_faint_in_the_replay(visitor):
    maze = "%%%%%%%%%%%%%%/%P_________G.%/%%%%%%%%%%%%%%"
    position = "ghost-1: row 2, column 12\nseen-1: row 2, column 12, ago 3\n" + maze.replace(
        "/", "\n"
    ).replace("_", " ")
    open_solo(visitor, maze=maze, position=position, sight=2, rules="classroom")
    visitor.sees_on_board("Wick is out of sight")
    hears(visitor, "Wick is out of sight")
    assert visitor.board.evaluate(RED_PIXELS) < 20

    visitor.page.keyboard.press("ArrowLeft")
    visitor.sees("Caught by a ghost")
    visitor.open(f"/match/{visitor.setting('match')}", move=0)
    visitor.sees_on_board("Wick is unseen at row 2, column 12")
    expect(visitor.page.get_by_role("region", name="Analysis")).to_have_attribute("aria-busy", "false")
    assert visitor.board.evaluate(RED_PIXELS) > 200


def test_a_player_sees_hidden_ghosts_on_their_matchs_own_page_only_by_making_it_practice(visitor):
    open_solo(visitor, maze=f"{'%' * 48}/%P{'_' * 43}G.%/{'%' * 48}", sight=2, rules="classroom", speed=2)
    visitor.page.keyboard.press("ArrowLeft")
    visitor.sees_on_board("Wick is out of sight")
    visitor.open(f"/match/{visitor.setting('match')}")
    visitor.sees_on_board("Wick is out of sight")
    visitor.button("Analyse anyway").click()
    visitor.sees_on_board("Wick is unseen at")


def test_the_options_show_the_ghosts_that_the_rules_bring(visitor):
    page = visitor.page
    open_solo(visitor, rules="classroom", maze="nook")
    page.get_by_text("Options", exact=True).click()
    expect(page.get_by_label("Ghosts")).to_have_value("random")
    page.get_by_label("Ghosts").select_option("arcade")
    visitor.button("Start with these options").click()
    visitor.sees_setting("ghosts", "arcade")


def test_points_lost_by_being_caught_are_no_best_score(visitor):
    open_solo(visitor, rules="classroom", maze="%%%%%%%%%/%.G___.P%/%%%%%%%%%")
    visitor.page.keyboard.press("ArrowLeft")
    expect(visitor.page.get_by_role("heading", name="Game over")).to_be_visible()
    visitor.button("Play again").click()
    visitor.sees("Ready?")
    expect(visitor.page.locator(".score", has_text="Best").locator("dd")).to_have_text("0")
