"""What the browser draws and animates."""

from ..game import Json, State
from ..jit import Record
from ..records import fields_of
from . import arcade, classroom, ghosts, sight
from .board import ARCADE_GHOSTS, CAPSULE, CAUGHT, CONTENT, DOT, FATES, NONE, PACMAN, STOP, UNHARMED
from .rules import fright_moves
from .text import maze_lines

_FOODS = {DOT: "dot", CAPSULE: "capsule"}


def describe_board(state: State, tables: Record) -> Json:
    now, rules = fields_of(state), fields_of(tables)
    are_aimed = rules.behaviour == ARCADE_GHOSTS
    return {
        "rows": maze_lines(state, tables),
        "arcade": rules.arcade,
        "pacman": {"cell": now.pacman, "heading": now.heading},
        "ghosts": [
            _describe_ghost(state, tables, number, ghost, is_aimed=are_aimed)
            for number, ghost in enumerate(now.ghosts.tolist()[: now.ghost_count])
        ],
        "fright": fright_moves(state, tables),
        "fruit": {
            "cell": now.start,
            "points": arcade.fruit_points(state, tables),
            "left": now.fruit_left,
            "of": arcade.FRUIT_MOVES,
        }
        if now.fruit_left
        else None,
        "lives": now.lives if rules.arcade and rules.lives else None,
        "level": rules.first_level + min(now.cleared, rules.levels - 1),
        "sight": rules.sight or None,
        "age": now.age,
        "fate": FATES[now.fate],
        "over": not now.turn,
    }


def _describe_ghost(
    state: State, tables: Record, number: int, ghost: tuple[int, ...], *, is_aimed: bool
) -> Json | None:
    """None for one that an agent's copy leaves out."""
    cell, heading, progress, scared, away, home, gate = ghost
    if cell == NONE:
        return None
    speed, steered, scattering, x, y = ghosts.outlook(state, tables, number)
    has_target = is_aimed and not (steered or scared or away)
    return {
        "cell": cell,
        "heading": None if heading == STOP else heading,
        "progress": progress,
        "scared": scared,
        "away": away,
        "home": home,
        "gate": gate,
        "speed": speed,
        "steered": steered,
        "seen": sight.is_known(state, tables, number),
        "target": {"x": x, "y": y, "scattering": scattering} if has_target else None,
    }


def describe_events(before: State, tables: Record, player: int, action: int, after: State) -> Json:
    old, new = fields_of(before), fields_of(after)
    has_moved = new.moves != old.moves
    move = action if player == PACMAN else old.chosen.item(PACMAN) if has_moved else STOP
    cell = old.pacman if move == STOP else tables["neighbours"].item(old.pacman, move)
    food = "fruit" if old.fruit_left and cell == old.start else _FOODS.get(old.cells.item(cell) & CONTENT)
    eaten = [number for number in range(new.ghost_count) if has_moved and new.touched >> number & 1]
    streak = 0 if food == "capsule" else old.streak
    fate = new.fate if has_moved else UNHARMED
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
        "fate": FATES[fate],
        "caught_by": new.caught_by if fate == CAUGHT else None,
        "restarted": fate != UNHARMED and new.age == 0,
        "points": new.scores.item(PACMAN) - old.scores.item(PACMAN),
    }
