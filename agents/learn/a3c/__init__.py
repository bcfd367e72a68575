"""Asynchronous advantage actor-critic for any game. Start at `learner.py`."""
