"""One worker of A3C: its own games, its own copy of the network, and no lock on the shared one."""

import copy

from torch import Tensor

from ...workers import rehearse, workers
from ..deep.network import chosen
from ..deep.practice import Practice
from ..deep.trainee import Trainee, gradients_of
from ..policy.loss import Loss, actor_critic_loss
from ..policy.options import PolicyTraining
from ..policy.rollout import Actor, Progress


class Worker:
    def __init__(self, shared: Trainee, practice: Practice, seed: int) -> None:
        self._shared = shared.partner()
        self._actor = Actor(copy.deepcopy(shared.network), shared.hardware, practice, seed)
        self.updates = 0

    def warm_up(self, options: PolicyTraining, jobs: int) -> None:
        rehearse(jobs, _study, self._actor, options)

    def take_lesson(self, options: PolicyTraining) -> Loss | None:
        """Copy the shared weights, play on them, and apply the gradient to what they have since become."""
        self._actor.network.load_state_dict(self._shared.network.state_dict())
        with workers(1, processes=False) as executor:  # this thread, unless there is a cluster
            progress, loss, gradients = executor.submit(_study, self._actor, options).result()
        self._actor.catch_up(progress)
        if loss:
            self._shared.follow(gradients, options.rate)
            self.updates += 1
        return loss


def _study(actor: Actor, options: PolicyTraining) -> tuple[Progress, Loss | None, tuple[Tensor, ...]]:
    rollout = actor.roll_out(options, trace=1)  # n-step returns
    if not len(rollout.outputs):  # its one step only began new games
        return actor.progress, None, ()
    gains = chosen(rollout.logs, rollout.outputs) * rollout.advantages
    loss = actor_critic_loss(gains, rollout.logs, rollout.values, rollout.returns, options)
    return actor.progress, loss.detached(), gradients_of(loss.total, actor.network)
