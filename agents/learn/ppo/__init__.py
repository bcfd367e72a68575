"""Proximal policy optimisation for any game."""
