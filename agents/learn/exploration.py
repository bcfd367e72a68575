"""How often a learner tries a random move."""


def exploration_after(steps: int, first: float, half_life: int, least: float) -> float:
    """It counts moves, not seconds, so it is the same on every machine and carries on after a resume."""
    halvings = steps / half_life if half_life else 0
    return float(max(first * 0.5**halvings, min(first, least)))
