"""Agents and learners particular to Tetris."""
