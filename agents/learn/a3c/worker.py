"""One worker of A3C: its own games, its own copy of the network, and no lock on the shared one."""

import copy

from ..deep.network import chosen
from ..deep.practice import Practice
from ..deep.trainee import Trainee
from ..policy.loss import Loss, actor_critic_loss
from ..policy.options import PolicyTraining
from ..policy.rollout import Actor


class Worker:
    def __init__(self, shared: Trainee, practice: Practice, seed: int) -> None:
        self._shared = shared.partner()
        self._actor = Actor(copy.deepcopy(shared.network), shared.hardware, practice, seed)
        self.updates = 0

    def take_lesson(self, options: PolicyTraining) -> Loss | None:
        """Copy the shared weights, play on them, and apply the gradient to what they have since become."""
        own = self._actor.network
        own.load_state_dict(self._shared.network.state_dict())
        rollout = self._actor.roll_out(options, trace=1)  # n-step returns
        if not len(rollout.outputs):  # its one step only began new games
            return None
        gains = chosen(rollout.logs, rollout.outputs) * rollout.advantages
        loss = actor_critic_loss(gains, rollout.logs, rollout.values, rollout.returns, options)
        self._shared.descend(loss.total, options.rate, source=own)
        self.updates += 1
        return loss
