"""The modern rules: hold, the bag, scoring, garbage and the ways to end."""

import pytest

from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE
from qcade.engine.tetris.pieces import NAMES

from .stacks import FOUR_READY, MODERN, T_SLOT, attacked, best_clear, choices, played, position, rows_of

WELL = "#########."
MINI_SLOT = ".#########"
TRIPLE_SLOT = "##......../#........./#.########/#..#######/#.########"


def well(lines):
    return "/".join(["#.........", *[WELL] * lines])


def tower(height, row="#........."):
    return "/".join([row] * height)


def with_hold(state):
    return next(each for each in choices(state) if each[1]["swapped"])


def dealt(seed, count, garbage=0):
    """The pieces of a game whose board is wiped after each."""
    state, pieces = MODERN.new_state(seed), ""
    for _ in range(count):
        pieces += MODERN.view(state)["queue"][0]
        MODERN.step(attacked(state, garbage), 0, MODERN.legal_actions(state, 0)[0])
        state["columns"] = state["paint"] = 0
    return pieces


def test_the_first_hold_plays_the_next_piece():
    after, events = with_hold(position(piece="T", next="IJLOS"))
    view = MODERN.view(after)
    assert (events["piece"], view["hold"], view["queue"][:4], len(view["queue"])) == ("I", "T", "JLOS", 6)


def test_a_later_hold_swaps():
    after, events = with_hold(position(piece="T", next="IJLOS", hold="Z"))
    assert (events["piece"], MODERN.view(after)["hold"], MODERN.view(after)["queue"][:5]) == (
        "Z",
        "T",
        "IJLOS",
    )


def test_each_seven_pieces_are_one_of_each_in_a_fresh_order():
    pieces = dealt(1, 70)
    bags = [pieces[start : start + 7] for start in range(0, 70, 7)]
    assert {"".join(sorted(bag)) for bag in bags} == {NAMES}
    assert len(set(bags)) == 10


def test_garbage_never_changes_the_pieces_to_come():
    assert dealt(2, 40, garbage=3) == dealt(2, 40)


def test_cells_keep_their_letters_as_rows_fall():
    after, _ = best_clear(position("SZ......../JJLLOOTT#.", piece="I"))
    assert rows_of(after) == ".........I/.........I/SZ.......I"


@pytest.mark.parametrize(
    ("rows", "piece", "spin", "lines", "points", "sent"),
    [
        (well(0), "I", None, 0, 0, 0),
        (well(1), "I", None, 1, 100, 0),
        (well(2), "I", None, 2, 300, 1),
        (well(3), "I", None, 3, 500, 2),
        (well(4), "I", None, 4, 800, 4),
        (".########.", "T", "mini", 0, 100, 0),
        (MINI_SLOT, "T", "mini", 1, 200, 0),
        ("##......../#...#####./##.######.", "T", "full", 0, 400, 0),
        ("##......../#...#####./##.#######", "T", "full", 1, 800, 2),
        (T_SLOT, "T", "full", 2, 1200, 4),
        (TRIPLE_SLOT, "T", "full", 3, 1600, 6),
    ],
)
@pytest.mark.parametrize("back_to_back", ["no", "yes"])
def test_points_and_garbage_follow_the_tables(rows, piece, spin, lines, points, sent, back_to_back):
    after, events = best_clear(position(rows, piece=piece, back_to_back=back_to_back), spin=spin)
    bonus = back_to_back == "yes" and (lines == 4 or bool(spin and lines))
    assert (len(events["cleared"]), events["back_to_back"]) == (lines, bonus)
    assert (events["points"], events["sent"]) == ((points * 1.5, sent + 1) if bonus else (points, sent))
    stats = MODERN.stats(after)
    assert (stats["score"], stats["sent"], stats["lines"]) == (events["points"], events["sent"], lines)


def test_the_last_kick_makes_a_full_spin_of_a_t_that_faces_one_corner():
    state = position("##......../#........./#.########/#..#######/#..#######", piece="T")
    slot = [[1, 0], [1, 1], [1, 2], [2, 1]]
    assert "full" in {events["spin"] for _, events in choices(state) if sorted(events["cells"]) == slot}


def test_only_a_t_spins():
    for letter in "IJLOSZ":
        assert {events["spin"] for _, events in choices(position(T_SLOT, piece=letter, hold="O"))} == {None}


@pytest.mark.parametrize(
    ("lines", "before", "kept"), [(0, "yes", True), (3, "yes", False), (0, "no", False), (4, "no", True)]
)
def test_back_to_back_survives_anything_but_an_easy_clear(lines, before, kept):
    assert best_clear(position(well(lines), piece="I", back_to_back=before))[0]["back_to_back"] == kept


def test_a_combo_grows_with_each_clear_and_ends_without_one():
    state, seen = position("#........./" + tower(8, "########.."), piece="O", next="OOOOO"), []
    for _ in range(5):
        state, events = best_clear(state)
        seen.append((events["combo"], events["points"], events["sent"]))
    assert seen == [(0, 300, 1), (1, 350, 1), (2, 400, 2), (3, 450, 2), (0, 0, 0)]
    assert state["combo"] == 0


def test_a_combos_garbage_levels_off_at_five():
    sent = [best_clear(position(well(1), piece="I", combo=n))[1]["sent"] for n in (*range(13), 1000)]
    assert sent == [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]


