"""Reading position text (see text.py). Kernels check no bounds, so whatever is accepted must be safe."""

import re

from ..errors import shorten
from ..game import State
from ..grid import DIRECTIONS
from ..grid_text import Mark, numbered_lines, split_headings
from ..jit import Record
from ..rules import CHANCE, OVER
from . import arcade, classroom, rules, sight
from .board import CELL, CONTENT, EXITS_SHIFT, FATES, MOST_GHOSTS, NONE, STOP, TRAIL, UNHARMED, WALL
from .lay import MAZE_MARKS, read_rows
from .maze import EATEN_CAPSULE, EATEN_DOT, lay_maze, reachable
from .text import ACTIONS, COUNTS

Headings = dict[str, Mark]

_GHOSTS = [f"{kind}-{number + 1}" for kind in ("ghost", "seen") for number in range(MOST_GHOSTS)]
_KEYS = ("score", "lives", *COUNTS, "fate", "pacman", *_GHOSTS, "trail", "chosen", "wished", "next")
_ACTOR = re.compile(r"row (\d+),? column (\d+)(?:,? (up|right|down|left))?((?:,? [a-z]+ \d+)*)")
_HIDDEN = re.compile(r"hidden(?:,? scared (\d+))?")


def read_position(text: str, state: State, tables: Record) -> None:
    written, lines = split_headings(numbered_lines(text), _KEYS)
    headings = {key: line._replace(text=" ".join(line.text.lower().split())) for key, line in written.items()}
    rows = read_rows(lines, MAZE_MARKS + EATEN_DOT + EATEN_CAPSULE)
    size, expected = f"{len(rows[0])}×{len(rows)}", f"{tables['width']}×{tables['height']}"
    if size != expected:
        raise rows[0][0].error(f"this maze is {size}, not {expected}; set the maze option to one of its size")
    lay_maze(rows, state, tables)
    rules.line_up(state, tables)
    _read_counts(headings, state, tables)
    _read_actors(headings, state, tables)
    _read_turn(headings, state, tables)
    state["lives"] = 0 if state["turn"] == OVER and state["deaths"] else tables["lives"]
    if "lives" in headings and tables["arcade"] and tables["lives"]:
        state["lives"] = headings["lives"].number(min(int(state["lives"]), 1), 99)
    if tables["sight"]:
        _read_trail(headings.get("trail"), state, tables)
    if state["left"] == 0 and state["turn"] != OVER:
        raise rows[0][0].error('nothing is left to eat; a finished game needs the line "next: nobody"')
    if state["streak"] + sum(state["ghosts"]["scared"] > 0) > MOST_GHOSTS:
        raise headings["streak"].error(f"one capsule cannot catch more than {MOST_GHOSTS} ghosts")


def _read_counts(headings: Headings, state: State, tables: Record) -> None:
    for key, (field, largest) in COUNTS.items():
        if key in headings:
            state[field] = headings[key].number(0, largest)
    score = headings["score"].number(-(10**12), 10**12) if "score" in headings else 0
    state["scores"] = score, -score
    if not tables["arcade"]:
        state["fruit_left"] = state["streak"] = 0
    if "fate" in headings:
        state["fate"] = headings["fate"].choice(FATES)


def _read_trail(line: Mark | None, state: State, tables: Record) -> None:
    """Where it stops short of a sighting, he was standing still."""
    entries = [line._replace(text=entry).number(0, 2**14 - 1) for entry in line.text.split()] if line else []
    cells, floor = [entry & sight.TRAIL_CELL for entry in entries], reachable(state, tables).nonzero()[0]
    if line and (len(entries) > TRAIL or not set(cells) <= set(floor.tolist())):
        raise line.error("this trail does not fit the maze")
    state["trail"][: state["unseen_for"].max()] = cells[-1] if cells else state["pacman"]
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


def _longest_fright(tables: Record) -> int:
    return arcade.LONGEST_FRIGHT if tables["arcade"] else classroom.SCARED_MOVES


def _read_ghost(line: Mark, ghost: Record, state: State, tables: Record, **more: int) -> dict[str, int]:
    scared, away = _longest_fright(tables), 127 if tables["arcade"] else 0
    cell, heading, counts = _read_actor(
        line, state, tables, progress=CELL - 1, scared=scared, away=away, **more
    )
    ways = int(state["cells"][cell]) >> EXITS_SHIFT
    if counts["away"] and (heading != STOP or counts["progress"] or counts["scared"]):
        raise line.error("a ghost that is away has no heading, progress or fright")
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


def _read_actors(headings: Headings, state: State, tables: Record) -> None:
    if line := headings.get("pacman"):
        state["pacman"], heading, _ = _read_actor(line, state, tables)
        state["heading"] = state["heading"] if heading == STOP else heading
        if not reachable(state, tables)[state["pacman"]]:
            raise line.error("Pac-Man cannot get there from his start")
    for key in filter(headings.__contains__, _GHOSTS):
        line, number = headings[key], int(key[-1]) - 1
        if number >= state["ghost_count"]:
            raise line.error(f"the maze has no ghost {number + 1}")
        if key.startswith("ghost") and (hidden := _HIDDEN.fullmatch(line.text)):
            ghost = state["ghosts"][number]
            ghost["cell"], ghost["away"] = NONE, 0
            ghost["scared"] = line._replace(text=hidden[1] or "0").number(0, _longest_fright(tables))
        elif key.startswith("ghost"):
            _read_ghost(line, state["ghosts"][number], state, tables)
            if tables["sight"]:
                state["sightings"][number] = state["ghosts"][number]
        elif tables["sight"]:
            counts = _read_ghost(line, state["sightings"][number], state, tables, ago=TRAIL + 1)
            state["unseen_for"][number] = counts["ago"]


def _read_turn(headings: Headings, state: State, tables: Record) -> None:
    if following := headings.get("next"):
        choice = following.choice(["nobody", "pacman", *_GHOSTS[: state["ghost_count"]]])
        if choice == 0:
            state["turn"] = OVER
        elif choice > 1:
            state["turn"], state["mover"] = CHANCE, choice - 2
            if state["ghosts"][choice - 2]["away"] or state["ghosts"][choice - 2]["cell"] == NONE:
                raise following.error("that ghost is not in the maze")
            if state["fate"] != UNHARMED:
                raise following.error("no ghost moves once the round has a fate")
    if state["cleared"] >= tables["levels"] or 0 < tables["limit_ms"] <= state["due"]:
        state["turn"] = OVER
    for player, key in enumerate(("chosen", "wished") if tables["players"] == 2 else ()):
        if line := headings.get(key):
            action = line.choice(DIRECTIONS if player else ACTIONS)
            is_open = player or action == STOP or state["cells"][state["pacman"]] >> EXITS_SHIFT + action & 1
            if state["turn"] != 0b11 or not is_open:
                raise line.error("only one player can have chosen, and only a move that is legal")
            state["chosen"][player] = action
            state["turn"] &= ~(1 << player)
