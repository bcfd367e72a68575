"""Agents: what chooses a move, and what learns to."""
