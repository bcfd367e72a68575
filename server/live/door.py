"""The queue to start a match. Whoever waits asks again and again, and keeps their place by doing so."""

from ..errors import QueueError, UnavailableError

ALWAYS_ROOM_FOR = 40
"""With fewer matches than this, whatever strains the server is not helped by making people wait."""
LONGEST_QUEUE = 5000
_DEAREST_MATCH = 0.004  # of the loop's time. More strain than that comes from something else, such as a lab
_GRACE_SECONDS = 6
_LONGEST_GAP_SECONDS = 20
_RUSH, _RUSH_SECONDS = 300, 2  # a class that starts together strains the server only for that long


def room_for(strain: float, most_strain: float, playing: float, begun: int) -> int:
    """How many more matches fit, if each adds as much strain as those that are playing."""
    if most_strain >= 1:
        return 10**6
    cost = min(max(strain, 0.01) / max(playing, 1), _DEAREST_MATCH)
    return int(max(playing + (most_strain - strain) / cost, ALWAYS_ROOM_FOR)) - begun


class Door:
    def __init__(self, room: int) -> None:
        self.room = room
        self.waiting: dict[str, float] = {}
        """In order of arrival, each with the time by which they must have asked again."""

    def check(self, visitor: str, now: float) -> None:
        """Refuses, with their place in the queue, unless there is room for them and for all ahead of them."""
        ahead = list(self.waiting).index(visitor) if visitor in self.waiting else len(self.waiting)
        if ahead < self.room:
            return
        if ahead >= LONGEST_QUEUE:
            raise UnavailableError("the arcade is full, and so is its queue; try again in a few minutes")
        place = ahead - max(self.room, 0) + 1
        gap = min(1 + place // 10, _LONGEST_GAP_SECONDS)  # or a long queue would itself be a strain
        if visitor not in self.waiting and place <= _RUSH:
            gap = min(gap, _RUSH_SECONDS)
        self.waiting[visitor] = now + 1.5 * gap + _GRACE_SECONDS
        raise QueueError(place, gap)

    def admit(self, visitor: str, now: float) -> None:
        self.check(visitor, now)
        self.leave(visitor)
        self.room -= 1

    def leave(self, visitor: str) -> None:
        self.waiting.pop(visitor, None)

    def take_stock(self, room: int, now: float) -> None:
        self.room = room
        self.waiting = {visitor: until for visitor, until in self.waiting.items() if until > now}
