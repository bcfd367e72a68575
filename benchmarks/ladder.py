"""Measures a game's ladders, each in its own format, through the same Match that the server runs.

Each rung plays the one below, from the higher one's start, and a scripted novice plays the first.

    python benchmarks/ladder.py 2048 [--matches 200]
    python benchmarks/ladder.py snake --contest duel --against uct
"""

import argparse
import itertools
import random
import statistics
import time
from dataclasses import replace

from novices import NOVICES

from qcade.agents.estimates import estimate_rate
from qcade.agents.roster import make_agent, roster
from qcade.engine.registry import make_game
from qcade.server.matches.match import Entry, Match
from qcade.server.matches.setup import Setup, rung_seat, terms_of


class Opponent:
    def __init__(self, rung, number):
        self.name, self.rung, self.number = rung.name, rung, number
        self.seconds = self.moves = 0

    def sit_at(self, game):
        self.agent = make_agent(game, self.rung.agent)
        self.agent.choose(game.new_state(0), 0, 0)  # compiles off the clock
        self.seat = rung_seat(self.agent, self.rung, self.number, seed=0)
        return self

    def delay(self, _dice):
        return self.seat.pace_ms

    def choose(self, state, player, dice):
        started = time.process_time()
        action = self.agent.choose(state, player, dice.getrandbits(53))
        self.seconds += time.process_time() - started
        self.moves += 1
        return action


def take_turn(match, seat, player, tick, dice):
    deadline = match.deadline(seat)
    if deadline and tick >= deadline:
        match.enforce_clock(max(deadline, match.tick))
        return
    match.enforce_clock(tick if match.layout == "timed" else match.tick)
    for board in range(len(match.boards)):
        match.deliver_garbage(board, tick)
    if place := match.place_to_move(seat):
        match.record(Entry(tick, *place, player.choose(match.boards[place.board].state, place.player, dice)))


def keep_the_beat(match, players, dice):
    """Every seat moves when its board's beat falls, however slowly it would like to."""
    while not match.result:
        due, seat, place = min(
            (match.boards[place.board].beat.due, seat, place)
            for seat in range(len(players))
            if (place := match.place_to_move(seat))
        )
        action = players[seat].choose(match.boards[place.board].state, place.player, dice)
        match.record(Entry(match.opens_at + due, *place, action))


def play(contest, players, seed):
    seats, terms = tuple(player.seat for player in players), terms_of(contest)
    match = Match(Setup(kind=contest.name, game=contest.game, seed=seed, seats=seats, terms=terms))
    dice = random.Random(seed)
    if match.boards[0].beat:
        keep_the_beat(match, players, dice)
        return match
    due = [match.opens_at + player.delay(dice) for player in players]
    turns = itertools.cycle(range(len(players)))
    while not match.result:
        if match.layout == "timed":
            seat = due.index(min(due))
            take_turn(match, seat, players[seat], due[seat], dice)
            due[seat] += players[seat].delay(dice)
        elif place := match.place_to_move(seat := next(turns)):
            since = max(match.tick, match.opens_at, match.boards[place.board].settled_at)
            take_turn(match, seat, players[seat], since + players[seat].delay(dice), dice)
    return match


def measure(contest, game, challenger, holder, seeds):
    contest = replace(contest, game=game.spec)
    matches = [play(contest, (challenger, holder), seed) for seed in seeds]
    rate = estimate_rate(sum(match.result.winner == 0 for match in matches), len(matches))
    moves = statistics.median(match.boards[0].moves for match in matches)
    seconds = statistics.median(match.tick for match in matches) / 1000
    print(
        f"  {challenger.name} beats {holder.name}: {rate.value:.0%} "
        f"({rate.ci95[0]:.0%} to {rate.ci95[1]:.0%}), in a median of {moves:.0f} moves and {seconds:.0f} s",
        flush=True,
    )


def climb(contest, seeds, outsider):
    ladder = roster(make_game(contest.game).name).ladders[contest.name]
    opponents = [Opponent(rung, number) for number, rung in enumerate(ladder, start=1)]
    games = [make_game(rung.game or contest.game) for rung in ladder]
    print(f"{contest.title}, {len(seeds)} matches a pairing; a draw is not a win; 95% intervals")
    if outsider:
        opponents = [Opponent(replace(ladder[-1], name=outsider, agent=outsider), len(ladder)), opponents[-1]]
        games = games[-1:]
    else:
        first, *games = games
        measure(contest, first, NOVICES[first.name](first), opponents[0].sit_at(first), seeds)
    for game, (below, above) in zip(games, itertools.pairwise(opponents), strict=True):
        measure(contest, game, above.sit_at(game), below.sit_at(game), seeds)
    print("  ms a move:", ", ".join(f"{o.name} {1000 * o.seconds / o.moves:.3f}" for o in opponents))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=NOVICES)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--contest", choices=("race", "duel"), help="only this one")
    parser.add_argument("--against", metavar="AGENT", help="the top rung plays this agent instead")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + 2 * arguments.matches, 2)  # a match may use two
    for contest in make_game(arguments.game).contests:
        if arguments.contest in (None, contest.name):
            climb(contest, seeds, arguments.against)


if __name__ == "__main__":
    main()
