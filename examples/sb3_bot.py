"""qcade bot examples/sb3_bot.py --server URL, in the folder that holds ppo_2048.zip"""

import numpy as np
from sb3_contrib import MaskablePPO

GAMES = ["2048/race", "2048/solo"]  # the duel would also have it place tiles
policy = MaskablePPO.load("ppo_2048.zip", device="cpu").policy


def act(turn):
    """The policy's probabilities are the candidates, and the likeliest is played."""
    mask = np.isin(range(policy.action_space.n), turn.legal_actions)
    observation, _ = policy.obs_to_tensor(turn.observation)
    chances = policy.get_distribution(observation, mask).distribution.probs[0]
    return {move: chances[move].item() for move in turn.legal_actions}
