"""The tree of a Monte Carlo search: an array of nodes, one for each action of a player or of chance."""

from collections.abc import Sequence

import numpy as np

from ...engine import rules
from ...engine.bits import lowest_one
from ...engine.jit import Array, Record, inline, layout
from ..decision import Branch

NONE = -1


def node_layout(**fields: object) -> np.dtype[np.void]:
    """The fields that every search keeps, then its own."""
    return layout(
        player=np.int32,  # who played the action that leads here
        action=np.int32,
        parent=np.int32,
        first_child=np.int32,
        next_sibling=np.int32,
        visits=np.int32,
        gains=np.float64,  # the root player's, summed over the visits
        guessed=np.float64,  # the part of them that was put on what lies below the tree
        **fields,
    )


@inline
def add_node(tree: Array, index: int, parent: int, player: int, action: int) -> None:
    node = tree[index]
    node.player, node.action, node.parent, node.first_child = player, action, parent, NONE
    node.visits, node.gains, node.guessed = 0, 0.0, 0.0
    if parent != NONE:
        node.next_sibling, tree[parent].first_child = tree[parent].first_child, index


@inline
def find_child(tree: Array, parent: int, action: int) -> int:
    child: int = tree[parent].first_child
    while child != NONE and tree[child].action != action:
        child = tree[child].next_sibling
    return child


@inline
def credit(tree: Array, node: int, gained: float, guessed: float) -> None:
    """Count one simulation in every node from this one up."""
    while node != NONE:
        tree[node].visits += 1
        tree[node].gains += gained
        tree[node].guessed += guessed
        node = tree[node].parent


@inline
def next_mover(state: Record, me: int) -> int:
    """Where several choose at once we go first, as if the others could see our choice."""
    return me if state.turn >> me & 1 else lowest_one(state.turn)


@inline
def mark_legal(mask: Array, state: Record, tables: Record, player: int) -> None:
    for action in range(len(mask)):
        mask[action] = False
    rules.mark_legal(state, tables, player, mask)


@inline
def keep_dice(root: Record, walker: Record) -> None:
    """So that the next simulation rolls new ones."""
    for stream in range(len(root.rng)):
        root.rng[stream] = walker.rng[stream]


def children(tree: Array, path: Sequence[int]) -> dict[int, Record]:
    """The nodes below a path of actions from the root, by action."""

    def below(parent: Record) -> dict[int, Record]:
        found, child = {}, parent["first_child"]
        while child != NONE:
            found[int(tree[child]["action"])] = tree[child]
            child = tree[child]["next_sibling"]
        return found

    nodes = below(tree[0])
    for action in path:
        nodes = below(nodes[action]) if action in nodes else {}
    return nodes


def branches(tree: Array, path: Sequence[int], chosen: int) -> list[Branch]:
    nodes = sorted(children(tree, path).values(), key=lambda node: -node["visits"])
    return [
        Branch(
            int(node["player"]),
            int(node["action"]),
            float(node["gains"] / node["visits"]),
            visits=int(node["visits"]),
            best=bool(rank == 0 if path else node["action"] == chosen),
            expandable=bool(node["first_child"] != NONE),
        )
        for rank, node in enumerate(nodes)
    ]
