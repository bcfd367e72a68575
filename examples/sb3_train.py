"""python examples/sb3_train.py [STEPS], after pip install sb3-contrib"""

import sys

import gymnasium
from sb3_contrib import MaskablePPO

import qcade.engine.envs  # noqa: F401 - registers the ids

env = gymnasium.make("qcade/2048-v0", format="race")
model = MaskablePPO("MlpPolicy", env, seed=0, verbose=1)
model.learn(int(sys.argv[1]) if sys.argv[1:] else 100_000)
model.save("ppo_2048.zip")
print(f"Measure it with: qcade eval {env.unwrapped.game.spec} examples/sb3_bot.py")
