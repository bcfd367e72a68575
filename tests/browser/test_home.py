"""The home page: its live boards, its news, and what shows before the scripts."""

import re

from playwright.sync_api import expect

from qcade.engine.registry import ARCADE_GAMES

from .test_screens import assert_presentable
from .visitor import PHONE, SET_HIDDEN

COUNT_CLIPS = """() => {
    const fetchOnce = fetch;
    window.asked = [];
    window.fetch = (path, ...rest) => {
        if (path.includes("/clip")) asked.push(path.split("/")[3]);
        return fetchOnce(path, ...rest);
    };
}"""


def sees_moves(board):
    expect(board).to_have_attribute("data-step", re.compile(r"\d"))
    expect(board).not_to_have_attribute("data-step", board.get_attribute("data-step"))


def games_followed(page):
    """Runs the page's clock past the end of any clip, and says whose next clip it then asks for."""
    page.evaluate(
        "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
    )
    page.evaluate("asked.length = 0")
    page.clock.fast_forward(60_000)
    return set(page.evaluate("asked"))


def test_agents_play_until_the_tab_is_hidden_or_they_are_paused(visitor):
    page = visitor.page
    page.clock.install()
    page.add_init_script(f"({COUNT_CLIPS})()")
    visitor.open("/")
    boards = page.locator(".live-board")
    expect(boards).to_have_count(len(ARCADE_GAMES))
    for board in boards.all():
        sees_moves(board)
    expect(boards.first).to_contain_text(re.compile(r"(Summit|Ledger).*\d Score"))
    games_followed(page)
    page.wait_for_function("() => asked.length > 0")

    page.evaluate(SET_HIDDEN, True)
    assert games_followed(page) == set()
    page.evaluate(SET_HIDDEN, False)
    sees_moves(boards.first)

    visitor.button("Pause the agents").click()
    expect(boards.last).to_contain_text("Paused")
    assert games_followed(page) == set()
    page.reload()
    expect(visitor.button("Let the agents play")).to_be_visible()


def test_under_reduced_motion_boards_wait_to_be_started_and_only_those_in_view_play(new_visitor):
    visitor = new_visitor(PHONE, reduced_motion="reduce")
    page = visitor.page
    page.add_init_script(f"({COUNT_CLIPS})()")
    visitor.open("/")
    expect(page.locator(".live-board canvas")).to_have_count(len(ARCADE_GAMES))
    assert page.evaluate("asked") == []
    visitor.button("Let the agents play").click()
    boards = page.locator(".live-board")
    sees_moves(boards.first)
    assert "match3" not in page.evaluate("asked")
    boards.last.scroll_into_view_if_needed()
    expect(boards.last).to_have_attribute("data-step", re.compile(r"\d"))


def test_a_board_shows_its_poster_while_its_game_compiles_or_the_server_is_away(visitor):
    page = visitor.page
    visitor.tolerate("503")
    page.route("**/channels/2048/clip*", lambda route: route.fulfill(status=204))
    page.route("**/channels/tetris/clip*", lambda route: route.fulfill(status=503))
    visitor.open("/")
    compiling, lost = page.locator(".live-board").nth(0), page.locator(".live-board").nth(1)
    expect(compiling).to_contain_text("Warming up")
    expect(compiling.get_by_role("img")).to_have_accessible_name(re.compile("2048, 1024, 512, 256"))
    expect(lost).to_contain_text("Reconnecting")
    page.unroute_all()
    sees_moves(compiling)
    sees_moves(lost)


def test_a_contest_can_be_watched_from_home_and_then_is_a_result(new_visitor):
    player, passer_by = new_visitor(), new_visitor(PHONE, color_scheme="dark", reduced_motion="reduce")
    player.open("/")
    assert player.page.request.post("/api/me/name", data={"name": "Home Side"}).ok
    player.start_contest("race")
    passer_by.open("/")
    playing = passer_by.page.get_by_role("region", name="Playing now")
    playing.scroll_into_view_if_needed()
    playing.get_by_role("link", name=re.compile("Home Side against Pebble 2048 survival")).click()
    expect(passer_by.page.get_by_role("region", name="Live match")).to_be_visible()

    player.resign()
    expect(player.button("Rematch")).to_be_visible()
    passer_by.open("/")
    results = passer_by.page.get_by_role("region", name="Recent results")
    results.scroll_into_view_if_needed()
    expect(results.get_by_role("link", name=re.compile("Pebble beat Home Side"))).to_be_visible()
    tally = passer_by.page.get_by_role("region", name="Humans against machines")
    expect(tally).to_contain_text(re.compile(r"[1-9]\d* Machines"))
    assert_presentable(passer_by)


def test_the_curtain_paints_without_most_styles_and_the_page_waits_for_them(visitor):
    page, held = visitor.page, []
    page.route("**/app-*.css", lambda route: held.append(route))  # noqa: PLW0108  Playwright refuses a builtin
    page.goto("/leaderboard", wait_until="commit")
    page.wait_for_function("() => performance.getEntriesByName('first-contentful-paint').length > 0")
    page.wait_for_function(
        "() => performance.getEntriesByType('resource').some(({ name }) => /app-\\w+\\.js/.test(name))"
    )
    expect(page.locator(".curtain .top-bar")).to_have_css("display", "flex")
    held[0].continue_()
    expect(page.locator(".page")).to_have_css("display", "grid")


def test_a_page_paints_before_its_scripts_and_names_them_all_in_advance(new_visitor):
    unscripted = new_visitor(java_script_enabled=False)
    unscripted.open("/")
    unscripted.sees("Play the machine")
    expect(unscripted.link("Play")).to_have_count(len(ARCADE_GAMES))

    visitor = new_visitor(reduced_motion="reduce")
    for path, last_to_come in (
        ("/", ".cabinet:last-child canvas"),
        ("/play/snake", "canvas"),
        ("/lab/bandit", "main button"),
    ):
        visitor.open(path)
        expect(visitor.page.locator(last_to_come).first).to_be_visible()
        loaded = visitor.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        named = visitor.page.evaluate(
            "[...document.querySelectorAll('link, script')].map((tag) => tag.href ?? tag.src)"
        )
        assert {name for name in loaded if name.endswith(".js")} <= set(named), path
