"""Finished matches put straight into a store, by way of the calls that the hall makes."""

import contextlib

from sqlalchemy import select

from qcade.server.live.hall import new_id
from qcade.server.matches.match import Entry, Match
from qcade.server.matches.outcome import outcomes
from qcade.server.matches.pairing import Pairing
from qcade.server.matches.setup import Setup, person_seat, player_id
from qcade.server.settings import Settings
from qcade.server.store import history, players, standings
from qcade.server.store.progress import FIRST_EPOCH, Progress
from qcade.server.store.schema import matches
from qcade.server.store.store import Store


def contest(visitor, rival, game="2048", kind="race", **changes):
    """The rival is a rung or another visitor."""
    is_rung = isinstance(rival, int)
    pairing = Pairing(game, kind, rival if is_rung else None)
    setup = pairing.setup(
        person_seat(visitor), pairing.ladder_seat() if is_rung else person_seat(rival), rated=True
    )
    return Match(setup.model_copy(update=changes))


@contextlib.contextmanager
def ledger_in(data_dir):
    with contextlib.closing(Store(Settings(data_dir=data_dir).database_url)) as store:
        yield Ledger(store)


class Ledger:
    def __init__(self, store):
        self.store = store

    def run(self, query, *args, **kwargs):
        with self.store.engine.begin() as connection:
            return query(connection, *args, **kwargs)

    def owner(self, match_id):
        return self.run(lambda connection: connection.scalar(select(matches.c.owner).filter_by(id=match_id)))

    def name(self, visitor, name):
        self.run(players.rename, player_id(visitor), name)

    def begin(self, match):
        match_id = new_id()
        self.store.create(match_id, match.setup.seats[0].holder, Match(match.setup))
        return match_id

    def save(self, match_id, match, epoch=FIRST_EPOCH):
        summary = bool(match.result), match.counted_score
        self.store.append([Progress(match_id, epoch, 0, match.log, *summary, None, outcomes(match))])
        return next(iter(self.run(history.described, [match_id])), None)

    def end(self, match, loser, event="resign"):
        match.record_for(loser, match.tick, event)
        return self.save(self.begin(match), match)

    def win(self, visitor, rival, **how):
        return self.end(contest(visitor, rival, **how), loser=1)

    def lose(self, visitor, rival, **how):
        return self.end(contest(visitor, rival, **how), loser=0)

    def solo(self, visitor, moves, hint_at=None, game="2048", **changes):
        match = Match(Setup(kind="solo", game=game, seed=1, seats=(person_seat(visitor),), **changes))
        for move in range(moves):
            if move == hint_at:
                match.record_for(0, 0, "hint")
            match.record(Entry(0, 0, 0, match.game.legal_actions(match.boards[0].state, 0)[0]))
        return self.end(match, loser=0)

    def rating(self, visitor, game="2048"):
        return self.run(standings.rating_of, player_id(visitor), game)

    def board(self, query=standings.rating_board, viewer="nobody", game="2048"):
        return self.run(query, game, player_id(viewer))
