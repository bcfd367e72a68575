"""The champion of the simple rules: bred weights, and a look at whichever piece may come next."""

import functools
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from ...engine.game import State
from ...engine.rules import CHANCE
from ...engine.tetris.pieces import PIECES
from ...engine.tetris.rules import DROPS
from ..decision import Branch, Candidate, Decision, Term
from ..weights_file import weights_option
from .brain import Brain, Sight, rate_legal
from .judge import LOSS
from .learned import CemAgent, CemOptions
from .linear import with_feature_weights


class LookaheadOptions(CemOptions):
    weights: Annotated[str, weights_option("cem")] = "rich"
    width: int = Field(4, ge=2, le=DROPS, description="How many of the best placements it looks past")
    margin: float = Field(30, ge=0, le=1e6, description="It skips those rated this far below the best")
    depth: int = Field(1, ge=1, le=2, description="How many unknown pieces it looks ahead")


class LookaheadChampion(CemAgent):
    name = "champion"
    summary = "Bred weights, and a look at every piece that could come next (expectimax)"
    how = (
        "It rates every placement. For the best few it then tries all seven pieces that could follow, and "
        "adds the mean rating of the best that it could do with each."
    )
    options_type = with_feature_weights(LookaheadOptions)

    def new_brain(self) -> Brain:
        brain, sight = super().new_brain(), Sight(**self.options.model_dump(include=set(Sight._fields)))
        return brain if self.game.blank["modern"] else brain._replace(sight=sight)

    def explain(
        self, brain: Brain, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        first_look = super().explain(brain, seen, player, action, candidates)
        searched = int(brain.searched.sum())
        if not searched:
            if brain.sight.width:
                first_look.note = "No other placement came close enough to be worth looking past."
            return first_look
        for candidate in candidates:
            candidate.terms += _outlook_terms(float(brain.outlooks[candidate.action]))
            if not brain.searched[candidate.action]:
                candidate.caveat = "first look only: given the worst outlook of those searched"
        deep = brain.sight.depth > 1
        futures = "49 pairs of next pieces" if deep else "seven next pieces"
        note = f"It tried all {futures} after {searched} of its {len(candidates)} placements."
        boards = searched + deep * int((brain.replies[brain.searched] > LOSS).sum())
        nodes = len(candidates) + boards * int(brain.linear_judge["drops"]["count"].sum())
        top = [
            Branch(player, c.action, c.value, best=c.action == action, expandable=c.caveat is None)
            for c in candidates
        ]
        tree = functools.partial(self._branches, brain, seen.copy(), top)
        return Decision(action, candidates, "rating of this board and those to come", note, nodes, tree)

    def _branches(self, brain: Brain, root: State, top: list[Branch], path: Sequence[int]) -> list[Branch]:
        if not path:
            return top
        first = next((branch for branch in top if branch.action == path[0] and branch.expandable), None)
        if first is None or len(path) > 2 or not 0 <= path[-1] < (PIECES if len(path) == 2 else DROPS):
            return []
        own_rating = (first.value or 0) - float(brain.outlooks[first.action])
        if len(path) == 1:
            replies = brain.replies[first.action].tolist()
            worst = replies.index(min(replies))  # all are as likely, so the line shows the most awkward
            return [
                Branch(CHANCE, piece, own_rating + reply, 1 / PIECES, best=piece == worst, expandable=True)
                for piece, reply in enumerate(replies)
            ]
        return self._replies(root, first, path[1], own_rating + float(brain.replies[first.action, path[1]]))

    def _replies(self, root: State, first: Branch, piece: int, value: float) -> list[Branch]:
        """A next piece's placements, the best of which is worth `value`. At depth 2 only that one counts."""
        game, ratings = self.game, np.zeros(DROPS)
        state = game.after(game.after(root, first.player, first.action), CHANCE, piece)
        actions = game.legal_actions(state, first.player)
        # A judge of its own, since several threads may walk one tree.
        rate_legal(self.new_brain().linear_judge, state, game.tables, np.isin(range(DROPS), actions), ratings)
        best = max(actions, key=lambda action: ratings[action])
        return [
            Branch(first.player, action, value + float(ratings[action] - ratings[best]), best=action == best)
            for action in (actions if self.options.depth == 1 else [best])
        ]


def _outlook_terms(outlook: float) -> list[Term]:
    risk = round(outlook / LOSS * PIECES**2) / PIECES**2  # ratings are tiny beside a loss
    terms = [Term("what follows, on average", outlook - risk * LOSS)]
    return [*terms, Term("chance of topping out", risk * LOSS, risk, LOSS)] if risk else terms
