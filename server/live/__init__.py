"""Matches that are being played or watched: clocks, viewers and thinking agents."""
