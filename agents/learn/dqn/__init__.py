"""Deep Q-learning for any game. Start at `learner.py`. Only `network.py` and `student.py` import torch."""
