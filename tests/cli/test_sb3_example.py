"""The Stable-Baselines3 examples: one trains on the env, and the other answers a race's turns."""

import runpy
from pathlib import Path

import pytest

from qcade.engine.registry import make_game
from qcade.server.cli.bot_client.brain import Brain

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("library", "learner"), [("sb3_contrib", "MaskablePPO"), ("stable_baselines3", "PPO")]
)
def test_a_model_trained_on_the_env_plays_with_its_probabilities(
    qcade, capsys, monkeypatch, library, learner
):
    Path("examples").mkdir()
    for file in EXAMPLES.glob("sb3_*.py"):
        source = file.read_text().replace("sb3_contrib", library).replace("MaskablePPO", learner)
        Path("examples", file.name).write_text(source)
    monkeypatch.setattr("sys.argv", ["sb3_train.py", "1"])
    model = runpy.run_path("examples/sb3_train.py")["model"]
    suggested = capsys.readouterr().out.rpartition("qcade ")[2]
    assert qcade(f"{suggested} --games 1 --json").json["game"] == "2048:start=crowded"
    brain = Brain("examples/sb3_bot.py")

    game = make_game(next(each.game for each in make_game("2048").contests if each.name == "race"))
    state = game.new_state(0)
    while not game.is_over(state) and game.stats(state)["moves"] < 30:
        answer = brain.answer({"game": game.spec, "player": 0, "position": game.to_text(state)})
        chances = {each["action"]: each["value"] for each in answer["candidates"]}
        assert sorted(chances) == game.legal_actions(state, 0)
        assert sum(chances.values()) == pytest.approx(1)
        assert chances[answer["action"]] == max(chances.values())
        if learner == "MaskablePPO":
            seen, legal = game.observe(state, 0), game.legal_mask(state, 0)
            assert answer["action"] == model.predict(seen, action_masks=legal, deterministic=True)[0]
        game.step(state, 0, answer["action"])
