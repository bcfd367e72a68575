"""The Crawler as a Game."""

import numpy as np
from pydantic import Field

from ..game import Game, Json, Observation, State
from ..grid_text import Mark, numbered_lines, split_headings
from ..jit import Array, new_record
from ..rules import CHANCE
from ..specs import Options
from . import rules
from .body import ARM, HAND
from .picture import draw_robot
from .rules import ACTIONS, POSES, ROBOT, START, notches_of, pose_of

_KEYS = "score", "moves", "arm", "hand"


class CrawlerOptions(Options):
    discount: float = Field(
        0.96,
        ge=0,
        le=0.999,
        description="γ: what planners and learners take distance to be worth one move earlier",
    )
    moves: int = Field(
        1000, ge=1, le=10**9, description="A walk never ends, so evaluation and training cut it off here"
    )


class Crawler(Game):
    name = "crawler"
    title = "Crawler"
    blurb = "A robot with one arm and no instructions, which teaches itself to walk."
    roles = ("works the arm",)
    options_type = CrawlerOptions
    contests = ()
    step_limit = 1000
    players = 1
    observation = Observation((2,), np.int64, 0, HAND.notches - 1)
    options: CrawlerOptions

    def __init__(self, options: CrawlerOptions) -> None:
        super().__init__(options)
        self.blank, self.tables = new_record(rules.STATE), rules.make_tables()

    @property
    def move_limit(self) -> int:
        return self.options.moves

    def every_state(self) -> Array:
        """The robot about to move from each pose, in order."""
        states = np.zeros(POSES, rules.STATE)
        states["pose"], states["turn"] = np.arange(POSES), 1 << ROBOT
        return states

    def pose_name(self, pose: int) -> str:
        arm, hand = notches_of(pose)
        return f"arm {ARM.degrees(arm):g}°, hand {HAND.degrees(hand):g}°"

    def action_count(self, player: int) -> int:
        return 0 if player == CHANCE else len(ACTIONS)

    def label(self, player: int, action: int) -> str:
        return ACTIONS[action]

    def to_text(self, state: State) -> str:
        values = state["scores"][ROBOT].item(), state["moves"], *notches_of(state["pose"])
        return "".join(f"{key}: {value}\n" for key, value in zip(_KEYS, values, strict=True))

    def read_text(self, text: str, state: State) -> None:
        """Whatever is left out is as at the start."""
        headings, others = split_headings(numbered_lines(text), _KEYS)
        for number, line in others:
            if line.strip():
                raise Mark(line, number, 1).error("a position is lines such as  arm: 4  and  hand: 6")

        def whole(key: str, usual: int, highest: int) -> int:
            return headings[key].number(0, highest) if key in headings else usual

        arm, hand = notches_of(START)
        state["pose"] = pose_of(whole("arm", arm, ARM.notches - 1), whole("hand", hand, HAND.notches - 1))
        state["scores"] = headings["score"].decimal(10**15) if "score" in headings else 0
        state["moves"], state["turn"] = whole("moves", 0, 10**15), 1 << ROBOT

    def view(self, state: State) -> Json:
        arm, hand = notches_of(state["pose"])
        return {"arm": arm, "hand": hand, "distance": float(state["scores"][ROBOT])}

    def events(self, before: State, player: int, action: int, after: State) -> Json:
        return {"reward": float(self.tables["gains"][before["pose"], action])}

    def picture(self, state: State) -> Array:
        return draw_robot(**self.view(state))

    def won(self, state: State) -> bool:
        return False


GAME = Crawler
