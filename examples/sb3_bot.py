"""qcade bot examples/sb3_bot.py --server URL, in the folder that holds ppo_2048.zip"""

from sb3_contrib import MaskablePPO

GAMES = ["2048/race", "2048/solo"]  # the duel would also have it place tiles
policy = MaskablePPO.load("ppo_2048.zip", device="cpu").policy


def act(turn):
    """The policy's probabilities of the legal moves are the candidates, and the likeliest is played."""
    observation, _ = policy.obs_to_tensor(turn.observation)
    logits = policy.get_distribution(observation).distribution.logits[0]
    legal = turn.legal_actions
    return dict(zip(legal, logits[legal].softmax(0).tolist(), strict=True))
