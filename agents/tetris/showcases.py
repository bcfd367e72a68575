"""Tetris on the Train page. A board of half the height ends a good player's games soon enough to score."""

from ..learn.showcase import Showcase
from .features import FEATURES
from .training import FEATURE_SETS, STARTS

_GAME = "tetris:rules=simple,height=10"
_CHOICES = {"features": {"parts": [*FEATURE_SETS, *FEATURES]}, "start": {"enum": list(STARTS)}}

SHOWCASES = (
    Showcase(
        _GAME,
        "cem:features=dellacherie,population=60,pieces=20000",
        "Every weight starts at zero. Watch the one for holes turn negative, and the stack flatten.",
        seconds=15,
        pace=10,
        learning=("rate", "noise", "elite", "spread", "population", "games", "start"),
        features=("features",),
        narrowed=_CHOICES | {"population": {"maximum": 1000}, "games": {"maximum": 10}},
    ),
    Showcase(
        _GAME,
        "lspi:start=zero,batches=2,games=30,pieces=20000",
        "It solves for all its weights at once, so it improves in jumps, and a jump can be a step back.",
        seconds=20,
        pace=10,
        learning=("discount", "explore", "batches", "reuse", "mess", "start"),
        features=("features",),
        narrowed=_CHOICES | {"batches": {"maximum": 20}, "reuse": {"maximum": 5}},
    ),
)
