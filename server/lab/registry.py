"""Every lab, by the name of its game, in teaching order."""

from . import crawler, gridworld, snake

LABS = {
    "gridworld": gridworld.LAB,
    "crawler": crawler.LAB,
    "snake": snake.LAB,
}
