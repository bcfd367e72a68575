"""The Stable-Baselines3 examples: one trains on the env, and the other answers a race's turns."""

import runpy
from pathlib import Path

import pytest

from qcade.engine.registry import make_game
from qcade.server.cli.bot_client.brain import Brain

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_model_trained_on_the_env_plays_a_race_with_its_probabilities(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["sb3_train.py", "1"])
    runpy.run_path(str(EXAMPLES / "sb3_train.py"))
    brain = Brain(str(EXAMPLES / "sb3_bot.py"))

    game = make_game(next(each.game for each in make_game("2048").contests if each.name == "race"))
    state = game.new_state(0)
    while not game.is_over(state) and game.stats(state)["moves"] < 30:
        answer = brain.answer({"game": game.spec, "player": 0, "position": game.to_text(state)})
        chances = {each["action"]: each["value"] for each in answer["candidates"]}
        assert sorted(chances) == game.legal_actions(state, 0)
        assert sum(chances.values()) == pytest.approx(1)
        assert chances[answer["action"]] == max(chances.values())
        game.step(state, 0, answer["action"])
