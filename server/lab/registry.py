"""Every lab, by the name of its game, in teaching order."""

from . import gridworld

LABS = {
    "gridworld": gridworld.LAB,
}
