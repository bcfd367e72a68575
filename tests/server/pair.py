"""Two people at one table, with a made-up clock."""

from qcade.server.live import frames
from qcade.server.live.table import Table
from qcade.server.matches.match import Match
from qcade.server.matches.pairing import Pairing
from qcade.server.matches.setup import person_seat

PEOPLE = "ann", "bob"
TICK = 25


class Pair:
    def __init__(self, game, kind, *, ready=True, **changes):
        setup = Pairing(game, kind).setup(*map(person_seat, PEOPLE), rated=True)
        self.match = Match(setup.model_copy(update={"seed": 1} | changes))
        self.table, self.now = Table("id", self.match, "ann", now=0), 0
        for person in PEOPLE:
            self.table.join(person, person)
        if ready:
            self.come(0, 1)
            self.wait(self.table.countdown_ms + TICK)

    def come(self, *seats, away=False):
        for seat in seats:
            self.table.viewers[PEOPLE[seat]].away = away

    def go(self, *seats):
        self.come(*seats, away=True)

    def wait(self, ms, tick=TICK):
        for _ in range(ms // tick):
            self.now += tick
            self.table.pass_time(self.now)

    def frame(self, seat):
        return frames.frame(self.table, 0, seat)

    def step(self, seat, action, due=None):
        board = self.match.place_to_move(seat).board
        self.table.step(
            PEOPLE[seat], board, self.match.boards[board].beat.due if due is None else due, action
        )

    def steps_of(self, seat):
        return [e.event for e in self.match.log if self.match.seat_at(e.board, e.player) == seat]
