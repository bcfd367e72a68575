"""A Pac-Man position as text: optional `key: value` lines, then the maze. A `.lay` file is a position too.

    score: 8
    pacman: row 2, column 3, right
    ghost-1: row 2, column 6, left, progress 8, scared 12
    %%%%%%%%
    %P_.o 1%
    %%%%%%%%

The maze marks where everyone starts, with `_` for an eaten dot and `x` for an eaten capsule. Anyone with no
line is still there.
"""

import re

from ..errors import shorten
from ..game import State
from ..grid import DIRECTIONS
from ..grid_text import Mark
from ..jit import Record
from ..rules import CHANCE, OVER
from . import arcade, classroom, rules
from .board import CELL, CONTENT, DOOR, EXITS_SHIFT, FATES, MOST_GHOSTS, NONE, STOP, TRAIL, WALL
from .lay import MAZE_MARKS, numbered_lines, read_rows
from .maze import CODES, EATEN_CAPSULE, EATEN_DOT, lay_maze

ACTIONS = (*DIRECTIONS, "stop")

_HEADING = re.compile(r"\s*([a-z][\w-]*)\s*:\s*(.*)", re.IGNORECASE)
_MARKS = {code: mark for mark, code in CODES.items()} | {DOOR | WALL: "-", 0: " "}
_COUNTS = {  # key: field, largest
    "moves": ("moves", 10**9),
    "clock": ("due", 10**12),
    "age": ("age", 10**9),
    "phase": ("phase_clock", 10**9),
    "deaths": ("deaths", 10**9),
    "fruit": ("fruit_left", arcade.FRUIT_MOVES),
    "cleared": ("cleared", 99),
    "streak": ("streak", MOST_GHOSTS),
    "eaten": ("touched", 2**MOST_GHOSTS - 1),
    "caught-by": ("caught_by", MOST_GHOSTS - 1),
}
_GHOSTS = [f"{kind}-{number + 1}" for kind in ("ghost", "seen") for number in range(MOST_GHOSTS)]
_KEYS = ("score", "lives", *_COUNTS, "fate", "pacman", *_GHOSTS, "trail", "chosen", "wished", "next")
_ACTOR = re.compile(r"row (\d+),? column (\d+)(?:,? (up|right|down|left))?((?:,? [a-z]+ \d+)*)")


def write_position(state: State, tables: Record) -> str:
    def actor(cell: int, heading: int, **counts: int) -> str:
        row, column = divmod(int(cell), int(tables["width"]))
        parts = [
            f"row {row + 1}",
            f"column {column + 1}",
            *([DIRECTIONS[heading]] if heading != STOP else []),
        ]
        return ", ".join(parts + [f"{key} {count}" for key, count in counts.items() if count])

    def ghost(record: Record, **more: int) -> str:
        counts = {key: record[key] for key in ("progress", "scared", "away")} | more
        return "hidden" if record["cell"] == NONE else actor(record["cell"], record["heading"], **counts)

    headings = {"score": state["scores"][0], "lives": state["lives"] * tables["arcade"]}
    headings |= {key: state[field] for key, (field, _) in _COUNTS.items()}
    headings |= {
        "fate": state["fate"] and FATES[state["fate"]],
        "pacman": actor(state["pacman"], state["heading"]),
    }
    for number in range(state["ghost_count"]):
        headings[f"ghost-{number + 1}"] = ghost(state["ghosts"][number])
        if tables["sight"]:
            headings[f"seen-{number + 1}"] = ghost(
                state["sightings"][number], ago=state["unseen_for"][number]
            )
    headings["trail"] = " ".join(map(str, state["trail"].tolist())) if state["trail"].any() else ""
    for key, chosen in zip(("chosen", "wished"), state["chosen"], strict=True):
        headings[key] = chosen != NONE and ACTIONS[chosen]
    headings["next"] = {OVER: "nobody", CHANCE: f"ghost-{state['mover'] + 1}"}.get(int(state["turn"]))
    lines = [f"{key}: {value}" for key, value in headings.items() if value]
    return "\n".join(lines + maze_lines(state, tables)) + "\n"


def maze_lines(state: State, tables: Record) -> list[str]:
    marks = [_MARKS[code] for code in (state["cells"][: tables["size"]] & (DOOR | CONTENT)).tolist()]
    marks[state["start"]] = "P"
    for number in range(state["ghost_count"]):
        marks[state["ghosts"][number]["home"]] = str(number + 1)
    width = int(tables["width"])
    return ["".join(marks[first : first + width]) for first in range(0, len(marks), width)]


def read_position(text: str, state: State, tables: Record) -> None:
    headings: dict[str, Mark] = {}
    lines = []
    for number, line in numbered_lines(text):
        if heading := _HEADING.match(line):
            key = Mark(heading[1].lower(), number, heading.start(1) + 1)
            if key.text not in _KEYS:
                raise key.error(f"unknown key {shorten(key.text)}; choose from: {', '.join(_KEYS)}")
            if key.text in headings:
                raise key.error(f"{key.text} is given twice")
            headings[key.text] = Mark(" ".join(heading[2].lower().split()), number, heading.start(2) + 1)
        else:
            lines.append((number, line))
    rows = read_rows(lines, MAZE_MARKS + EATEN_DOT + EATEN_CAPSULE)
    if (len(rows[0]), len(rows)) != (tables["width"], tables["height"]):
        raise rows[0][0].error(
            f"this maze is {len(rows[0])}×{len(rows)}, but the game's {tables['width']}×{tables['height']}; "
            "give a maze of that size as the game's maze option"
        )
    lay_maze(rows, state, tables)
    rules.line_up(state, tables)
    _read_counts(headings, state, tables)
    _read_actors(headings, state, tables)
    _read_turn(headings, state, tables)


