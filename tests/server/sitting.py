"""A person at a table on a beat, with a made-up clock."""

import itertools

from qcade.server.live import frames
from qcade.server.live.table import Table
from qcade.server.matches.match import Match
from qcade.server.web.messages import NewMatch
from qcade.server.web.new_match import setup_for

OPEN = 3000


def watch_to_the_end(request):
    table = Table("id", Match(setup_for(request, "ann")), "ann", now=0)
    table.join("tab", "ann")
    table.set_pace("ann", None)
    for seat in itertools.takewhile(lambda _: not table.match.result, itertools.cycle((0, 1))):
        if thought := table.start_thought(seat):
            table.finish_thought(seat, thought, thought.actions())
    return table.match


class Sitting:
    """Ann at a table, whose agents think at once unless told to dawdle."""

    def __init__(self, game="snake", **request):
        setup = setup_for(NewMatch(game=game, **request), "ann")
        seats = tuple(seat.model_copy(update={"seed": 2}) for seat in setup.seats)
        self.table = Table("id", Match(setup.model_copy(update={"seed": 1, "seats": seats})), "ann", now=0)
        self.match, self.now, self.dawdling = self.table.match, 0, False
        self.table.join("tab", "ann")
        self.table.viewers["tab"].away = False
        self.wait(OPEN + 25 if setup.terms else 25)

    @property
    def beat(self):
        return self.match.boards[self.match.active].beat

    @property
    def moves(self):
        return [board.moves for board in self.match.boards]

    def wait(self, ms):
        for part in [25] * (ms // 25) + [ms % 25]:
            self.now += part
            self.table.pass_time(self.now)
            self.let_agent_think()

    def let_agent_think(self):
        last_seat = len(self.match.setup.seats) - 1
        while not self.dawdling and (thought := self.table.start_thought(last_seat)):
            self.table.finish_thought(last_seat, thought, thought.actions())

    def step(self, action, beats_ahead=0):
        self.table.step("ann", self.match.active, self.beat.due + beats_ahead * self.beat.tick, action)

    def keep_the_beat(self, action):
        """Step, and wait until the next one is due."""
        board = self.match.boards[self.match.active]
        due = board.beat.due
        self.step(action)
        self.wait(max(board.beat.due - due, 25) if board.turn else 25)

    def restart_server(self):
        self.match = Match(self.match.setup, self.match.log)
        self.table = Table("id", self.match, "ann", self.now)
        self.table.join("tab", "ann")

    def frame(self):
        return frames.frame(self.table, 0, seat=0)
