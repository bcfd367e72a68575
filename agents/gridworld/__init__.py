"""Gridworld's planners and learners."""
