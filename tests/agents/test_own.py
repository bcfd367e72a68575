"""A user's own agent in a file, and the turn that it is given."""

import re
import sys
from pathlib import Path

import pytest

from qcade.agents.evaluation import Trial
from qcade.agents.own import names_a_file
from qcade.agents.roster import make_agent, make_visitors_agent
from qcade.agents.turn import Turn
from qcade.engine.errors import InputError
from qcade.engine.registry import make_game

GAME = make_game("2048")
NO_UP = "2 2 4 .\n. . . .\n. . . .\n. . . .\n"
UP, RIGHT, DOWN, LEFT = range(4)


@pytest.fixture
def load(tmp_path):
    def write_and_load(source, name="mine.py"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(source, "utf-8")
        return make_agent(GAME, str(path))

    return write_and_load


def returning(answer):
    return f"import numpy as np\ndef act(turn):\n    return {answer}\n"


def decide(agent, game_seed=0, agent_seed=0):
    return agent.decide(GAME.new_state(game_seed, NO_UP), 0, agent_seed)


def new_turn():
    return Turn(GAME, GAME.concealed(GAME.new_state(0, NO_UP), 0, 0), 0)


@pytest.mark.parametrize("answer", ["3", "np.uint8(3)", "'left'", "np.str_('left')", "{3: np.float32(1)}"])
def test_a_move_is_a_number_a_label_or_a_mapping(load, answer):
    assert decide(load(returning(answer))).action == LEFT


def test_the_first_best_legal_entry_is_played_and_the_legal_ones_are_the_candidates(load):
    decision = decide(load(returning("{'up': 9, 'left': -np.inf, 2: 5, 'right': 5}")))
    assert [(c.action, c.value) for c in decision.candidates] == [
        (DOWN, 5),
        (RIGHT, 5),
        (LEFT, -float("inf")),
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "must define a function act(turn)"),
        ("act = 3", "must define a function act(turn)"),
        ("\ndef act(turn)\n", "mine.py, line 2: SyntaxError"),
        ("\0", "null bytes"),
        ("\nimport not_installed", "mine.py, line 2: ModuleNotFoundError"),
        ("def act(): pass", "takes 0 positional arguments"),
        ("def act(turn): raise SystemExit(0)", "line 1: SystemExit"),
        (returning("np.zeros(2).reshape(3)"), "mine.py, line 3: ValueError"),
        (returning("turn.after('up')"), "mine.py, line 3: up is not legal"),
        (returning("turn.after('left').after('up')"), "line 3: chance moves next"),
        (returning("None"), "returned None"),
        (returning("True"), "not True"),
        (returning("3.0"), "not 3.0"),
        (returning("-1"), "0 to 3, not -1"),
        (returning("'west'"), "choose from: up, right, down, left"),
        (returning("'up'"), "up is not legal in this position; choose from: right, down, left"),
        (returning("{'up': 1}"), "none of these is legal"),
        (returning("{'left': 1, 3: 2}"), "left is there twice"),
        (returning("{'left': np.nan}"), "the value of left is NaN"),
        (returning("{'left': '1'}"), "not a number"),
        (returning("{'left': np.ones(2)}"), "not a number"),
    ],
)
def test_a_mistake_is_named(load, source, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        decide(load(source))


def test_a_failure_during_evaluation_says_which_game_to_repeat(load):
    agent = load(returning("turn.legal_actions[0] if turn.stats['moves'] < 4 else None"))
    with pytest.raises(InputError, match="at move 5 of seed 9"):
        Trial("2048", agent.spec).play(range(9, 12))


@pytest.mark.parametrize("name", ["my agent, depth=2.py", "random.py", "agents.py", "MINE.PY"])
def test_any_file_name_will_do(load, name):
    assert decide(load("import random\nrandom.seed\n" + returning(LEFT), name)).action == LEFT


def test_a_path_is_told_from_a_spec():
    assert names_a_file(r"C:\Users\me\mine.py")
    assert not names_a_file("ntuple:weights=runs/a")
    with pytest.raises(InputError, match="takes no options"):
        make_agent(GAME, "mine.py:depth=2")


def test_a_visitor_cannot_name_a_file(load):
    with pytest.raises(InputError, match="unknown 2048 agent"):
        make_visitors_agent(GAME, load(returning(LEFT)).spec)


def test_a_file_is_an_ordinary_module(load):
    source = "\ufefffrom __future__ import annotations\nimport dataclasses\n"
    source += "@dataclasses.dataclass\nclass Plan:\n    move: int = 3\n"
    source += "if __name__ == '__main__':\n    raise SystemExit\n"
    assert decide(load(source + returning("Plan().move"))).action == LEFT


@pytest.mark.parametrize("sibling", ["engine.py", "engine/__init__.py"])
@pytest.mark.parametrize("source", ["import engine\ndef act(turn):\n", "def act(turn):\n    import engine\n"])
def test_each_agent_imports_the_files_beside_it(load, tmp_path, source, sibling):
    agents, path_before = [], list(sys.path)
    for folder, move in (("a", LEFT), ("b", DOWN)):
        (tmp_path / folder / sibling).parent.mkdir(parents=True)
        (tmp_path / folder / sibling).write_text(f"MOVE = {move}")
        agents.append(load(source + "    return engine.MOVE", f"{folder}/mine.py"))
    assert [decide(agent).action for agent in agents * 2] == [LEFT, DOWN] * 2
    assert sys.path == path_before


def test_an_agent_that_changes_directory_moves_only_itself(load, tmp_path):
    (tmp_path / "move.txt").write_text("left")
    here = Path.cwd()
    source = "import os, pathlib\nos.chdir(os.path.dirname(__file__))\n"
    assert decide(load(source + returning("pathlib.Path('move.txt').read_text()"))).action == LEFT
    assert Path.cwd() == here


def test_an_error_in_a_file_beside_it_names_that_file(load, tmp_path):
    (tmp_path / "tools.py").write_text("def pick():\n    return [][0]")
    with pytest.raises(InputError, match=r"tools\.py, line 2: IndexError"):
        decide(load("import tools\n" + returning("tools.pick()")))


def test_the_fingerprint_follows_the_code(load, tmp_path):
    def fingerprint(move, tools):
        (tmp_path / "tools.py").write_text(tools)
        return load("import tools\n" + returning(move)).fingerprint

    assert fingerprint(LEFT, "") == fingerprint(LEFT, "")
    assert len({fingerprint(LEFT, ""), fingerprint(DOWN, ""), fingerprint(LEFT, "A = 1")}) == 3


@pytest.mark.parametrize("peek", ["turn.rng.random()", "hash(str([turn.step(3) for _ in range(20)]))"])
def test_dice_and_looking_ahead_follow_the_agents_seed_and_never_the_games(load, peek):
    agent = load(returning(f"{{3: {peek}}}"))
    assert len({decide(agent, game_seed=seed).candidates[0].value for seed in range(5)}) == 1
    assert len({decide(agent, agent_seed=seed).candidates[0].value for seed in range(5)}) == 5


def test_the_dice_differ_from_move_to_move(load):
    agent = load(returning("{3: turn.rng.random()}"))
    later = agent.decide(GAME.new_state(0, "moves: 1\n" + NO_UP), 0, 0)
    assert later.candidates[0].value != decide(agent).candidates[0].value


def test_looking_ahead_gives_points_and_outcomes_and_leaves_the_turn_alone():
    turn = new_turn()
    slid = turn.after("left")
    assert (slid.points, slid.to_move, slid.observation[0].tolist()) == (4, None, [2, 2, 0, 0])
    outcomes = slid.outcomes()
    assert len(outcomes) == 28
    assert sum(p * after.stats["tile_total"] for p, after in outcomes) == pytest.approx(8 + 2.2)
    assert {(after.points, after.score, after.to_move) for _, after in outcomes} == {(0, 4, 0)}
    sampled = {turn.step(LEFT).text for _ in range(30)}
    assert len(sampled) > 1
    assert sampled <= {after.text for _, after in outcomes}
    assert (turn.legal_actions, turn.observation[0].tolist()) == ([RIGHT, DOWN, LEFT], [1, 1, 2, 0])


def test_a_rollout_ends_with_no_legal_action():
    turn = new_turn()
    while turn.legal_actions:
        turn = turn.step(turn.rng.choice(turn.legal_actions))
    assert turn.over


def test_in_a_duel_the_other_player_moves_where_chance_would():
    duel = make_game("2048:tiles=placed")
    slid = Turn(duel, duel.new_state(0, NO_UP), 0).after("left")
    assert [(p, after.text) for p, after in slid.outcomes()] == [(1, slid.text)]
    assert (slid.player, slid.to_move, slid.after("4 at a1").observation[3, 0]) == (0, 1, 2)


def test_the_example_beats_random():
    example = str(Path(__file__).parents[2] / "examples" / "corner_agent.py")
    corner, random = (sum(e.score for e in Trial("2048", a).play(range(15))) for a in (example, "random"))
    assert corner > 2 * random
