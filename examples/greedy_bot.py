"""qcade bot examples/greedy_bot.py --server http://127.0.0.1:8000"""


def act(turn):
    """Give each legal move a value. The highest is played, in any of the five games."""
    return {move: rate(turn.step(move)) + turn.rng.random() / 2 for move in turn.legal_actions}


def rate(after):
    return -1000 if after.over else after.points
