"""The agents that fill Snake's board, and the safe path search that they fall back on."""

import itertools
import math
import random
import statistics

import pytest

from qcade.agents.roster import make_agent
from qcade.agents.snake.duelist import Duelist
from qcade.agents.snake.filling.footprints import log_risk, new_footprints, retrace
from qcade.agents.snake.filling.lanes import lay_open_roads
from qcade.agents.snake.guided import SnakeGuided
from qcade.agents.snake.racer import Racer
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE
from qcade.engine.snake.maze import BUILT_IN

FILLERS = ["hamilton", "hamilton:shortcuts=true", "champion", "champion:careful=true"]
ONE_DOOR = "4#4/4#4/9/4#4/4#4"
CUT_OFF = "..>v *v<< Uv.. ^<.."  # two free cells lead to the tail, and the rest are cut off


def finish(agent, seed, position=None):
    state = agent.game.new_state(seed, position)
    agent.play(state, [0], seed, 100_000)
    return state


def games(options, spec, count):
    agent = make_agent(make_game(f"snake:{options}"), spec)
    return agent.game, [finish(agent, seed) for seed in range(count)]


def mean_moves(options, spec, count=20):
    return statistics.mean(int(state["moves"]) for state in games(options, spec, count)[1])


def decide(spec, picture, options="length=1", headings=""):
    rows = picture.split()
    game = make_game(f"snake:width={len(rows[0])},height={len(rows)},{options}")
    decision = make_agent(game, spec).decide(game.from_text(headings + "\n".join(rows)), 0, 0)
    return game.label(0, decision.action), decision


def is_walk(game, cells):
    return all(after in game.tables["neighbours"][before] for before, after in itertools.pairwise(cells))


@pytest.mark.parametrize("spec", FILLERS)
@pytest.mark.parametrize(("width", "height"), [(2, 2), (2, 5), (7, 2), (4, 4), (6, 5), (5, 6), (8, 6)])
def test_an_even_board_is_filled_from_every_start(spec, width, height):
    for length, rules in itertools.product(
        range(1, max(width, height) + 1), ["tail=solid", "tail=free,wrap=true,bonus=true"]
    ):
        game, states = games(f"width={width},height={height},length={length},{rules}", spec, 3)
        assert all(map(game.won, states)), game.options


@pytest.mark.parametrize("maze", BUILT_IN)
def test_the_champion_fills_every_built_in_maze(maze):
    game, (state,) = games(f"maze={maze},tail=solid", "champion", 1)
    assert game.won(state)


@pytest.mark.parametrize("spec", ["champion", "champion:careful=true"])
@pytest.mark.parametrize("board", ["width=5,height=5", "width=9,height=7"])
def test_the_champion_fills_an_odd_board_or_all_but_one_cell_if_its_tail_is_solid(spec, board):
    for length in (1, 2, 4):
        game, states = games(f"{board},length={length},bonus=true", spec, 10)
        assert all(map(game.won, states))
        _, states = games(f"{board},length={length},tail=solid", spec, 10)
        assert min(state["length"][0] for state in states) == game.size - 1


def test_in_any_maze_the_champion_covers_its_tour_or_says_that_it_has_none():
    dice, toured = random.Random(0), 0
    for seed in range(60):
        maze = "/".join("".join(dice.choices(".#", (15, 1), k=7)) for _ in range(6))
        try:
            game = make_game(f"snake:maze={maze},length={1 + seed % 3},tail=solid,wrap={seed % 4 == 0}")
        except InputError:
            continue
        agent = make_agent(game, "champion")
        decision = agent.decide(game.new_state(seed), 0, seed)
        if "no tour" not in decision.note:
            toured += 1
            tour = len(decision.overlays[0].cells) - 2 + game.options.length
            assert finish(agent, seed)["length"][0] >= tour > 0.85 * maze.count(".")
    assert toured >= 20


def test_hamilton_joins_its_tour_where_no_tour_runs_along_the_start():
    game, states = games("width=8,height=3,length=5,tail=solid", "hamilton", 20)
    assert all(map(game.won, states))


def test_hamilton_goes_round_the_tour_that_it_shows():
    game = make_game("snake:width=6,height=5,length=4")
    agent, state = make_agent(game, "hamilton"), game.new_state(0)
    tour = agent.decide(state, 0, 0).overlays[0].cells
    assert sorted(tour[1:]) == list(range(game.size))
    for cell in tour[1:] * 2:
        agent.play(state, [0], 0, 1)
        assert state["head"][0] == cell


def test_each_filler_needs_far_fewer_moves_than_the_last():
    moves = [mean_moves("width=10,height=10,length=1,tail=solid", spec) for spec in FILLERS]
    fixed, shortcuts, champion, careful = moves
    assert shortcuts < 0.7 * fixed
    assert careful < 0.7 * shortcuts
    assert champion < min(950, careful)


@pytest.mark.parametrize("spec", ["hamilton", "champion:careful=true"])
def test_fruit_placed_out_of_spite_cannot_trap_a_careful_filler(spec):
    game = make_game("snake:width=6,height=7,length=2,tail=solid")
    agent = make_agent(game, spec)
    for seed in range(10):
        state, dice = game.new_state(seed), random.Random(seed)
        while not game.is_over(state):
            if game.to_move(state) == [CHANCE]:
                free = game.legal_actions(state, CHANCE)
                in_its_way = [cell for cell in free if cell in game.tables["neighbours"][state["head"][0]]]
                is_spiteful = in_its_way and state["length"][0] > 8 + 2 * seed
                state = game.after(state, CHANCE, dice.choice(in_its_way if is_spiteful else free))
            else:
                state = game.after(state, 0, agent.choose(state, 0, seed))
        assert game.won(state)


