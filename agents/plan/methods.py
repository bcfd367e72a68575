"""The planners, by name."""

from .planner import Planner
from .policy_iteration import PolicyIteration
from .sweeping import PrioritisedSweeping
from .value_iteration import ValueIteration

PLANNERS: dict[str, type[Planner]] = {
    "value": ValueIteration,
    "policy": PolicyIteration,
    "sweeping": PrioritisedSweeping,
}
