"""Gridworld: a robot that slips, and exits that pay."""
