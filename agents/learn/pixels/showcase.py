"""`pixel-dqn` on the Train page, where every game offers it with the same settings."""

from ..showcase import SCHEDULE, Showcase


def pixel_showcase(game: str, notice: str, pace: float) -> Showcase:
    """The board must be tiny, as a minute is at most 100,000 moves. Its replay is 70 MB."""
    return Showcase(
        game,
        "pixel-dqn:envs=16,batch=32,memory=10000,half_life=5000",
        notice,
        seconds=60,
        pace=pace,
        learning=("rate", "discount", *SCHEDULE, "steps", "lag"),
        races=False,
    )
