"""`qcade solve`."""

import os
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .output import JsonFlag, console, counted, print_json

if TYPE_CHECKING:
    from ...engine.game import Json
    from ...engine.gridworld.game import Gridworld

_ARROWS = {"up": "↑", "right": "→", "down": "↓", "left": "←", "exit": "*"}


Method = Literal["value", "policy", "sweeping"]


def solve(
    grid: Annotated[
        str, typer.Argument(metavar="GRID", help="A file, or textbook, bridge, discount, cliff or maze.")
    ],
    method: Annotated[
        Method, typer.Option(help="Value iteration, policy iteration or prioritised sweeping.")
    ] = "value",
    discount: Annotated[float, typer.Option(metavar="G", help="A reward's worth one move earlier.")] = 0.9,
    noise: Annotated[float, typer.Option(metavar="N", help="The chance that a move slips sideways.")] = 0.2,
    living_reward: Annotated[float, typer.Option(metavar="R", help="Paid for every move but an exit.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Find a gridworld's values and its best policy.

    A grid's file has a row on each line, with spaces, tabs or commas between its cells: . or _ for floor,
    # for a wall, S for the start, and a number for an exit that pays it.

    \b
    Examples:
      qcade solve textbook
      qcade solve my_grid.txt --method sweeping --discount 1 --living-reward -0.04
    """
    from .compile_notice import compile_notice

    settings = {"discount": discount, "noise": noise, "living_reward": living_reward}
    with compile_notice():
        solution = {"method": method, **settings, **_solution(_gridworld(grid, settings), method)}
    (print_json if as_json else _print_solution)(solution)


def _gridworld(grid: str, settings: dict[str, float]) -> "Gridworld":
    from ...engine.gridworld.game import Gridworld, GridworldOptions
    from ...engine.gridworld.grid import BUILT_IN

    is_file = grid not in BUILT_IN and os.path.exists(grid)  # noqa: PTH110 - Path raises
    return Gridworld(
        GridworldOptions.parse("gridworld", {"grid": Path(grid) if is_file else grid, **settings})
    )


def _solution(game: "Gridworld", method: str) -> "Json":
    import numpy as np

    from ...agents.gridworld.planning import model_of
    from ...agents.plan.methods import PLANNERS

    model = model_of(game)
    planner = PLANNERS[method](model.mdp)
    planner.advance(0)  # loads the kernel off the clock
    started = time.perf_counter()
    planner.solve()
    seconds = time.perf_counter() - started
    values, policy = np.full((2, game.height, game.width), None)
    values.flat[model.states["cell"]] = planner.values[:-1].tolist()
    policy.flat[model.states["cell"]] = [game.label(0, action) for action in planner.policy().tolist()]
    return {
        "title": planner.title,
        "states": model.mdp.end,
        "backups": planner.backups,
        "seconds": seconds,
        "values": values.tolist(),
        "policy": policy.tolist(),
    }


def _print_solution(solution: "Json") -> None:
    cells = [
        ["#  " if move is None else f"{value:z.4f} {_ARROWS[move]}" for value, move in zip(*row, strict=True)]
        for row in zip(solution["values"], solution["policy"], strict=True)
    ]
    size = max(len(cell) for row in cells for cell in row)
    effort = f"{counted(solution['states'], 'state')} in {counted(solution['backups'], 'backup')}"
    console().print(f"{solution['title']} valued {effort}. * marks an exit.\n", style="bold", soft_wrap=True)
    print("\n".join("   ".join(cell.rjust(size) for cell in row).rstrip() for row in cells))
