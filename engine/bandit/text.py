"""A position: a line for each arm, as in `2: 75% 6/10` for one that has paid on 6 of its 10 pulls."""

import re

from ..errors import InputError, shorten
from ..game import State
from ..grid_text import Mark, numbered_lines, split_headings
from ..jit import Record
from ..rules import CHANCE, OVER
from .rules import CERTAIN, NO_ARM, PLAYER, UNKNOWN

_ARM = re.compile(r"(?:\?|([0-9]{1,3})%)\s+([0-9]{1,9})\s*/\s*([0-9]{1,9})")


def write_position(tables: Record, state: State) -> str:
    lines = []
    for arm in range(tables["arms"]):
        odds = "?" if state["odds"][arm] == UNKNOWN else f"{state['odds'][arm]}%"
        lines.append(f"{arm + 1}: {odds} {state['wins'][arm]}/{state['pulls'][arm]}")
    if state["arm"] != NO_ARM:
        lines.append(f"spinning: {state['arm'] + 1}")
    return "\n".join(lines)


def read_position(tables: Record, text: str, state: State) -> None:
    names = [str(arm + 1) for arm in range(tables["arms"])]
    headings, others = split_headings(numbered_lines(text), [*names, "spinning"])
    for number, line in others:
        if line.strip():
            raise Mark(line, number, 1).error(f"expected an arm, as in `1: ? 6/10`, not {shorten(line)}")
    for arm, name in enumerate(names):
        if name not in headings:
            raise InputError(f"this game has {len(names)} arms, but there is no line for arm {name}")
        state["odds"][arm], state["wins"][arm], state["pulls"][arm] = _read_arm(tables, arm, headings[name])

    spinning = headings.get("spinning")
    state["arm"] = spinning.choice(names) if spinning else NO_ARM
    state["moves"] = state["pulls"].sum() + bool(spinning)
    if state["moves"] > tables["length"]:
        raise InputError(
            f"this game lasts {tables['length']} pulls, not {state['moves']}; raise the option pulls"
        )
    state["scores"] = state["wins"] @ tables["prizes"]
    state["turn"] = CHANCE if spinning else OVER if state["moves"] == tables["length"] else 1 << PLAYER


def _read_arm(tables: Record, arm: int, mark: Mark) -> tuple[int, int, int]:
    """Its odds, wins and pulls."""
    if not (found := _ARM.fullmatch(mark.text)):
        raise mark.error(f"expected odds or ?, then wins/pulls, as in `75% 6/10`, not {shorten(mark.text)}")
    odds, wins, pulls = int(found[1] or UNKNOWN), int(found[2]), int(found[3])
    if odds > CERTAIN or wins > pulls:
        raise mark.error("an arm cannot pay more often than it is pulled")
    if not tables["hidden"] and odds != tables["odds"][arm]:
        raise mark.error(f"this arm is known to pay {tables['odds'][arm]}% of the time; or set odds=hidden")
    return odds, wins, pulls
