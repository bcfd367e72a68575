"""Bandits: slot machines, and the price of finding out which pays best."""
