"""Grading the moves of a match: reviews of finished ones, and the coach in live ones."""
