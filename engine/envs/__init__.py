"""Importing this registers every game with Gymnasium. See docs/gymnasium.md."""

import gymnasium

from ..registry import GAMES, game_type

for _name, _listing in GAMES.items():
    gymnasium.register(
        _listing.env_id,
        entry_point=f"{__name__}.single:GameEnv",
        vector_entry_point=f"{__name__}.vector:GameVectorEnv",
        max_episode_steps=game_type(_name).step_limit,
        kwargs={"game": _name},
    )
