"""What the browser draws and animates."""

from ..game import Json, State
from ..jit import Record
from . import arcade, classroom, ghosts, sight
from .board import ARCADE_GHOSTS, CAPSULE, CONTENT, DOT, FATES, NONE, PACMAN, STOP, UNHARMED
from .rules import fright_moves
from .text import maze_lines


def describe_board(state: State, tables: Record) -> Json:
    is_arcade = bool(tables["arcade"])
    return {
        "rows": maze_lines(state, tables),
        "arcade": is_arcade,
        "pacman": {"cell": int(state["pacman"]), "heading": int(state["heading"])},
        "ghosts": [_describe_ghost(state, tables, number) for number in range(state["ghost_count"])],
        "fright": fright_moves(state, tables),
        "fruit": {
            "cell": int(state["start"]),
            "points": arcade.fruit_points(state, tables),
            "left": int(state["fruit_left"]),
            "of": arcade.FRUIT_MOVES,
        }
        if state["fruit_left"]
        else None,
        "lives": int(state["lives"]) if is_arcade and tables["lives"] else None,
        "level": int(tables["first_level"] + min(state["cleared"], tables["levels"] - 1)),
        "sight": int(tables["sight"]) or None,
        "age": int(state["age"]),
        "fate": FATES[state["fate"]],
        "over": not state["turn"],
    }


def _describe_ghost(state: State, tables: Record, number: int) -> Json | None:
    """None for one that an agent's copy leaves out."""
    ghost = state["ghosts"][number]
    shown = dict(zip(ghost.dtype.names, ghost.item(), strict=True))
    if shown["cell"] == NONE:
        return None
    speed, steered, scattering, x, y = ghosts.outlook(state, tables, number)
    has_target = tables["behaviour"] == ARCADE_GHOSTS and not (steered or shown["scared"] or shown["away"])
    return shown | {
        "heading": None if shown["heading"] == STOP else shown["heading"],
        "speed": speed,
        "steered": steered,
        "seen": sight.is_known(state, tables, number),
        "target": {"x": x, "y": y, "scattering": scattering} if has_target else None,
    }


def describe_events(before: State, tables: Record, player: int, action: int, after: State) -> Json:
    has_moved = bool(after["moves"] != before["moves"])
    move = action if player == PACMAN else int(before["chosen"][PACMAN]) if has_moved else STOP
    cell = int(before["pacman"] if move == STOP else tables["neighbours"][before["pacman"], move])
    food = {DOT: "dot", CAPSULE: "capsule"}.get(int(before["cells"][cell]) & CONTENT)
    if before["fruit_left"] and cell == before["start"]:
        food = "fruit"
    eaten = [number for number in range(after["ghost_count"]) if has_moved and after["touched"] >> number & 1]
    streak = 0 if food == "capsule" else int(before["streak"])
    is_fateful = has_moved and after["fate"] != UNHARMED
    return {
        "moved": has_moved,
        "player": player,
        "action": action,
        "to": cell,
        "ate": food if has_moved else None,
        "ghosts_eaten": [
            {
                "ghost": number,
                "points": arcade.FIRST_GHOST_POINTS << streak + place
                if tables["arcade"]
                else classroom.GHOST_POINTS,
            }
            for place, number in enumerate(eaten)
        ],
        "fate": FATES[after["fate"]] if is_fateful else "none",
        "caught_by": int(after["caught_by"]) if is_fateful and FATES[after["fate"]] == "caught" else None,
        "restarted": bool(is_fateful and after["age"] == 0),
        "points": int(after["scores"][PACMAN] - before["scores"][PACMAN]),
    }
