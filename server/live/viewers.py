"""The tabs that have a match open: which of its players are there, and how many others watch."""

from dataclasses import dataclass

from ..matches.match import Match


@dataclass
class Viewer:
    visitor: str | None
    away: bool = False


class Viewers(dict[str, Viewer]):
    """By connection."""

    def __init__(self, match: Match) -> None:
        self._match = match

    @property
    def absent_seats(self) -> list[int]:
        absent = []
        for holder, seat in self._match.holders.items():  # plain loops, as it is asked often at every step
            for viewer in self.values():
                if viewer.visitor == holder and not viewer.away:
                    break
            else:
                absent.append(seat)
        return absent

    @property
    def audience(self) -> int:
        """People who watch, however many tabs each has. Without a cookie, each tab counts."""
        players = self._match.holders
        return len({viewer.visitor or tab for tab, viewer in self.items() if viewer.visitor not in players})

    def send_away(self, seats: list[int]) -> None:
        for viewer in self.values() if seats else ():
            viewer.away |= self._match.holders.get(viewer.visitor or "") in seats
