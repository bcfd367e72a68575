"""Every feature, against its definition written plainly on a set of cells."""

import itertools
import random
import statistics

import pytest

from qcade.agents.roster import make_agent
from qcade.agents.tetris.features import FEATURES
from qcade.agents.tetris.judge import LOSS
from qcade.engine.registry import make_game

COLUMNS = range(10)
GAMES = ["tetris:rules=simple,height=8", "tetris:rules=simple,height=24,overflow=lose-first", "tetris"]
UNDERSIDES = {
    "O": [[0]],
    "S": [[-1], [0, 1]],
    "Z": [[1], [-1, 0]],
    "T": [[0, 0], [1], [-1], [-1, 1]],
    "J": [[0, 0], [0], [2], [0, -1]],
    "L": [[0, 0], [0], [-2], [1, 0]],
}


class Board:
    def __init__(self, cells, height):
        self.cells, self.rows = cells, range(height)
        self.heights = [max((y + 1 for cx, y in cells if cx == x), default=0) for x in COLUMNS]
        self.steps = [right - left for left, right in itertools.pairwise(self.heights)]
        self.under = {(x, y) for x in COLUMNS for y in range(self.heights[x])}
        self.holes = self.under - cells
        self.covers = {(x, y) for x, y in cells if any((x, below) in self.holes for below in range(y))}

    def solid(self, x, y):
        return x not in COLUMNS or y < 0 or (x, y) in self.cells

    def solid_sides(self, x, y):
        return self.solid(x - 1, y) + self.solid(x + 1, y)

    def empty_run(self, x, y):
        return 0 if self.solid(x, y) else 1 + self.empty_run(x, y - 1)

    def spots(self, *outlines):
        """How often these runs of steps occur with two free rows above them."""
        return sum(
            self.steps[x : x + len(outline)] == outline
            and max(self.heights[x : x + len(outline) + 1]) <= len(self.rows) - 2
            for outline in outlines
            for x in COLUMNS
        )


def row_count(cells):
    return len({y for _, y in cells})


def digging_rounds(board):
    if not board.holes:
        return 0
    kept = sorted({y for _, y in board.holes})
    return 1 + digging_rounds(Board({(x, kept.index(y)) for x, y in board.cells if y in kept}, len(kept)))


def plain_features(before, piece, height):
    """The features, and the cells of each that is a count of cells."""
    locked = before.cells | piece
    full = {y for _, y in piece if all((x, y) in locked for x in COLUMNS)}
    after = Board({(x, y - sum(row < y for row in full)) for x, y in locked if y not in full}, height)
    heights, steps = after.heights, after.steps
    xs, ys = zip(*piece, strict=True)
    empty = {(x, y) for x in COLUMNS for y in range(30)} - after.cells
    rims = [min([99, *heights, 99][x], [99, *heights, 99][x + 2]) for x in COLUMNS]
    highest_hole = max((y + 1 for _, y in after.holes), default=0)
    dig_rows = {y for _, y in after.covers}
    crowding = {(x, y) for x, y in after.under if y >= height - 4}
    spots = {piece: after.spots(*outlines) for piece, outlines in UNDERSIDES.items()}
    depths = [max(rims[x] - heights[x], 0) for x in COLUMNS]
    lid_top = max((heights[x] for x, y in after.holes if y + 1 == highest_hole), default=0)
    counted = {
        "lid_cells": {(x, y) for x, y in after.cells if y == highest_hole > 0},
        "columns_to_raise": {(x, heights[x]) for x in COLUMNS if heights[x] < lid_top},
        "thin_covers": {(x, y + 1) for x, y in after.holes if y + 2 == heights[x]},
        "overhangs": {(x, y) for x, y in after.holes if y >= rims[x]},
        "column_transitions": {
            (x, y) for x in COLUMNS for y in range(30) if after.solid(x, y) != after.solid(x, y - 1)
        },
        "holes": after.holes,
        "hole_depth": after.covers,
        "filled_cells": after.cells,
        "bumpiness": {(x, y) for x in range(9) for y in range(*sorted(heights[x : x + 2]))},
        "level_steps": {(x, heights[x]) for x in range(9) if steps[x] == 0},
        "cliffs": {(x, heights[x]) for x in range(9) if abs(steps[x]) >= 3},
        "open_wells": {(x, y) for x in COLUMNS for y in range(heights[x], rims[x])},
        "deep_wells": {(x, heights[x]) for x in COLUMNS if rims[x] - heights[x] >= 3},
        "side_heights": {(x, y) for x, y in after.under if x in (0, 9)},
        "crowding": crowding,
        "middle_crowding": {(x, y) for x, y in crowding if 2 <= x <= 7},
        "gaps_to_dig": {(x, y) for x, y in empty - after.holes if y in dig_rows},
        "buried_gaps": {(x, y) for x, y in empty if y < highest_hole and after.solid(x - 1, y)},
    }
    features = {name: len(cells) for name, cells in counted.items()} | {
        "landing_height": (min(ys) + max(ys)) / 2,
        "eroded_cells": len(full) * sum(y in full for y in ys),
        "row_transitions": sum(
            after.solid(x - 1, y) != after.solid(x, y) for y in after.rows for x in range(11)
        ),
        "wells": sum(after.empty_run(*cell) for cell in empty if after.solid_sides(*cell) == 2),
        "rows_with_holes": row_count(after.holes),
        "diversity": len(set(steps) & {-2, -1, 0, 1, 2}),
        "lines": len(full),
        "piece_cells_cleared": sum(y in full for y in ys),
        "off_centre": abs((min(xs) + max(xs)) / 2 - 4.5),
        "mean_height": statistics.fmean(heights),
        "max_height": max(heights),
        "height_range": max(heights) - min(heights),
        "mean_squared_height": statistics.fmean(height**2 for height in heights),
        "height_deviation": statistics.pstdev(heights),
        "bumpiness_squared": sum(step**2 for step in steps),
        "holes_change": len(after.holes) - len(before.holes),
        "mean_height_change": (sum(heights) - sum(before.heights)) / 10,
        "max_height_change": max(heights) - max(before.heights),
        "bumpiness_change": sum(map(abs, steps)) - sum(map(abs, before.steps)),
        "no_spot_for_o": int(not spots["O"]),
        "no_spot_for_s_or_z": (not spots["S"]) + (not spots["Z"]),
        "scarce_spots": sum(1 / (1 + count) for count in spots.values()),
        "deepest_well": max(depths),
        "open_wells_squared": sum(depth**2 for depth in depths),
        "crowding_squared": len(crowding) ** 2 / 10,
        "digging_rounds": digging_rounds(after),
        "columns_with_holes": len({x for x, _ in after.holes}),
        "highest_hole": highest_hole,
        "rows_to_dig": len(dig_rows),
    }
    return after, features, counted


