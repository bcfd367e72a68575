"""The strongest Match-3 player. The weaker bots are this agent with less to go on."""

from typing import ClassVar

import numpy as np

from ...engine.game import State
from ...engine.match3.game import Match3
from ...engine.specs import Options
from ..compiled import CompiledAgent
from ..decision import Candidate, Decision, Term
from .knobs import Carry, Cascades, Fade, Goal, Lookahead, Notice, Promise, Samples, Specials
from .sampling import (
    CASCADE_SIGHT,
    CASCADES,
    FIRST_WAVE,
    GOAL,
    LEFT,
    SPECIALS,
    STYLE,
    Imagination,
    new_imagination,
)


class ChampionOptions(Options):
    notice: Notice = 1
    fade: Fade = 1
    cascades: Cascades = "sampled"
    samples: Samples = 48
    lookahead: Lookahead = 2
    carry: Carry = 0.9
    promise: Promise = 0.5
    goal: Goal = 1
    specials: Specials = 1


class Champion(CompiledAgent):
    name = "champion"
    summary = "Imagines many refills, and the moves that follow each (sampled expectimax)"
    how = (
        "It plays every swap on a copy of the board, with new tiles of its own invention, and then plans on "
        "from what is left. Swaps that look good get more of these trials. It takes the best average."
    )
    options_type = ChampionOptions
    revision = 2
    options: ChampionOptions
    game: Match3
    counts_moves: ClassVar[bool] = True
    """Whether it knows when the moves will run out."""

    def new_brain(self) -> Imagination:
        settings = self.options.model_dump() | {"counts_moves": self.counts_moves}
        if self.options.cascades != "sampled":
            settings |= {"samples": 1, "lookahead": 0, "promise": 0}
        settings["cascades"] = CASCADE_SIGHT.index(self.options.cascades)
        return new_imagination(np.array([tuple(settings[field] for field in STYLE.names or ())], STYLE))

    def explain(
        self, brain: Imagination, seen: State, player: int, action: int, candidates: list[Candidate]
    ) -> Decision:
        names, valid = self._term_names(brain, seen), self.game.valid_swaps(seen)
        is_sampled = self.options.cascades == "sampled"
        for candidate in candidates:
            tally = brain.tallies[candidate.action]
            if not (samples := int(tally["samples"])):
                candidate.caveat = (
                    "It overlooked this swap." if valid[candidate.action] else "It matches nothing."
                )
                continue
            candidate.terms = [
                Term(name, int(tally["parts"][part]) / samples) for part, name in names.items()
            ]
            if is_sampled:
                outcomes, counts = np.unique(brain.outcomes[candidate.action, :samples], return_counts=True)
                candidate.visits = samples
                candidate.spread = list(zip(outcomes.tolist(), counts.tolist(), strict=True))
        noticed, trials = np.count_nonzero(brain.tallies["samples"]), int(brain.tallies["samples"].sum())
        note = f"It weighed {noticed} of the {valid.sum()} swaps that match"
        note += f", and imagined {trials:,} refills." if is_sampled else ", and gave new tiles no thought."
        if unfinished := int(brain.tallies["unfinished"].sum()):
            note += f" It left {unfinished:,} of them unfinished, guessing that as much again would clear."
        is_plain = GOAL not in names and SPECIALS not in names
        return Decision(action, candidates, "tiles" if is_plain else "tiles and bonuses", note)

    def _term_names(self, brain: Imagination, seen: State) -> dict[int, str]:
        """Of the parts that can count here."""
        left = "what it leaves the rival" if self.game.players == 2 else "what it leaves for later"
        terms = (
            (FIRST_WAVE, "first wave", True),
            (CASCADES, "cascades", self.options.cascades != "none"),
            (GOAL, "towards the goal", seen["goal_score"] or seen["goal_colours"]),
            (SPECIALS, "specials made or spent", seen["has_specials"] and brain.prices[0]["specials"]),
            (LEFT, left, brain.style[0]["lookahead"] or brain.style[0]["promise"]),
        )
        return {part: name for part, name, counts in terms if counts}
