"""The champion and the level designer's three bots: one way of thinking, at four strengths."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from ...engine.game import State
from ...engine.match3.game import Match3
from ...engine.specs import Options
from ..compiled import CompiledAgent
from ..decision import Candidate, Decision, Term
from .foresight import DEEPEST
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

Notice = Annotated[
    float, Field(ge=0.05, le=1, description="The chance that it sees a match of three. Bigger ones stand out")
]
Cascades = Annotated[
    Literal["none", "visible", "sampled"],
    Field(description="The cascades that it foresees: none, those of tiles on the board, or refills' too"),
]
Samples = Annotated[
    int,
    Field(
        ge=1,
        le=20_000,
        description="Refills imagined for each of the best swaps; the worst get an eighth as many",
        json_schema_extra={"visitor_maximum": 256},
    ),
]
Lookahead = Annotated[
    int,
    Field(
        ge=0,
        le=DEEPEST,
        description="Moves that it plans after each imagined refill; only one where swaps are many",
        json_schema_extra={"visitor_maximum": 2},
    ),
]
Carry = Annotated[float, Field(ge=0, le=1, description="What a move counts for beside the one before it")]
Promise = Annotated[
    float, Field(ge=0, le=10, description="How much it prizes a board with many swaps and like neighbours")
]
Goal = Annotated[float, Field(ge=0, le=100, description="The bonus for a tile that the goal most needs")]
Specials = Annotated[float, Field(ge=0, le=10, description="How much it prizes special tiles on the board")]


class ChampionOptions(Options):
    notice: Notice = 1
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


class ExpertOptions(ChampionOptions):
    samples: Samples = 16
    lookahead: Lookahead = 0
    promise: Promise = 1


class Expert(Champion):
    name = "expert"
    summary = "Sees every swap, and imagines how new tiles may fall (Monte Carlo)"
    how = (
        "It tries every swap with a few refills of its own invention, and takes the best average. Tiles that "
        "the goal needs count extra, and so do specials. It never counts the moves left."
    )
    options_type = ExpertOptions
    counts_moves = False


class RegularOptions(ExpertOptions):
    notice: Notice = 0.6
    cascades: Cascades = "visible"
    goal: Goal = 2
    specials: Specials = 0.6


class Regular(Expert):
    name = "regular"
    summary = "Sees most swaps, and how the tiles on the board will fall"
    how = (
        "It misses some small matches. For the rest it follows the tiles as they fall, but gives new ones no "
        "thought. It minds the goal, likes specials, and never counts the moves left."
    )
    options_type = RegularOptions


class BeginnerOptions(ExpertOptions):
    notice: Notice = 0.35
    cascades: Cascades = "none"
    goal: Goal = 3
    specials: Specials = 0.5


class Beginner(Expert):
    name = "beginner"
    summary = "Spots a few swaps, and foresees no cascade"
    how = (
        "It overlooks most small matches. Of those that it sees, it takes the one that does most for the "
        "goal at once, or makes a special. It never counts the moves left."
    )
    options_type = BeginnerOptions
