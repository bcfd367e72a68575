"""Seeded games, in which the kernels must agree with the plain-Python reference after every move."""

import random
from collections import deque

import pytest

from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE
from qcade.engine.snake.maze import BUILT_IN

from .snake_reference import Reference


def wander(reference, snake, legal, dice):
    return dice.choice(legal)


def seek(reference, snake, legal, dice):
    """The shortest way to a fruit, or failing that any move that looks safe."""
    rival_heads = [other.body[0] for other in reference.snakes if other is not snake]
    seen = {None, *reference.walls, *(cell for each in reference.snakes for cell in each.body[:-1])}
    seen |= {
        reference.neighbour(head, way) for head in rival_heads for way in range(4) if dice.random() < 0.9
    }
    steps = [(reference.neighbour(snake.body[0], way), way) for way in dice.sample(legal, 3)]
    queue = deque(step for step in steps if step[0] not in seen)
    fallback = queue[0][1] if queue else legal[0]
    while queue:
        cell, first = queue.popleft()
        if cell in (reference.fruit, reference.bonus):
            return first
        onward = {reference.neighbour(cell, way) for way in range(4)} - seen
        seen |= onward
        queue += [(each, first) for each in sorted(onward)]
    return fallback


def circle(reference, snake, legal, dice):
    return (snake.heading + 1) % 4


def tour(reference, snake, legal, dice):
    """Round and round a board of two rows."""
    row, column = divmod(snake.body[0], reference.width)
    return (0 if column == reference.width - 1 else 1) if row else (2 if column == 0 else 3)


def assert_agree(game, state, reference):
    view = game.view(state)
    assert [(snake["body"], snake["heading"], snake["fate"]) for snake in view["snakes"]] == [
        (snake.body, snake.heading, fate)
        for snake, fate in zip(reference.snakes, reference.fates, strict=True)
    ]
    assert (set(view["walls"]), view["fruit"], view["over"]) == (
        reference.walls,
        reference.fruit,
        reference.over,
    )
    assert (view["bonus"] or {}).get("cell") == reference.bonus
    assert (state["scores"][0], game.beat(state).due) == (reference.score, reference.clock)
    for field in "moves", "age", "eaten", "crashes", "level", "bonus_left":
        assert state[field] == getattr(reference, field), field
    for number, snake in enumerate(reference.snakes):
        assert (state["hunger"][number], state["growing"][number]) == (snake.hunger, snake.growing)
    assert state["wins"].tolist() == reference.wins
    assert state["free"] == len(reference.free_cells())
    assert state["cut_off"] == (reference.fates == ["circled"])


def play(game, policy, seed):
    """Yields the name of each thing that happens."""
    mazes = [make_game(f"snake:maze={maze}") for maze in BUILT_IN] if game.options.levels else []
    reference = Reference(game.options, [each.view(each.new_state(0)) for each in (game, *mazes)])
    state, dice = game.new_state(seed), random.Random(seed)
    reference.put_fruit(state["fruit"])
    while not reference.over and reference.moves < 2500:
        directions = []
        for player, snake in enumerate(reference.snakes):
            legal = [way for way in range(4) if way != (snake.heading + 2) % 4]
            assert game.legal_actions(state, player) == legal
            directions.append(policy(reference, snake, legal, dice))
        for player in dice.sample(range(game.players), game.players):
            state = game.after(state, player, directions[player])
        bonus, score = reference.bonus, reference.score
        reference.move(directions)
        while reference.awaits_fruit():
            assert list(game.outcomes(state)) == reference.free_cells()
            reference.put_fruit(cell := dice.choice(reference.free_cells()))
            state = game.after(state, CHANCE, cell)
        assert_agree(game, state, reference)
        yield from reference.fates
        if bonus is not None and reference.bonus is None:
            yield "bonus eaten" if reference.score == score + 5 else "bonus gone"
        if game.players == 2 and reference.walls:
            yield "walls close"


@pytest.mark.parametrize(
    ("options", "policy", "games", "must_happen"),
    [
        ("width=5,height=4,length=5", wander, 60, {"wall", "itself"}),
        ("width=5,height=4,length=4,tail=solid", wander, 60, {"wall", "itself"}),
        ("width=2,height=3,length=1,wrap=true", wander, 40, {"itself", "filled"}),
        ("width=4,height=3,length=1,bonus=true", seek, 40, {"filled", "bonus eaten", "bonus gone"}),
        ("width=6,height=5,tail=solid,wrap=true", seek, 10, {"itself"}),
        ("width=4,height=2,length=1,bonus=true", tour, 30, {"filled", "bonus eaten", "bonus gone"}),
        ("width=9,height=2,length=1,bonus=true,tail=solid", tour, 5, {"filled", "bonus gone"}),
        ("width=5,height=5,grow=false,bonus=true,seconds=30", seek, 2, {"time", "bonus eaten"}),
        ("width=4,height=4,grow=false,wrap=true,bonus=true,seconds=60", wander, 2, {"time", "bonus gone"}),
        ("width=6,height=6,seconds=20", wander, 10, {"wall", "time"}),
        ("maze=6/1##3/6/3##1/6,bonus=true,seconds=60", seek, 2, {"itself", "time"}),
        ("levels=true,bonus=true,seconds=3600", seek, 1, {"toured", "bonus eaten"}),
        ("width=8,height=8", circle, 2, {"circled"}),
        ("snakes=2,width=5,height=5", wander, 30, {"wall", "rival", "head-on"}),
        ("snakes=2,width=6,height=5,wins=2", seek, 10, {"itself", "rival"}),
        ("snakes=2,width=11,height=11,speed=2,wins=2", seek, 3, {"walls close", "wall"}),
        ("snakes=2,width=11,height=11,wins=1", circle, 2, {"starved"}),
    ],
)
def test_the_kernels_play_as_the_reference_does(options, policy, games, must_happen):
    game = make_game(f"snake:{options}")
    assert {happening for seed in range(games) for happening in play(game, policy, seed)} >= must_happen
