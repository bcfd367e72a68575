"""Deep Q-learning for any game. Start at `learner.py`."""
