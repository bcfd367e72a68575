"""Pac-Man on the Train page."""

from ..learn.pixels.showcase import pixel_showcase
from ..learn.showcase import SCHEDULE, Showcase

SHOWCASES = (
    Showcase(
        "pacman:rules=classroom",
        "approx-q:half_life=20000,least_exploration=0.01",
        "Every feature starts out looking good. Watch the weights of those that get it caught plunge.",
        seconds=12,
        pace=12,
        learning=("rate", "settling", "discount", *SCHEDULE, "optimism"),
        rewards=("death", "waste"),
        features=("features",),
    ),
    Showcase(
        "pacman:rules=classroom,maze=nook",
        "qlearning:half_life=100000,least_exploration=0.005,rows=200000",
        "It learns each position by itself, so even this tiny maze takes thousands of games.",
        seconds=8,
        pace=8,
        learning=("rule", "rate", "rate_decay", "discount", *SCHEDULE, "start", "start_value"),
        rewards=("death",),
        races=False,
    ),
    pixel_showcase(
        "pacman:rules=classroom,maze=nook",
        "It sees only grey pictures and the score, and has to find out which shape is its own.",
        pace=8,
    ),
)
