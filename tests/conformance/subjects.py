"""What the suite runs over. A game joins by its line in the registry, and an agent by its game's roster."""

import functools
import random
from operator import attrgetter

import pytest

from qcade.agents.roster import roster
from qcade.engine.registry import GAMES, game_type, make_game

LONGEST_WALK = 300
OTHER_RULES = {
    "bandit": ["bandit:machines=random,pulls=30"],
    "gridworld": ["gridworld:grid=maze,noise=0.5,discount=1,living_reward=-0.04"],
    "match3": [
        "match3:swaps=any",
        "match3:level=colors:4/moves:40/specials:on/goal:red+150/......./..#r.../......./......./.......",
    ],
    "pacman": [
        "pacman:rules=classroom,maze=parlour",
        "pacman:rules=classroom,maze=random,ghosts=directional,sight=4",
    ],
    "tetris": ["tetris:rules=simple", "tetris:rules=simple,height=6,overflow=lose-first"],
    "snake": [
        "snake:width=8,height=8,length=4,tail=solid",
        "snake:width=5,height=3,grow=false,wrap=true",
        "snake:maze=rooms,bonus=true",
    ],
}
"""Options that change a game's rules, and that neither its defaults nor its contests use."""


def specs_of(name):
    """A game under its default options, under those of each contest, and under its other rules."""
    contests = [contest.game for contest in game_type(name).contests]
    return list(dict.fromkeys([name, *contests, *OTHER_RULES.get(name, [])]))


def pairings_of(name):
    """Every agent under every spec, and each ladder's rungs under their contest's."""
    pairs = [(spec, agent.name) for spec in specs_of(name) for agent in roster(name).agents]
    for contest in game_type(name).contests:
        pairs += [(contest.game, rung.agent) for rung in roster(name).ladders[contest.name]]
    return list(dict.fromkeys(pairs))


VARIANTS = [make_game(spec) for name in GAMES for spec in specs_of(name)]
PAIRINGS = [pair for name in GAMES for pair in pairings_of(name)]

each_game = pytest.mark.parametrize("game", VARIANTS, ids=attrgetter("spec"))
each_solo_game = pytest.mark.parametrize(
    "game", [game for game in VARIANTS if game.players == 1], ids=attrgetter("spec")
)


def random_walk(game, seed):
    """Yields (before, player, action, after) for a game of random legal moves."""
    dice, state = random.Random(seed), game.new_state(seed)
    for _ in range(LONGEST_WALK):
        if game.is_over(state):
            return
        player = game.to_move(state)[0]
        legal = game.legal_actions(state, player)
        action = legal[int(dice.random() * len(legal))]  # only random() is the same in every Python release
        before, state = state, state.copy()
        game.step(state, player, action)
        yield before, player, action, state


@functools.cache
def sample_moves(game):
    """The moves of a few walks. They are shared between tests: copy a state before changing it."""
    return [move for seed in range(3) for move in random_walk(game, seed)]


def sample_states(game):
    """Players' turns, chance's turns and ends."""
    for before, player, action, after in sample_moves(game):
        yield from (before, game.after(before, player, action))
        if game.is_over(after):
            yield after


def spread(items, count):
    """Up to `count` items, evenly spaced, with the first and the last among them."""
    return [items[index] for index in sorted({i * (len(items) - 1) // (count - 1) for i in range(count)})]


def with_other_future(state):
    changed = state.copy()
    changed["rng"] = ~state["rng"]
    return changed