def positions(game):
    """From play that is good enough to clear rows, and careless enough to leave holes and lose."""
    agent, dice, state = make_agent(game, "bcts"), random.Random(3), game.new_state(3)
    for move in range(120):
        if game.is_over(state):
            state = game.new_state(move)
        best = agent.choose(state, 0, 0)
        clears = game.after(state, 0, best)["lines"] > state["lines"]
        if move % 17 == 0 or (move % 3 == 0 and clears):
            yield state.copy()
        careless = dice.random() < 0.2
        game.step(state, 0, dice.choice(game.legal_actions(state, 0)) if careless else best)


@pytest.fixture(scope="module", params=GAMES)
def placements(request):
    """(terms by feature, the board after, plain features, plain cells) of placements that stay in view."""
    game = make_game(request.param)
    agent = make_agent(game, "bcts:" + ",".join(f"{name}=1" for name in FEATURES))
    height, found = game.view(game.new_state(0))["height"], []
    for state in positions(game):
        before = Board({(x, y) for x in COLUMNS for y in range(24) if state["columns"][x] >> y & 1}, height)
        for candidate in agent.decide(state, 0, 0).candidates:
            events = game.events(state, 0, candidate.action, game.after(state, 0, candidate.action))
            after, features, counted = plain_features(before, set(map(tuple, events["cells"])), height)
            if max(after.heights) < height:
                found.append(({term.option: term for term in candidate.terms}, after, features, counted))
    return found


def lit(term):
    return {(cell % 10, cell // 10) for cell in term.cells}


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_matches_its_plain_definition(placements, name):
    expected = [features[name] for _, _, features, _ in placements]
    assert [terms[name].feature for terms, *_ in placements] == pytest.approx(expected, abs=1e-6)


def test_the_positions_exercise_every_feature(placements):
    varied = {name for name in FEATURES if len({features[name] for _, _, features, _ in placements}) > 1}
    assert varied >= {name for name in FEATURES if "crowding" not in name}  # those need a short board


def test_a_count_of_cells_lights_just_those_cells(placements):
    for terms, _, _, counted in placements:
        assert {name: lit(terms[name]) for name in counted} == counted


def test_the_other_counts_can_be_recounted_from_their_lit_cells(placements):
    for terms, after, features, _ in placements:
        cells = {name: lit(term) for name, term in terms.items()}
        recounted = {
            "row_transitions": sum(after.solid_sides(*cell) for cell in cells["row_transitions"]),
            "wells": sum(after.empty_run(*cell) for cell in cells["wells"]),
            "rows_with_holes": row_count(cells["rows_with_holes"]),
            "rows_to_dig": row_count(cells["rows_to_dig"]),
            "columns_with_holes": len({x for x, _ in cells["columns_with_holes"]}),
            "mean_height": len(cells["mean_height"]) / 10,
            "piece_cells_cleared": 4 - len(cells["landing_height"]),
        }
        assert recounted == pytest.approx({name: features[name] for name in recounted})


@pytest.mark.parametrize("overflow", ["clear-first", "lose-first"])
def test_just_the_placements_that_end_the_game_are_rated_as_losses(overflow):
    game = make_game(f"tetris:rules=simple,height=4,overflow={overflow}")
    agent, verdicts = make_agent(game, "dellacherie"), set()
    for state in positions(game):
        for candidate in agent.decide(state, 0, 0).candidates:
            lost = game.is_over(game.after(state, 0, candidate.action))
            assert (candidate.value < LOSS / 2) == lost == (candidate.terms[-1].name == "tops out")
            verdicts.add(lost)
    assert verdicts == {False, True}


@pytest.mark.parametrize(("overflow", "survives"), [("clear-first", True), ("lose-first", False)])
def test_a_piece_that_sticks_out_and_clears_is_rated_by_the_overflow_rule(overflow, survives):
    game = make_game(f"tetris:rules=simple,height=4,overflow={overflow}")
    state = game.from_text("piece: I\n.#########\n.#########\n.#########\n#########.")
    assert (make_agent(game, "bcts").decide(state, 0, 0).candidates[0].value > LOSS / 2) == survives
