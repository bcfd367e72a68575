"""Measures every 2048 ladder in its own format, through the same Match that the server runs.

Each rung plays the one below, from the higher one's start, and a scripted novice plays the first.

    python benchmarks/ladder.py [--matches 400]
"""

import argparse
import itertools
import random
import statistics
import time
from dataclasses import replace

from qcade.agents.estimates import estimate_rate
from qcade.agents.roster import make_agent, roster
from qcade.engine.registry import make_game
from qcade.server.matches.match import Entry, Match
from qcade.server.matches.setup import Seat, Setup, rung_seat, terms_of

SLIPS = 0.1
THINKING_MS = 1000, 4000
DAYDREAMS = 0.02


class Novice:
    """Sees one move ahead, knows no corner strategy, slips, and now and then lets the clock run out."""

    name = "novice"
    seat = Seat(name=name, holder=name)

    def __init__(self, game):
        self.game = game

    def delay(self, dice):
        return 60_000 if dice.random() < DAYDREAMS else dice.randint(*THINKING_MS)

    def choose(self, state, player, dice):
        legal = self.game.legal_actions(state, player)
        if dice.random() < SLIPS:
            return dice.choice(legal)
        sign = 1 if player == 0 else -1
        return max(legal, key=lambda a: (sign * self.looks(self.game.after(state, player, a)), dice.random()))

    def looks(self, state):
        cells = self.game.observe(state, 0)
        pairs = sum(((lines[1:] == lines[:-1]) & (lines[1:] > 0)).sum() for lines in (cells, cells.T))
        return (cells == 0).sum() + pairs / 2


class Opponent:
    def __init__(self, game, rung, number):
        self.name, self.game = rung.name, rung.game
        self.agent = make_agent(game, rung.agent)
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


def play(contest, players, seed):
    seats = tuple(player.seat for player in players)
    match = Match(
        Setup(kind=contest.name, game=contest.game, seed=seed, seats=seats, terms=terms_of(contest))
    )
    dice = random.Random(seed)
    for seat, player in itertools.cycle(enumerate(players)):
        if match.result:
            break
        if place := match.place_to_move(seat):
            tick, deadline = max(match.tick, match.opens_at) + player.delay(dice), match.deadline(seat)
            if deadline and tick >= deadline:
                match.enforce_clock(max(deadline, match.tick))
            else:
                action = player.choose(match.boards[place.board].state, place.player, dice)
                match.record(Entry(tick, *place, action))
    return match


def measure(contest, challenger, holder, game, seeds):
    contest = replace(contest, game=game or contest.game)
    matches = [play(contest, (challenger, holder), seed) for seed in seeds]
    rate = estimate_rate(sum(match.result.winner == 0 for match in matches), len(matches))
    moves = statistics.median(match.boards[0].moves for match in matches)
    print(
        f"  {challenger.name} beats {holder.name}: {rate.value:.0%} "
        f"({rate.ci95[0]:.0%} to {rate.ci95[1]:.0%}), in a median of {moves:.0f} moves",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + 2 * arguments.matches, 2)  # a duel uses two
    for contest in make_game("2048").contests:
        game = make_game(contest.game)
        ladder = enumerate(roster(game.name).ladders[contest.name], start=1)
        opponents = [Opponent(game, rung, number) for number, rung in ladder]
        for opponent in opponents:
            opponent.agent.choose(game.new_state(0), 0, 0)  # compiles off the clock
        print(f"{contest.title}, {len(seeds)} matches a pairing; a draw is not a win; 95% intervals")
        measure(contest, Novice(game), opponents[0], opponents[0].game, seeds)
        for below, above in itertools.pairwise(opponents):
            measure(contest, above, below, above.game, seeds)
        print("  ms a move:", ", ".join(f"{o.name} {1000 * o.seconds / o.moves:.3f}" for o in opponents))


if __name__ == "__main__":
    main()