def test_the_champion_is_trapped_less_often_than_its_bound_on_the_risk():
    game, position = make_game("snake:width=4,height=4,tail=solid"), CUT_OFF.replace(" ", "\n")
    state, prints, agent = game.from_text(position), new_footprints(game.size), make_agent(game, "champion")
    layouts, places, _ = lay_open_roads(4, 4)
    lanes = next(lanes for lanes in layouts if retrace(lanes, places, prints, state, game.tables) > 0)
    mends_in, room = retrace(lanes, places, prints, state, game.tables), game.size - int(state["length"][0])
    bound = math.exp(log_risk(lanes, prints, int(state["head"][0]), 0, mends_in, room))
    lost = statistics.mean(not game.won(finish(agent, seed, position)) for seed in range(500))
    assert 0 < lost < bound < 0.5


@pytest.mark.parametrize(("options", "tour"), [("width=8,height=8", 64), ("maze=9/9/3#5/3#5/9/9/9", 60)])
def test_the_champions_overlays_are_walks_that_account_for_every_cell_of_its_tour(options, tour):
    game = make_game(f"snake:{options},tail=solid")
    agent, state, has_cut = make_agent(game, "champion"), game.new_state(1), False
    while state["length"][0] < tour:
        decision, body = agent.decide(state, 0, 1), game.body(state, 0)
        way_round, *cut_off = (overlay.cells for overlay in decision.overlays)
        assert is_walk(game, way_round)
        cells = list(itertools.chain(body, way_round[1:-1], *cut_off))
        assert len(cells) == len(set(cells)) == tour
        has_cut |= bool(cut_off)
        for candidate in decision.candidates:
            terms = {term.name: term.value for term in candidate.terms}
            if "moves to the food" in terms:
                path = candidate.overlays[0].cells
                assert is_walk(game, path)
                assert (path[0], path[-1]) == (body[0], state["fruit"])
                assert len(path) - 1 == -terms["moves to the food"]
        agent.play(state, [0], 1, 3)
    assert has_cut


@pytest.mark.parametrize(
    ("spec", "options", "reason"),
    [
        ("champion", f"maze={ONE_DOOR}", "no tour"),
        ("champion", "levels=true", "levels"),
        ("champion", "grow=false", "never grows"),
        ("hamilton", "maze=rooms", "walls"),
        ("hamilton", "width=7,height=9", "odd"),
    ],
)
def test_a_filler_says_why_it_falls_back_and_then_plays_as_safe_path_does(spec, options, reason):
    game = make_game(f"snake:{options}")
    agent, ours, theirs = make_agent(game, spec), game.new_state(0), game.new_state(0)
    note = agent.decide(ours, 0, 0).note
    assert "falls back on safe path search" in note
    assert reason in note
    agent.play(ours, [0], 0, 300)
    make_agent(game, "safe-path").play(theirs, [0], 0, 300)
    assert ours == theirs
    assert ours["scores"][0] > 5


@pytest.mark.parametrize(
    ("spec", "picture", "reason"),
    [
        ("champion", ".>v. ..v. .L<. *...", "lanes"),
        ("champion", ".... .#.. >R.. *...", "walls"),
        ("hamilton", ".... .#.. >R.. *...", "walls"),
    ],
)
def test_a_written_position_can_force_the_fallback_on_an_open_board(spec, picture, reason):
    note = decide(spec, picture)[1].note
    assert "falls back" in note
    assert reason in note


def test_safe_path_counts_on_its_tail_to_move_out_of_the_way():
    picture = "..*.. >>>>v ..L<< ....."
    move, decision = decide("safe-path", picture)
    assert (move, decision.candidates[0].value) == ("left", -4)


def test_safe_path_passes_up_a_fruit_in_a_dead_end_until_it_is_about_to_be_cut_off():
    picture = "##*## >>R.. ..... ....."
    move, decision = decide("safe-path", picture)
    assert move != "up"
    assert "plays for time" in decision.note
    move, decision = decide("safe-path", picture, headings="hunger: 190\n")
    assert move == "up"
    assert "no sure way out" in decision.note


@pytest.mark.parametrize(("tail", "expected"), [("free", "up"), ("solid", "left")])
def test_safe_path_enters_the_tails_cell_only_if_the_rules_allow_it(tail, expected):
    assert decide("safe-path", ".*.. .>v. .L<. ....", f"tail={tail}")[0] == expected


def test_safe_path_goes_over_the_edge_of_a_board_that_wraps():
    assert decide("safe-path", "...... *...>R ......", "wrap=true")[0] == "right"


@pytest.mark.parametrize("spec", ["safe-path", "champion"])
def test_a_bonus_is_chased_only_if_it_will_last(spec):
    picture = "...*.. ...... ...... .>R... ...... $....."
    for moves_left, food in [(8, "bonus"), (2, "fruit")]:
        assert food in decide(spec, picture, "bonus=true", f"bonus: {moves_left}\n")[1].note


@pytest.mark.parametrize("options", ["width=7,height=7,tail=solid", "maze=rooms"])
def test_safe_path_nearly_fills_a_board_that_has_no_tour(options):
    _, states = games(options, "safe-path", 3)
    assert (
        statistics.mean(state["length"][0] / (state["length"][0] + state["free"]) for state in states) > 0.9
    )


@pytest.mark.parametrize(
    ("options", "specialist"),
    [("seconds=30", Racer), ("snakes=2", Duelist), ("snakes=2,width=11,height=11", SnakeGuided)],
)
def test_the_champion_hands_contests_to_their_specialists(options, specialist):
    agent = make_agent(make_game(f"snake:{options}"), "champion")
    assert isinstance(agent, specialist)
    assert agent.spec.partition(":")[0] == "champion"
