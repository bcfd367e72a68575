"""Small mazes for Pac-Man's agents, and what an agent does in them."""

from qcade.agents.roster import make_agent
from qcade.engine.registry import make_game


def corridor(row, rules="classroom", **options):
    wall = "%" * (len(row) + 2)
    settings = "".join(f",{key}={value}" for key, value in options.items())
    return make_game(f"pacman:rules={rules},maze={wall}/%{row}%/{wall}{settings}")


def first_moves(game, agent, player=0):
    """Over several seeds, so that a tie shows."""
    chooser = make_agent(game, agent)
    return {game.label(player, chooser.choose(game.new_state(0), player, seed)) for seed in range(20)}


def played(game, agent, games):
    states = [game.new_state(seed) for seed in range(games)]
    chooser = make_agent(game, agent)
    for seed, state in enumerate(states):
        chooser.play(state, [0], seed, 3000)
    return states
