"""Snake's rules as docs/snake.md gives them, in plain Python. A body is a list of cells, head first.

It is told how each level begins and where chance puts the fruit, and works out everything else.
"""

from dataclasses import dataclass

OFFSETS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


@dataclass
class Snake:
    body: list
    heading: int
    hunger: int = 0
    growing: bool = False


class Reference:
    def __init__(self, options, starts):
        self.options, self.starts = options, starts
        self.width, self.height = starts[0]["width"], starts[0]["height"]
        self.level = self.eaten = self.score = self.clock = self.moves = self.crashes = 0
        self.fates, self.wins, self.over = ["none"] * options.snakes, [0, 0], False
        self.lay_out()

    def lay_out(self):
        start = self.starts[self.level]
        self.walls = set(start["walls"])
        self.snakes = [Snake(list(snake["body"]), snake["heading"]) for snake in start["snakes"]]
        self.fruit, self.bonus, self.bonus_left, self.age = None, None, 0, 0

    def free_cells(self):
        taken = {*self.walls, self.fruit, self.bonus, *(cell for snake in self.snakes for cell in snake.body)}
        return [cell for cell in range(self.width * self.height) if cell not in taken]

    def awaits_fruit(self):
        is_due = self.fruit is None or (self.bonus is None and self.bonus_left > 0)
        return is_due and not self.over and bool(self.free_cells())

    def put_fruit(self, cell):
        if self.fruit is None:
            self.fruit = cell
        else:
            self.bonus = cell

    def neighbour(self, cell, direction):
        x, y = cell % self.width + OFFSETS[direction][0], cell // self.width + OFFSETS[direction][1]
        if self.options.wrap:
            x, y = x % self.width, y % self.height
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def move(self, directions):
        self.moves += 1
        self.age += 1
        self.clock += round(1000 / (self.options.speed + self.level / 2))
        for snake, direction in zip(self.snakes, directions, strict=True):
            snake.heading = direction
        targets = [self.neighbour(snake.body[0], snake.heading) for snake in self.snakes]
        if len(targets) == 2:
            self.move_together(targets)
            return
        self.move_alone(self.snakes[0], targets[0])
        if self.over:
            return
        if self.options.seconds:
            if self.clock >= 1000 * self.options.seconds:
                self.end("time")
        elif self.snakes[0].hunger == max(200, 4 * self.width * self.height):
            self.end("circled")

    def end(self, fate):
        self.fates, self.over = [fate], True

    def rest(self):
        self.lay_out()
        self.clock += 3000

    def move_alone(self, snake, target):
        solid = snake.body if self.options.tail == "solid" else snake.body[:-1]
        self.fates = ["wall" if target in {None, *self.walls} else "itself" if target in solid else "none"]
        if self.fates != ["none"]:
            self.crashes += 1
            if self.options.seconds:
                self.rest()
            else:
                self.over = True
            return
        ate = target == self.fruit
        snake.body = [target, *(snake.body if ate and self.options.grow else snake.body[:-1])]
        snake.hunger += 1
        self.score += 5 * (target == self.bonus)
        self.bonus_left = 0 if target == self.bonus else max(self.bonus_left - 1, 0)
        if self.bonus_left == 0:
            self.bonus = None
        if ate:
            self.eat(snake)

    def eat(self, snake):
        self.fruit, snake.hunger = None, 0
        self.score += 1
        self.eaten += 1
        if not self.free_cells():
            self.bonus, self.bonus_left = None, 0
        if self.options.bonus and self.eaten % 5 == 0 and self.bonus is None and len(self.free_cells()) > 1:
            self.bonus_left = (self.width + self.height) * 2 // 3
        if not self.free_cells():
            self.end("filled")
        elif self.options.levels and self.eaten % 10 == 0:
            if self.level == len(self.starts) - 1:
                self.end("toured")
            else:
                self.level += 1
                self.rest()

    def move_together(self, targets):
        rests = [snake.body if snake.growing else snake.body[:-1] for snake in self.snakes]
        self.fates = [self.fate_in_duel(own, targets, rests) for own in (0, 1)]
        if self.fates != ["none", "none"]:
            self.end_round()
            return
        for snake, target, rest in zip(self.snakes, targets, rests, strict=True):
            snake.body, snake.growing = [target, *rest], target == self.fruit
            snake.hunger = 0 if snake.growing else snake.hunger + 1
        if self.fruit in targets:
            self.fruit = None
            self.eaten += 1
        self.close_in()

    def fate_in_duel(self, own, targets, rests):
        target, rival = targets[own], 1 - own
        causes = {
            "wall": target is None or target in self.walls,
            "itself": target in rests[own],
            "rival": target in rests[rival],
            "starved": self.snakes[own].hunger == 99 and target != self.fruit,
            "head-on": target == targets[rival] and len(rests[own]) <= len(rests[rival]),
        }
        return next((fate for fate, applies in causes.items() if applies), "none")

    def end_round(self):
        self.wins = [wins + (fate == "none") for wins, fate in zip(self.wins, self.fates, strict=True)]
        self.score = self.wins[0] - self.wins[1]
        self.crashes += 1
        self.over = self.options.wins in self.wins or self.crashes == 3 * self.options.wins
        if not self.over:
            self.rest()

    def close_in(self):
        for cell in {*self.free_cells(), self.fruit} - {None}:
            y, x = divmod(cell, self.width)
            ring = min(x, y, self.width - 1 - x, self.height - 1 - y)
            if self.age >= (45 + 3 * ring) * self.options.speed:
                self.walls.add(cell)
        if self.fruit in self.walls:
            self.fruit = None
