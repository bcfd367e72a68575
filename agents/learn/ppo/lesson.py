"""One round of proximal policy optimisation."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor

from ..deep.network import chosen
from ..deep.trainee import Trainee
from ..policy.loss import Loss, actor_critic_loss
from ..policy.rollout import Actor, Progress, rows_of
from .options import PpoTraining


def take_lesson(trainee: Trainee, actor: Actor, options: PpoTraining) -> Iterator[Loss]:
    """Yields the loss of each update."""
    with torch.no_grad():
        rollout = actor.roll_out(options, options.trace)
    moves = len(rollout.outputs)
    for _ in range(options.epochs if moves else 0):
        shuffled = trainee.hardware.tensor(actor.dice.permutation(moves))
        for rows in shuffled.tensor_split(max(1, round(moves / options.batch))):
            then = rows_of(rollout, rows)
            with trainee.hardware.autocast():
                logs, values = trainee.network.policy(then.planes, then.allowed)
            ratios = chosen(logs - then.logs, then.outputs).exp()
            gains = clipped_gains(ratios, then.advantages, options.clip)
            loss = actor_critic_loss(gains, logs, values, then.returns, options)
            trainee.descend(loss.total, options.rate)
            loss.readings["clipped"] = ((ratios - 1).abs() > options.clip).float().mean().item()
            yield loss


class Study(NamedTuple):
    everything: dict[str, Tensor]
    progress: Progress
    loss: Loss | None
    """Of its last update."""


def study_apart(trainee: Trainee, options: PpoTraining, seconds: float, actor: Actor) -> Study:
    """Lessons on another machine, one at least."""
    deadline, last = time.monotonic() + seconds, None
    while True:
        for loss in take_lesson(trainee, actor, options):
            last = loss.detached()
        if time.monotonic() >= deadline:
            return Study(trainee.everything(), actor.progress, last)


def clipped_gains(ratios: Tensor, advantages: Tensor, clip: float) -> Tensor:
    """`ratios` are of each move's probability now to when it was played. Past the clip, no more is gained."""
    return torch.minimum(ratios * advantages, ratios.clamp(1 - clip, 1 + clip) * advantages)
