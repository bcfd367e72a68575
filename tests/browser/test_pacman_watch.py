import re

from playwright.sync_api import expect

NOOK = {"game": "pacman", "rules": "classroom", "maze": "nook"}

SECOND_MOVES_WAIT = """counter => new Promise(resolve => {
    const times = [];
    new MutationObserver(() => times.push(performance.now()) === 2 && resolve(times[1] - times[0]))
        .observe(counter, { subtree: true, characterData: true, childList: true });
    dispatchEvent(new KeyboardEvent("keydown", { code: "Space" }));
})"""


def draw_tree(visitor):
    visitor.sees_analysis()
    visitor.button("Draw the tree").click()
    diagram = visitor.page.locator(".diagram")
    expect(diagram).to_have_attribute("aria-busy", "false")
    return diagram


def nodes(diagram, kinds):
    return diagram.get_by_role("button", name=re.compile(f": ({kinds})"))


def test_a_pruned_tree_shows_just_the_positions_that_were_counted(visitor):
    visitor.watch_held(agent="alphabeta:depth=2", **NOOK)
    diagram = draw_tree(visitor)
    examined, unpruned = map(int, diagram.locator(".node-counts .figure").all_text_contents())
    assert examined < unpruned
    expect(nodes(diagram, "max|min|leaf")).to_have_count(1 + examined)
    expect(nodes(diagram, "min ≤").first).to_be_visible()
    nodes(diagram, "pruned").first.hover()
    expect(diagram).to_contain_text(
        re.compile(r"Never searched: Max .* or more, and Min is sure of \S+ \(β\)")
    )
    nodes(diagram, "pruned").last.hover()
    expect(diagram).to_contain_text(re.compile(r"Min .* or less, and Max is sure of \S+ \(α\)"))
    nodes(diagram, "max").first.click()
    expect(diagram.locator(".chart button")).to_have_count(1)

    visitor.button("Close").click()
    visitor.page.get_by_text("Search tree", exact=True).click()
    visitor.page.locator(".tree button", has_text="≤").click()
    expect(visitor.page.locator(".tree .tree")).to_contain_text(re.compile("Min: Wick.*pruned"))

    visitor.watch_held(agent="minimax:depth=2", **NOOK)
    diagram = draw_tree(visitor)
    expect(nodes(diagram, "pruned")).to_have_count(0)
    expect(nodes(diagram, "max|min|leaf")).to_have_count(1 + unpruned)


def test_a_paused_match_is_stepped_through_without_leaving_its_tree(visitor):
    visitor.watch_held(agent="alphabeta:depth=2", seed=1, **NOOK)
    board = draw_tree(visitor).locator("canvas")
    at_first, dialog = board.get_attribute("aria-label"), visitor.page.get_by_role("dialog")
    dialog.get_by_role("button", name="Forward one move").click()
    expect(dialog).to_contain_text("Move 1")
    expect(board).not_to_have_attribute("aria-label", at_first)
    dialog.get_by_role("button", name="Back one move").click()
    expect(board).to_have_attribute("aria-label", at_first)


def test_the_widest_tree_that_opens_by_itself_fits_the_screen(visitor):
    visitor.watch_held(moves=4, agent="alphabeta", seed=1, **NOOK)
    diagram = draw_tree(visitor)
    expect(nodes(diagram, "leaf|pruned")).to_have_count(22)
    assert diagram.locator(".chart-window").evaluate("(window) => window.scrollWidth === window.clientWidth")


def test_expectimax_has_chance_nodes_with_their_odds(visitor):
    visitor.watch_held(agent="expectimax", **NOOK)
    diagram = draw_tree(visitor)
    expect(nodes(diagram, "chance").first).to_be_visible()
    expect(nodes(diagram, "min|pruned")).to_have_count(0)
    expect(diagram).to_contain_text("50%")


def test_the_ghosts_and_their_targets_are_explained(visitor):
    visitor.watch_held(game="pacman", agent="reflex", maze="random")
    visitor.sees_analysis().get_by_text("The ghosts and their targets").click()
    visitor.sees("scattering to its own corner")
    expect(visitor.page.locator(".cast-line strong")).to_have_text(["Wick", "Flit", "Ogle", "Mope"])


def test_a_position_is_edited_and_taken_over(visitor):
    visitor.watch_held(agent="reflex", **NOOK)
    visitor.button("Edit").click()
    for brush, row, column, outcome in [
        ("Pac-Man", 4, 2, "Pac-Man is at row 4, column 2, heading left"),
        ("Pac-Man", 4, 2, "Pac-Man is at row 4, column 2, heading up"),
        ("Wick", 2, 6, "frightened for 40 moves"),
        ("Capsule", 2, 4, "3 dots and 1 capsule"),
    ]:
        visitor.button(brush).click()
        visitor.picks_cell((column - 0.5) / 7, (row - 0.5) / 7)
        visitor.sees_on_board(outcome)
    visitor.button("Take over").click()
    visitor.sees("Ready?")
    visitor.sees_on_board("1 capsule.*row 4, column 2, heading up.*frightened")


def test_a_replay_lingers_on_the_end_of_a_life_or_a_level(visitor):
    """In this maze every move is one or the other."""
    visitor.open("/watch/pacman", maze="%%%%%/%.PG%/%%%%%", agent="random", seed=0, pace="max")
    visitor.sees("Caught by a ghost")
    visitor.open(f"/match/{visitor.setting('match')}", move=0, pace=8)
    visitor.sees_move(0)
    assert visitor.page.locator(".move-count b").evaluate(SECOND_MOVES_WAIT) > 1300  # and not 125 ms
