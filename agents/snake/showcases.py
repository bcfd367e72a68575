"""Snake on the Train page."""

from ..learn.pixels.showcase import pixel_showcase
from ..learn.showcase import SCHEDULE, Showcase

_GAME = "snake:width=10,height=10"

SHOWCASES = (
    Showcase(
        _GAME,
        "qlearning:half_life=3000,least_exploration=0.002",
        "Its 64 states fill in moments, and then it can get no better: it cannot see a trap coming.",
        seconds=8,
        pace=12,
        learning=("rule", "rate", "rate_decay", "discount", *SCHEDULE, "start", "start_value"),
        rewards=("fruit", "death", "step"),
        features=("axes",),
    ),
    Showcase(
        _GAME,
        "dqn:envs=64,batch=128,memory=50000,half_life=5000",
        "It starts slower than the table, but it sees its own body, so it goes further.",
        seconds=45,
        pace=12,
        learning=("rate", "discount", *SCHEDULE, "steps", "lag"),
        rewards=("fruit", "death"),
        features=("units", "layers", "symmetries"),
        narrowed={"units": {"maximum": 256}, "layers": {"maximum": 4}},
    ),
    pixel_showcase(
        "snake:width=5,height=5",
        "It sees only grey pictures and the score, and has to find out which shape is a fruit.",
        pace=6,
    ),
    Showcase(
        "snake:width=6,height=6",
        "guided:envs=64,batch=256,memory=20000,simulations=12",
        "Search alone gets it a few fruit. As its hunches improve, watch the share of games won.",
        seconds=30,
        pace=12,
        learning=("rate", "doubt", "discount", "trace", "simulations", "curiosity"),
        features=("units", "layers"),
        narrowed={"units": {"maximum": 256}, "layers": {"maximum": 4}, "simulations": {"maximum": 100}},
    ),
)
