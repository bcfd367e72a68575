"""Every lab, by the name of its game, in teaching order."""

from . import bandit, crawler, gridworld, snake

LABS = {
    "gridworld": gridworld.LAB,
    "bandit": bandit.LAB,
    "crawler": crawler.LAB,
    "snake": snake.LAB,
}
