"""The `dqn` agent: one look by the network, and the legal move that it values most."""

from ....engine.jit import Array
from ...decision import Term
from ...weights_file import weights_option
from ..deep.agent import NetworkAgent, NetworkOptions, Opinion


class DqnOptions(NetworkOptions):
    weights: str = weights_option("dqn")


class DqnAgent(NetworkAgent):
    name = "dqn"
    summary = "Asks a neural network what each move is worth (deep Q-network)"
    how = (
        "A network learned from its own games how much reward follows each move. It looks at the position "
        "once and plays the legal move that it values most, with no search."
    )
    options_type = DqnOptions
    unit = "discounted reward"
    unsticking_temperature = 0.05

    def _look(self, planes: Array, allowed: Array) -> tuple[float, Array]:
        return self._judge.duel(planes)

    def _values(self, opinion: Opinion) -> Array:
        return opinion.position_value + opinion.preferences

    def _terms(self, opinion: Opinion, place: int) -> list[Term]:
        advantage = float(opinion.preferences[place])
        return [Term("the position", opinion.position_value), Term("this move's advantage", advantage)]
