"""A 2048 agent that keeps its largest tiles in the top left corner.

qcade eval 2048 examples/corner_agent.py
qcade explain 2048 examples/corner_agent.py
"""

import numpy as np

# What a tile counts for in each cell: most in the corner, and less along a path that winds away from it.
WORTH = 0.5 ** np.array([[0, 1, 2, 3], [7, 6, 5, 4], [8, 9, 10, 11], [15, 14, 13, 12]])


def act(turn):
    """Give each legal slide a value. The highest is played."""
    return {action: rate(turn.after(action)) for action in turn.legal_actions}


def rate(slid):
    exponents = slid.observation  # 0 is an empty cell, 1 a 2, 2 a 4, and so on
    tiles = np.where(exponents > 0, 2.0**exponents, 0)
    return (tiles * WORTH).sum() + slid.points
