"""Measures a game's ladders, each in its own format, through the same Match that the server runs.

Each rung plays the one below, from the higher one's start, and a scripted novice plays the first.

    python benchmarks/ladder.py 2048 [--matches 200]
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
    def __init__(self, game, rung, number):
        self.name, self.game = rung.name, rung.game
        self.agent = make_agent(game, rung.agent)
        self.agent.choose(game.new_state(0), 0, 0)  # compiles off the clock
        self.seat = rung_seat(self.agent, rung, number, seed=0)
        self.seconds = self.moves = 0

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


def play(contest, players, seed):
    seats, terms = tuple(player.seat for player in players), terms_of(contest)
    match = Match(Setup(kind=contest.name, game=contest.game, seed=seed, seats=seats, terms=terms))
    dice = random.Random(seed)
    due = [match.opens_at + player.delay(dice) for player in players]
    turns = itertools.cycle(range(len(players)))
    while not match.result:
        if match.layout == "timed":
            seat = due.index(min(due))
            take_turn(match, seat, players[seat], due[seat], dice)
            due[seat] += players[seat].delay(dice)
        elif match.place_to_move(seat := next(turns)):
            take_turn(
                match, seat, players[seat], max(match.tick, match.opens_at) + players[seat].delay(dice), dice
            )
    return match


def measure(contest, challenger, holder, game, seeds):
    contest = replace(contest, game=game or contest.game)
    matches = [play(contest, (challenger, holder), seed) for seed in seeds]
    rate = estimate_rate(sum(match.result.winner == 0 for match in matches), len(matches))
    moves = statistics.median(match.boards[0].moves for match in matches)
    seconds = statistics.median(match.tick for match in matches) / 1000
    print(
        f"  {challenger.name} beats {holder.name}: {rate.value:.0%} "
        f"({rate.ci95[0]:.0%} to {rate.ci95[1]:.0%}), in a median of {moves:.0f} moves and {seconds:.0f} s",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=NOVICES)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + 2 * arguments.matches, 2)  # a match may use two
    for contest in make_game(arguments.game).contests:
        game = make_game(contest.game)
        ladder = enumerate(roster(game.name).ladders[contest.name], start=1)
        opponents = [Opponent(game, rung, number) for number, rung in ladder]
        print(f"{contest.title}, {len(seeds)} matches a pairing; a draw is not a win; 95% intervals")
        measure(contest, NOVICES[game.name](game), opponents[0], opponents[0].game, seeds)
        for below, above in itertools.pairwise(opponents):
            measure(contest, above, below, above.game, seeds)
        print("  ms a move:", ", ".join(f"{o.name} {1000 * o.seconds / o.moves:.3f}" for o in opponents))


if __name__ == "__main__":
    main()
