"""The `ppo` and `a3c` agents, which differ only in how their networks learned."""

from ....engine.jit import Array
from ...weights_file import weights_option
from ..deep.agent import NetworkAgent, NetworkOptions, Opinion, softmax

_PLAYING = "It looks at the position once, with no search, and gives each legal move a probability."


class PolicyAgent(NetworkAgent):
    unit = "probability"
    unsticking_temperature = 1  # the policy as it learned

    def _look(self, planes: Array, allowed: Array) -> tuple[float, Array]:
        return self._judge.policy(planes, allowed)

    def _values(self, opinion: Opinion) -> Array:
        return softmax(opinion.preferences)


class PpoOptions(NetworkOptions):
    weights: str = weights_option("ppo")


class PpoAgent(PolicyAgent):
    name = "ppo"
    summary = "Follows a neural network's habits, learned in cautious steps (proximal policy optimisation)"
    how = (
        "A network played batches of games, and after each made the moves that had paid better than expected "
        f"a little likelier, but never much likelier at once. {_PLAYING}"
    )
    options_type = PpoOptions


class A3cOptions(NetworkOptions):
    weights: str = weights_option("a3c")


class A3cAgent(PolicyAgent):
    name = "a3c"
    summary = (
        "Follows a neural network's habits, learned by several workers at once (asynchronous actor-critic)"
    )
    how = (
        "Several workers played games of their own, and each nudged one shared network towards the moves "
        f"that had paid better than expected, without waiting for the others. {_PLAYING}"
    )
    options_type = A3cOptions
