"""The `guided` agent: one search for each move, compiled together with its network."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from ....engine.errors import InputError
from ....engine.game import Game, State
from ....engine.jit import Array, Record, implements, inline
from ....engine.rules import CHANCE
from ...agent import Agent
from ...compiled import CompiledAgent, weigh
from ...decision import Branch, Candidate, Decision, Term
from ...search.tree import branches, children, find_child
from ...weights_file import content_hash, find_weights_file
from .forward import Activity, Layers, forward, layers_of, new_activity
from .lens import FORESIGHT, Lens
from .options import GuidedOptions
from .search import Searches, descend, merit, new_searches, plant, take_answer


class _Brain(NamedTuple):
    searches: Searches
    layers: Layers
    activity: Activity
    simulations: int


@inline
def _ask(brain: _Brain, tables: Record) -> None:
    searches = brain.searches
    for player in range(searches.players):
        if searches.walkers[0].turn >> player & 1:
            forward(brain.layers, brain.activity, searches.inputs[0, player], searches.answers[0, player])
    take_answer(searches, 0, tables)


@implements(weigh, _Brain)
def _weigh(brain: _Brain, seen: Record, tables: Record, me: int, legal: Array, merits: Array) -> None:
    searches, tree, moves = brain.searches, brain.searches.trees[0], 0
    searches.roots[0] = seen
    plant(searches, 0, tables, me)
    _ask(brain, tables)
    for action in range(len(legal)):
        merits[action] = searches.priors[0, 0, me, action]
        moves += legal[action]
    if brain.simulations:
        for _ in range(max(brain.simulations, moves)):
            descend(searches, 0, tables)
            _ask(brain, tables)
        for action in range(len(legal)):
            if legal[action]:
                merits[action] = merit(tree[find_child(tree, 0, action)])


class GuidedAgent(CompiledAgent):
    name = "guided"
    summary = "Searches where a neural network's hunches lead (network-guided tree search)"
    how = (
        "A network that learned from this search's own games gives each move a prior, its hunch, and each "
        "new position a value. The search spends its visits on moves that seem likely or have turned out "
        "well, and plays the one that it visited most."
    )
    options_type = GuidedOptions
    options: GuidedOptions
    lens_type: ClassVar[type[Lens]] = Lens

    def __init__(self, game: Game, options: GuidedOptions) -> None:
        super().__init__(game, options)
        self._lens = self.lens_type(game)
        path = find_weights_file(game.name, GuidedAgent.name, options.weights)
        from ..deep.network_file import NetworkFile  # torch is slow to import

        network = NetworkFile(path, self._lens, GuidedAgent.name).load()
        tensors = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
        if tensors[FORESIGHT] < 1:
            raise InputError(f"{path} is damaged: its discount is not between 0 and 1")
        self._layers, self._discount = layers_of(tensors), 1 - 1 / float(tensors[FORESIGHT])
        self._hash = content_hash(path)

    @property
    def content_hash(self) -> str:
        return self._hash

    def new_brain(self) -> _Brain:
        simulations = self.options.simulations
        searches = new_searches(self._lens, 1, simulations, self.options.curiosity, self._discount)
        return _Brain(searches, self._layers, new_activity(self._layers), simulations)

    def values(self, state: State, player: int, seed: int) -> Array:
        return Agent.values(self, state, player, seed)  # the kernel's own are ranks

    def explain(
        self, brain: _Brain, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        overlays = self._lens.overlays(self.game.observe(seen, player))
        inputs = self._lens.pictures(self._lens.look_at_one(seen, player))
        if not brain.simulations:
            note = "It played its hunch, with no search."
            return Decision(action, candidates, "probability", note, overlays=overlays, inputs=inputs)
        tree = brain.searches.trees[0]
        top = children(tree, [])
        for candidate in candidates:
            _fill_in(candidate, top[candidate.action], top[action])
        return Decision(
            action,
            candidates,
            "expected reward",
            self._verdict(player, action, candidates),
            nodes=1 + int(tree[0]["visits"]),
            tree=lambda path: _branches(tree, path, action),
            overlays=overlays,
            inputs=inputs,
        )

    def _verdict(self, player: int, action: int, candidates: list[Candidate]) -> str:
        hunch = max(candidates, key=lambda candidate: (candidate.prior, candidate.action == action))
        label = self.game.label(player, hunch.action)
        upshot = "bore it out" if hunch.action == action else "overruled it"
        return f"Its hunch was {label} ({hunch.prior:.0%}), and the search {upshot}."


def _fill_in(candidate: Candidate, node: Record, chosen: Record) -> None:
    candidate.visits, candidate.prior = int(node["visits"]), float(node["prior"])
    candidate.value, guessed = (float(node[total] / node["visits"]) for total in ("gains", "guessed"))
    candidate.terms = [
        Term("rewards inside the search tree", candidate.value - guessed),
        Term("the network's guess at the rest", guessed),
    ]
    if candidate.value > chosen["gains"] / chosen["visits"]:
        candidate.caveat = "searched less, so its higher value is not trusted"


def _branches(tree: Array, path: Sequence[int], chosen: int) -> list[Branch]:
    nodes = children(tree, path)
    return [
        branch if branch.player == CHANCE else replace(branch, prior=float(nodes[branch.action]["prior"]))
        for branch in branches(tree, path, chosen)
    ]
