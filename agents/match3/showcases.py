"""Match-3 on the Train page. Any swap is allowed, so a learner must find out for itself which ones match."""

from ..learn.showcase import SCHEDULE, Showcase

_GAME = "match3:moves=30,swaps=any"  # short games, as the curve has no score until the first of them end
_NETWORK = "network", "units", "layers"
_SMALL = {"units": {"maximum": 128}, "layers": {"maximum": 3}}
_POLICY = {**_SMALL, "entropy": {"maximum": 1}}

SHOWCASES = (
    Showcase(
        _GAME,
        "dqn:envs=64,batch=128,memory=50000,half_life=10000,least_exploration=0.1",
        "Nobody tells it what a match is. At first nearly every swap is wasted; soon, few are.",
        seconds=30,
        pace=1.5,
        learning=("rate", "discount", *SCHEDULE, "lag"),
        features=(*_NETWORK, "symmetries"),
        narrowed=_SMALL,
    ),
    Showcase(
        _GAME,
        "ppo:envs=64,batch=128",
        "First it learns which swaps match, then which set off cascades. Entropy falls as it grows sure.",
        seconds=60,
        pace=1.5,
        learning=("rate", "entropy", "discount", "clip", "trace"),
        features=_NETWORK,
        narrowed=_POLICY,
    ),
    Showcase(
        _GAME,
        "a3c:envs=32",
        "Two workers train one network without taking turns. Try the paper's network, and compare.",
        seconds=60,
        pace=1.5,
        learning=("rate", "entropy", "discount"),
        features=_NETWORK,
        narrowed=_POLICY,
    ),
)
