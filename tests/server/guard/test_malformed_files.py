"""Damaged files and specs: each is refused with an InputError, or else gives something that can be played."""

import contextlib
import json
import random
from pathlib import Path

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import save

import qcade.agents
import qcade.engine
from qcade.agents.roster import check_visitors_agent, make_agent, roster
from qcade.engine.errors import InputError
from qcade.engine.registry import GAMES, make_game, make_visitors_game
from qcade.server.live import frames
from qcade.server.matches.export import _MatchFile, export_match, import_match
from qcade.server.matches.outcome import outcomes
from qcade.server.matches.timeline import lone_board

from ..midgame import CONTESTS, contest, table_of, wander
from .spoil import DEPTH, TEXTS, WORDS, dice_for, spoiled, spoiled_text

ENGINE, WEIGHTS = Path(qcade.engine.__file__).parent, Path(qcade.agents.__file__).parent / "weights"
FILES = {
    "snake:maze": "snake/mazes/*",
    "pacman:maze": "pacman/mazes/*",
    "pacman:rules=classroom,maze": "pacman/mazes/*",
    "match3:level": "match3/sets/campaign/*",
    "gridworld:grid": "gridworld/grids/*",
}
VARIANTS = "2048:tiles=placed", "tetris:rules=simple", "pacman:rules=classroom"


@contextlib.contextmanager
def refused_or_fine(*given):
    try:
        yield
    except InputError:
        pass
    except Exception as error:
        error.add_note(f"given {ascii(given)[:3000]}")
        raise


def play_a_little(game, state, moves=3):
    dice = random.Random(0)
    for _ in range(moves):
        shown = lone_board(game, state)
        json.dumps(shown, allow_nan=False)
        game.to_text(state)
        for player in shown["turn"][:1]:
            game.step(state, player, dice.choice(game.legal_actions(state, player)))
    return state


@pytest.mark.parametrize("spec", [*GAMES, *VARIANTS])
def test_positions(spec):
    game, dice = make_game(spec), dice_for(spec)
    texts = [game.to_text(play_a_little(game, game.new_state(1), moves)) for moves in (0, 9)]
    for _ in range(60 * DEPTH):
        text = spoiled_text(dice.choice(texts), dice)
        with refused_or_fine(text):
            play_a_little(game, game.new_state(0, text))


@pytest.mark.parametrize("option", FILES)
def test_mazes_levels_and_gridworlds(option, tmp_path):
    dice, texts = dice_for(option), [path.read_text() for path in sorted(ENGINE.glob(FILES[option]))]
    for number in range(40 * DEPTH):
        text = spoiled_text(dice.choice(texts), dice)
        (path := tmp_path / f"{number}.txt").write_bytes(text.encode(errors="surrogatepass"))
        with refused_or_fine(text):
            game = make_game(f"{option}={path}")
            play_a_little(game, game.new_state(0))
            again = make_visitors_game(spoiled_text(game.resolved_spec, dice))
            play_a_little(again, again.new_state(0))


@pytest.mark.parametrize("name", GAMES)
def test_every_option_of_every_game_and_agent(name):
    game, dice = make_game(name), dice_for(name)
    for option in type(game.options).model_fields:
        for value in dice.sample([*TEXTS, *WORDS], min(10 * DEPTH, len(TEXTS + WORDS))):
            with refused_or_fine(option, value):
                odd = make_visitors_game(f"{name}:{option}={value}")
                play_a_little(odd, odd.new_state(0), 1)
    for agent in roster(name).agents:
        for option in type(check_visitors_agent(game, agent.name)[1]).model_fields:
            for value in dice.sample([*TEXTS, *WORDS], min(5 * DEPTH, len(TEXTS + WORDS))):
                with refused_or_fine(agent.name, option, value):
                    check_visitors_agent(game, f"{agent.name}:{option}={value}")


@pytest.mark.parametrize(("game", "kind"), CONTESTS)
def test_exported_matches(game, kind):
    dice, match = dice_for(f"{game} {kind}"), contest(game, kind)
    list(wander(match, 4))
    file = json.loads(export_match(match))
    assert import_match(json.dumps(file).encode()).log == match.log
    for _ in range(30 * DEPTH):
        part = dice.choice(["setup", "setup", "log", None])
        damaged = file | {part: spoiled(file[part], dice)} if part else spoiled(file, dice)
        with refused_or_fine(damaged):
            json.dumps(table_view(import_match(json.dumps(damaged).encode())), allow_nan=False)


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        (json.dumps(dict.fromkeys(range(101))), "over 100 keys"),
        (f"[{'[],' * 800_000}0]", "lists and objects"),
        (f"[{'0,' * 2_500_000}0]", "keys and values"),
    ],
    ids=["keys", "lists", "values"],
)
def test_a_file_that_would_swell_in_memory_is_refused_first(part, cause):
    with pytest.raises(InputError, match=cause):
        import_match(f'{{"setup": {part}}}'.encode())


def test_every_list_in_a_match_file_is_given_up_at_its_first_fault():
    """Or else a million faults are each put into words, while the whole server waits."""

    def lists_in(schema):
        if isinstance(schema, dict):
            if schema.get("type") == "list" or "variadic_item_index" in schema:
                yield schema
            schema = list(schema.values())
        for part in schema if isinstance(schema, list) else ():
            yield from lists_in(part)

    found = list(lists_in(_MatchFile.__pydantic_core_schema__))
    assert len(found) > 5
    assert [each for each in found if not each.get("fail_fast")] == []


def table_view(match):
    table = table_of(match)
    table.pass_time(100)
    return frames.header(table, ""), frames.frame(table, 0), export_match(match), outcomes(match)


def spoiled_weights(path, dice):
    with safe_open(path, "numpy") as file:
        label, tensors = file.metadata(), {name: file.get_tensor(name) for name in sorted(file.keys())}
    tensor = tensors.pop(name := dice.choice(list(tensors)))
    damage = {
        "missing": None,
        "empty": tensor.ravel()[:0],
        "short": tensor.ravel()[:-1],
        "scalar": np.array(1, tensor.dtype),
        "deeper": tensor[None],
        "boolean": tensor.astype(bool),
        "negative": np.full(tensor.shape, -1).astype(tensor.dtype),
        "large": np.full(tensor.shape, 60_000).astype(tensor.dtype),
        "not a number": np.full(tensor.shape, np.nan, tensor.dtype if tensor.dtype.kind == "f" else float),
    }
    kind = dice.choice([*damage, "cut"])
    if kind == "cut":
        return kind, (whole := path.read_bytes())[: dice.randrange(len(whole))]
    return (kind, name), save(tensors | ({} if kind == "missing" else {name: damage[kind]}), label)


@pytest.mark.parametrize(
    "folder",
    sorted({path.parents[1] for path in WEIGHTS.glob("*/*/*/*.safetensors")}),
    ids=lambda f: "/".join(f.parts[-2:]),
)
def test_weights(folder, tmp_path):
    game, dice = make_game(folder.parent.name), dice_for(folder.name)
    path = min(folder.glob("*/*.safetensors"), key=lambda path: (path.stat().st_size, path))
    for number in range(DEPTH * (8 if path.stat().st_size < 10**6 else 1)):
        damage, contents = spoiled_weights(path, dice)
        (damaged := tmp_path / f"{number}.safetensors").write_bytes(contents)
        with refused_or_fine(damage):
            decision = make_agent(game, f"{folder.name}:weights={damaged}").decide(game.new_state(0), 0, 0)
            assert all(np.isfinite(candidate.value) for candidate in decision.candidates)
        damaged.unlink()