def _read_counts(headings: dict[str, Mark], state: State, tables: Record) -> None:
    for key, (field, largest) in _COUNTS.items():
        if key in headings:
            state[field] = headings[key].number(0, largest)
    score = headings["score"].number(-(10**12), 10**12) if "score" in headings else 0
    state["scores"] = score, -score
    is_over = "next" in headings and headings["next"].text == "nobody"
    state["lives"] = headings["lives"].number(1, 99) if "lives" in headings else tables["lives"]
    if is_over and "lives" not in headings and state["deaths"]:
        state["lives"] = 0
    if "fate" in headings:
        state["fate"] = headings["fate"].choice(FATES)
    if trail := headings.get("trail"):
        entries = [trail._replace(text=entry).number(0, 2**14 - 1) for entry in trail.text.split()]
        if len(entries) > TRAIL or any(entry % 2**11 >= tables["size"] for entry in entries):
            raise trail.error("this trail does not fit the maze")
        state["trail"][: len(entries)] = entries


def _read_actor(line: Mark, state: State, tables: Record, **largest: int) -> tuple[int, int, dict[str, int]]:
    found = _ACTOR.fullmatch(line.text)
    if not found:
        raise line.error('expected a place such as "row 2, column 5, left"')
    row = line._replace(text=found[1]).number(1, int(tables["height"]))
    column = line._replace(text=found[2]).number(1, int(tables["width"]))
    cell = (row - 1) * int(tables["width"]) + column - 1
    if state["cells"][cell] & CONTENT == WALL:
        raise line.error("that cell is a wall")
    counts = dict.fromkeys(largest, 0)
    for key, count in re.findall(r"([a-z]+) (\d+)", found[4]):
        if key not in largest:
            raise line.error(f"unknown word {shorten(key)}; choose from: {', '.join(largest) or 'none'}")
        counts[key] = line._replace(text=count).number(0, largest[key])
    return cell, DIRECTIONS.index(found[3]) if found[3] else STOP, counts


def _read_ghost(line: Mark, ghost: Record, state: State, tables: Record, **more: int) -> dict[str, int]:
    scared, away = (127, 127) if tables["arcade"] else (classroom.SCARED_MOVES, 0)
    cell, heading, counts = _read_actor(
        line, state, tables, progress=CELL - 1, scared=scared, away=away, **more
    )
    ways = int(state["cells"][cell]) >> EXITS_SHIFT
    if not counts["away"] and not (ways >> heading & 1 if counts["progress"] else ways):
        raise line.error("a ghost must have a way to go, and one between cells must be heading along it")
    if heading != STOP and not counts["progress"] and tables["arcade"] and not ways >> (heading ^ 2) & 1:
        raise line.error("a ghost cannot have come out of a wall; leave out its heading")
    if not tables["arcade"] and counts["progress"] not in (0, CELL // 2 * bool(counts["scared"])):
        raise line.error("in the classroom only a scared ghost is between cells, at progress 8")
    ghost["cell"], ghost["heading"] = cell, heading
    for key in ("progress", "scared", "away"):
        ghost[key] = counts[key]
    return counts


def _read_actors(headings: dict[str, Mark], state: State, tables: Record) -> None:
    if line := headings.get("pacman"):
        state["pacman"], heading, _ = _read_actor(line, state, tables)
        state["heading"] = state["heading"] if heading == STOP else heading
    for key in filter(headings.__contains__, _GHOSTS):
        line, number = headings[key], int(key[-1]) - 1
        if number >= state["ghost_count"]:
            raise line.error(f"the maze has no ghost {number + 1}")
        if key.startswith("ghost") and line.text == "hidden":
            ghost = state["ghosts"][number]
            ghost["cell"], ghost["away"] = NONE, 0
        elif key.startswith("ghost"):
            _read_ghost(line, state["ghosts"][number], state, tables)
            if tables["sight"]:
                state["sightings"][number] = state["ghosts"][number]
        elif tables["sight"]:
            counts = _read_ghost(line, state["sightings"][number], state, tables, ago=TRAIL + 1)
            state["unseen_for"][number] = counts["ago"]


def _read_turn(headings: dict[str, Mark], state: State, tables: Record) -> None:
    if following := headings.get("next"):
        choice = following.choice(["nobody", "pacman", *_GHOSTS[: state["ghost_count"]]])
        if choice == 0:
            state["turn"] = OVER
        elif choice > 1:
            state["turn"], state["mover"] = CHANCE, choice - 2
            if state["ghosts"][choice - 2]["away"] or state["ghosts"][choice - 2]["cell"] == NONE:
                raise following.error("that ghost is not in the maze")
    if state["left"] == 0:
        state["turn"] = OVER
    for player, key in enumerate(("chosen", "wished") if tables["players"] == 2 else ()):
        if line := headings.get(key):
            action = line.choice(DIRECTIONS if player else ACTIONS)
            is_open = player or action == STOP or state["cells"][state["pacman"]] >> EXITS_SHIFT + action & 1
            if state["turn"] != 0b11 or not is_open:
                raise line.error("only one player can have chosen, and only a move that is legal")
            state["chosen"][player] = action
            state["turn"] &= ~(1 << player)