@pytest.mark.parametrize(
    ("rows", "piece", "points"),
    [("######....", "I", 900), (tower(2, "########.."), "O", 1500), (tower(4, WELL), "I", 2800)],
)
def test_a_perfect_clear_sends_ten(rows, piece, points):
    _, events = best_clear(position(rows, piece=piece))
    assert (events["perfect"], events["points"], events["sent"]) == (True, points, 10)


@pytest.mark.parametrize(("pending", "sent", "left"), [(1, 3, 0), (4, 0, 0), (6, 0, 2)])
def test_an_attack_first_cancels_garbage_on_its_way_in(pending, sent, left):
    after, events = best_clear(attacked(position(FOUR_READY, piece="I"), pending))
    assert (events["sent"], events["risen"], MODERN.view(after)["pending"]) == (sent, 0, left)
    assert (rows_of(after), MODERN.stats(after)["received"]) == ("#.........", pending)


def test_garbage_rises_under_a_piece_that_clears_nothing_with_the_hole_that_was_shown():
    state = attacked(position(piece="I", hole=3), 2)
    assert (rows_of(state), MODERN.view(state)["hole"], MODERN.stats(state)["headroom"]) == ("", 2, 18)
    after, events = played(state, 0)
    assert (rows_of(after), events["risen"]) == ("IIII....../##.#######/##.#######", 2)


def test_at_most_eight_lines_rise_at_once():
    after, events = played(attacked(position(piece="I"), 11), 0)
    assert (events["risen"], MODERN.view(after)["pending"]) == (8, 3)


def test_a_new_hole_is_drawn_after_each_rise_from_all_ten_columns():
    risen = MODERN.after(attacked(position(piece="I"), 1), 0, 0)
    piece_drawn = MODERN.after(risen, CHANCE, MODERN.legal_actions(risen, CHANCE)[0])
    assert MODERN.outcomes(piece_drawn) == dict.fromkeys(range(7, 17), 0.1)


@pytest.mark.parametrize(("height", "buried"), [(16, False), (17, True), (24, True)])
def test_garbage_that_pushes_a_cell_through_the_ceiling_buries(height, buried):
    after, _ = best_clear(attacked(position(tower(height), piece="I"), 8))
    assert MODERN.is_over(after) == buried
    assert rows_of(MODERN.from_text(MODERN.to_text(after))) == rows_of(after)


def test_more_than_24_lines_waiting_ends_the_game():
    state = attacked(MODERN.new_state(0), 24)
    assert not MODERN.is_over(state)
    assert MODERN.is_over(attacked(state, 1))


def test_garbage_does_not_bring_a_finished_game_back():
    state = position(piece="T", over="yes")
    assert attacked(state.copy(), 1) == state


@pytest.mark.parametrize(("following", "blocked"), [("T", True), ("O", False)])
def test_block_out_is_a_piece_with_no_room_to_appear(following, blocked):
    after, _ = best_clear(position(tower(21, "...#......"), piece="O", next=following))
    assert MODERN.is_over(after) == blocked


@pytest.mark.parametrize(("height", "locked_out"), [(19, False), (20, True)])
def test_lock_out_is_a_piece_wholly_above_the_visible_rows(height, locked_out):
    after, _ = played(position(tower(height, "##........"), piece="O"), 10 * height)
    assert (MODERN.is_over(after), MODERN.won(after)) == (locked_out, False)


def test_a_piece_up_there_that_clears_a_line_does_not_lock_out():
    after, events = best_clear(position("###....###/" + tower(20, WELL), piece="I"))
    assert (events["cleared"], MODERN.is_over(after)) == ([20], False)


@pytest.mark.parametrize(("mode", "goal"), [("marathon", 150), ("sprint", 40)])
def test_reaching_the_goal_wins_and_ends(mode, goal):
    game = make_game(f"tetris:mode={mode}")
    for short, won in (5, False), (4, True), (1, True):
        after, _ = best_clear(position(FOUR_READY, game, piece="I", lines=goal - short), game)
        assert (game.won(after), game.is_over(after)) == (won, won)


@pytest.mark.parametrize(
    ("options", "lines", "level"),
    [
        ("mode=marathon", 9, 1),
        ("mode=marathon", 10, 2),
        ("level=5", 25, 7),
        ("mode=attack", 500, 20),
        ("mode=sprint", 30, 1),
        ("mode=endless,level=3", 500, 3),
    ],
)
def test_points_are_multiplied_by_the_level_before_the_clear(options, lines, level):
    game = make_game(f"tetris:{options}")
    state = position(FOUR_READY, game, piece="I", lines=lines)
    assert (game.stats(state)["level"], best_clear(state, game)[1]["points"]) == (level, 800 * level)


def test_only_score_attack_has_a_time_limit():
    limits = [make_game(f"tetris:mode={mode}").timing.time_limit_ms for mode in ("attack", "sprint")]
    assert limits == [120_000, None]


@pytest.mark.parametrize(
    "options", ["height=10", "overflow=lose-first", "rules=simple,level=2", "rules=simple,mode=sprint"]
)
def test_an_option_of_the_other_rules_is_refused(options):
    with pytest.raises(InputError, match="needs rules="):
        make_game(f"tetris:{options}")
