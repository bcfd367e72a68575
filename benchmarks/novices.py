"""Scripted first-timers, who are slow and make mistakes. The ladders are measured against them."""

from qcade.agents.pacman.atlas import chart, new_atlas
from qcade.agents.pacman.bearings import ghost_cells, nearest_food
from qcade.agents.roster import make_agent
from qcade.engine.pacman.board import PACMAN, STOP
from qcade.engine.snake import board as snake_board
from qcade.engine.tetris.movement import placement_parts
from qcade.server.matches.setup import Seat

SLIPS = 0.1


class Novice:
    name = "novice"
    seat = Seat(name=name, holder=name)

    def __init__(self, game):
        self.game = game


class Novice2048(Novice):
    """Sees one move ahead, knows no corner strategy, slips, and now and then lets the clock run out."""

    def delay(self, dice):
        return 60_000 if dice.random() < 0.02 else dice.randint(1000, 4000)

    def choose(self, state, player, dice):
        legal = self.game.legal_actions(state, player)
        if dice.random() < SLIPS:
            return dice.choice(legal)
        sign = 1 if player == 0 else -1
        return max(legal, key=lambda a: (sign * self.looks(self.game.after(state, player, a)), dice.random()))

    def looks(self, state):
        cells = self.game.observe(state, 0)
        pairs = sum(((lines[1:] == lines[:-1]) & (lines[1:] > 0)).sum() for lines in (cells, cells.T))
        return (cells == 0).sum() + pairs / 2


class TetrisNovice(Novice):
    """Keeps the stack flat, never holds or attacks, and drops one piece in ten a column off."""

    def __init__(self, game):
        super().__init__(game)
        self.eye = make_agent(game, "dellacherie")

    def delay(self, dice):
        return dice.randint(1500, 3500)

    def choose(self, state, player, dice):
        ranked = [candidate.action for candidate in self.eye.decide(state, player, 0).candidates]
        meant = next(action for action in ranked if "hold" not in self.game.label(player, action))
        if dice.random() >= SLIPS:
            return meant
        beside = [a for a in ranked if self.way_of(a) in (self.way_of(meant, -1), self.way_of(meant, 1))]
        return dice.choice(beside or [meant])

    def way_of(self, action, off_by=0):
        swapped, spin, rotation, _row, column = placement_parts(action)
        return swapped, spin, rotation, column + off_by


class SnakeNovice(Novice):
    """Takes a second to spot food, heads straight for it, and turns late: past the fruit, or into a wall.

    It sees one cell ahead, and gives no thought to room, to its rival's next move or to closing walls.
    """

    LATE, LATE_WITH_DANGER_AHEAD = 0.3, 0.05

    def choose(self, state, player, dice):
        tables, head = self.game.tables, state["head"][player]
        straight = int(state["cells"][head] % 4)
        targets = {move: tables["neighbours"][head, move] for move in self.game.legal_actions(state, player)}
        clear = [move for move, cell in targets.items() if state["cells"][cell] < snake_board.WALL]
        food = state["fruit"] if state["bonus"] == snake_board.NONE else state["bonus"]
        has_spotted = min(state["hunger"][: self.game.players]) * self.game.beat(state).tick >= 1000

        def reluctance(move):
            away = sum(abs(int(tables[axis][targets[move]]) - int(tables[axis][food])) for axis in "xy")
            return away * has_spotted, move != straight, dice.random()

        is_late = dice.random() < (self.LATE if straight in clear else self.LATE_WITH_DANGER_AHEAD)
        return straight if is_late else min(clear, key=reluctance, default=straight)


class PacmanNovice(Novice):
    """Makes for the nearest dot or for prey close by, runs from a ghost at the last moment, and turns late.

    As a ghost it heads straight for Pac-Man, scared or not.
    """

    LATE, ALARM, TEMPTED = 0.3, 3, 5

    def __init__(self, game):
        super().__init__(game)
        self.atlas = new_atlas(game)

    def choose(self, state, player, dice):
        tables, distance, legal = (
            self.game.tables,
            self.atlas.distance,
            self.game.legal_actions(state, player),
        )
        chart(self.atlas, state, tables)
        ghost = state["ghosts"][0]
        here, straight = (
            (state["pacman"], state["heading"]) if player == PACMAN else (ghost["cell"], ghost["heading"])
        )
        ways = [way for way in legal if way != STOP]
        if dice.random() < self.LATE:
            return int(straight) if straight in ways else legal[-1]
        beside = tables["neighbours"][here]
        if player != PACMAN:
            return min(ways, key=lambda way: distance[state["pacman"], beside[way]])
        threats = [cell for cell in ghost_cells(state, scared=False) if distance[here, cell] <= self.ALARM]
        prey = [cell for cell in ghost_cells(state, scared=True) if distance[here, cell] <= self.TEMPTED]
        goal = prey[0] if prey else nearest_food(self.atlas, state, tables, int(here))

        def reluctance(way):
            lead = min((distance[cell, beside[way]] for cell in threats), default=0)
            return -lead, distance[goal, beside[way]], way != straight

        return min(ways, key=reluctance)


class Match3Novice(Novice):
    """Overlooks most matches, foresees no cascade, slips, and now and then lets the clock run out."""

    def __init__(self, game):
        super().__init__(game)
        self.eye = make_agent(game, "beginner")

    def delay(self, dice):
        return 60_000 if dice.random() < 0.02 else dice.randint(2000, 5000)

    def choose(self, state, player, dice):
        if dice.random() < SLIPS:
            return dice.choice(self.game.legal_actions(state, player))
        return self.eye.choose(state, player, dice.getrandbits(53))


NOVICES = {
    "2048": Novice2048,
    "tetris": TetrisNovice,
    "snake": SnakeNovice,
    "pacman": PacmanNovice,
    "match3": Match3Novice,
}
