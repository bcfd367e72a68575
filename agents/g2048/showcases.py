"""2048 on the Train page."""

from ..learn.showcase import Showcase

SHOWCASES = (
    Showcase(
        "2048",
        "ntuple:size=small,precision=32,keep=1000000",
        "Nobody tells it to keep its largest tile in a corner. Watch that habit appear, and the score climb.",
        seconds=20,
        pace=60,
        learning=("rate", "trace", "optimism", "restarts", "late"),
    ),
)
