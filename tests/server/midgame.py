"""Matches between any two kinds of seat, played at random, and put into a running server's store."""

import random

from qcade.engine.registry import ARCADE_GAMES
from qcade.server.live.hall import new_id
from qcade.server.live.table import Table
from qcade.server.matches.match import Entry, Match
from qcade.server.matches.pairing import Pairing
from qcade.server.matches.setup import bot_seat, person_seat
from qcade.server.settings import Settings
from qcade.server.store.store import Store

GAMES = ARCADE_GAMES
CONTESTS = [(game, kind) for game in GAMES for kind in ("race", "duel")]


def contest(game, kind, sitters=("ann", "agent"), rated=True, seed=1):
    """A sitter is "agent", a name that ends in "bot", or a visitor."""
    pairing = Pairing(game, kind, 3)

    def seat(sitter):
        if sitter == "agent":
            return pairing.ladder_seat().model_copy(update={"seed": 2})
        return bot_seat(sitter) if sitter.endswith("bot") else person_seat(sitter)

    return Match(pairing.setup(*map(seat, sitters), rated=rated).model_copy(update={"seed": seed}))


def play(match, seat, dice):
    """One legal action for this seat, if it may move, and no deadly one if it can help it."""
    if place := match.place_to_move(seat):
        game, state = match.game, match.boards[place.board].state
        legal = game.legal_actions(state, place.player)
        safe = [a for a in legal if not (game.survey(state, place.player, a) or {}).get("deadly")]
        match.record(Entry(max(match.tick, match.opens_at), *place, dice.choice(safe or legal)))


def wander(match, rounds, seed=0):
    """Yields after each round while the match is live. Seats with a board each go at uneven speeds."""
    dice, seats = random.Random(seed), range(len(match.setup.seats))
    for _ in range(rounds):
        for seat in seats:
            if match.layout in ("legs", "shared") or len(seats) == 1 or dice.random() < 0.7:
                play(match, seat, dice)
        if match.result:
            return
        yield


def live_after(make, rounds):
    """A match from `make` that random play has not ended in this many rounds."""
    for seed in range(1000):
        match = make()
        if len(list(wander(match, rounds, seed))) == rounds:
            return match
    raise AssertionError("random play always ends it sooner")


def table_of(match):
    return Table("id", match, "ann", now=0)


def put_on(server, match):
    store, match_id = Store(Settings(data_dir=server.data_dir).database_url), new_id()
    store.create(match_id, "ann", match)
    store.engine.dispose()
    return match_id
