"""What each rung's thinking costs a server: its CPU time for a move, and for a second of a match.

The opponent is the load generator's: as quick as a person, at up to three moves a second.
"""

import argparse
import statistics
from dataclasses import replace

from ladder import Opponent, play
from novices import NOVICES

from qcade.agents.roster import roster
from qcade.engine.registry import make_game

_TURN_MS = {"2048": 333, "match3": 500, "tetris": 1100}


def cost(contest, rung, number, seeds):
    game = make_game(rung.game or contest.game)
    agent, person = Opponent(rung, number).sit_at(game), NOVICES[game.name](game)
    person.delay = lambda _: _TURN_MS[game.name]
    matches = [play(replace(contest, game=game.spec), (person, agent), seed) for seed in seeds]
    return 1000 * agent.seconds / agent.moves, 10**6 * agent.seconds / sum(match.tick for match in matches)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5)
    seeds, all_costs = range(0, 2 * parser.parse_args().matches, 2), []
    print("ms a move, and in brackets ms a match-second, for rungs 1 to 5")
    for name in NOVICES:
        for contest in make_game(name).contests:
            ladder = roster(name).ladders[contest.name]
            costs = [cost(contest, rung, number, seeds) for number, rung in enumerate(ladder, start=1)]
            print(
                f"{name} {contest.name}:",
                *(f"{move:.2f} ({second:.2f})" for move, second in costs),
                flush=True,
            )
            all_costs += costs
    print(f"mean: {statistics.fmean(second for _, second in all_costs):.2f} ms a match-second")


if __name__ == "__main__":
    main()
