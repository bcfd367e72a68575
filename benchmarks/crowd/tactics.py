"""How the crowd chooses its moves from what a frame shows: cheaply, and well enough to last like a person."""

import itertools
import random

_WAYS = (0, -1), (1, 0), (0, 1), (-1, 0)
_STOP = 4
_QUICKLY_ABOVE = 12  # rows: a piece has less far to fall


def snake_step(view, player):
    """Towards the fruit, with no thought beyond the next cell."""
    width, own = view["width"], view["snakes"][player]
    taken = {*view["walls"], *itertools.chain.from_iterable(snake["body"] for snake in view["snakes"])}
    (row, column), (fruit_row, fruit_column) = (
        divmod(own["body"][0], width),
        divmod(view["fruit"] or 0, width),
    )

    def reluctance(way):
        x, y = column + _WAYS[way][0], row + _WAYS[way][1]
        is_clear = 0 <= x < width and 0 <= y < view["height"] and width * y + x not in taken
        return not is_clear, abs(x - fruit_column) + abs(y - fruit_row)

    return min((way for way in range(4) if way != (own["heading"] + 2) % 4), key=reluctance)


def pacman_step(view, player):
    """Pac-Man runs from a ghost that is close, and otherwise follows the dots. A ghost wanders."""
    if player:
        return random.randrange(4)
    rows, width = view["rows"], len(view["rows"][0])
    row, column = divmod(view["pacman"]["cell"], width)
    ghosts = [
        divmod(ghost["cell"], width) for ghost in view["ghosts"] if not (ghost["scared"] or ghost["away"])
    ]
    appeal = {}
    for way, (across, down) in enumerate(_WAYS):
        x, y = (column + across) % width, (row + down) % len(rows)
        if rows[y][x] not in "%-":
            room = min([4, *(abs(x - ghost_x) + abs(y - ghost_y) for ghost_y, ghost_x in ghosts)])
            appeal[way] = (
                room,
                rows[y][x] in ".o",
                way != (view["pacman"]["heading"] + 2) % 4,
                random.random(),
            )
    return max(appeal, key=appeal.get, default=_STOP)


STEPS = {"snake": snake_step, "pacman": pacman_step}


def pick_choice(choices):
    """Whichever scores most at once."""
    return max(choices, key=lambda choice: (choice["events"].get("points", 0), random.random()))["action"]


def tetris_keys(view, pieces):
    """Timed keys that drop the piece where it lies low and covers least."""
    rows, piece = view["rows"], pieces[view["queue"][0]]
    heights = [next((y + 1 for y in reversed(range(len(rows))) if rows[y][x] != "."), 0) for x in range(10)]

    def cost(placement):
        rotation, left = placement
        cells = piece["cells"][rotation]
        floor = max(heights[left + x] - y for x, y in cells)
        gaps = {x: floor + y - heights[left + x] for x, y in sorted(cells, reverse=True)}
        return 5 * sum(gaps.values()) + floor + sum(y for _, y in cells) / 4

    placements = [
        (rotation, left)
        for rotation, cells in enumerate(piece["cells"])
        for left in range(-min(cells)[0], 10 - max(cells)[0])
    ]
    rotation, left = min(placements, key=cost)
    shift = left - piece["spawn"][0]
    keys = [
        *([], ["cw"], ["cw", "cw"], ["ccw"])[rotation],
        *["right" if shift > 0 else "left"] * abs(shift),
        "drop",
    ]
    length = 450 if max(heights) > _QUICKLY_ABOVE else random.randint(700, 1500)
    return [[length * (number + 1) // len(keys), key] for number, key in enumerate(keys)]
