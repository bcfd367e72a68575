"""Checks that a review's accuracy tells weak play from strong.

python benchmarks/review.py [--matches 30]
"""

import argparse
import math
from dataclasses import replace

from ladder import Opponent, play

from qcade.agents.estimates import estimate_mean
from qcade.agents.roster import make_agent, roster
from qcade.engine.registry import ARCADE_GAMES, make_game
from qcade.server.matches.match import Entry, Match
from qcade.server.matches.setup import Seat, Setup
from qcade.server.review.grading import Grading
from qcade.server.review.report import accuracy

# A game, its middling and its strong player, and the moves at which it is cut off.
SOLOS = (
    ("2048", "uct:simulations=20,horizon=10", "expectimax:depth=2", 1000),
    (
        "tetris",
        "dellacherie:holes=-1,column_transitions=-0.3,wells=-0.3",
        "champion",
        200,
    ),
    (
        "tetris:rules=simple",
        "dellacherie:holes=-1,column_transitions=-0.3,wells=-0.3",
        "cem:weights=rich",
        200,
    ),
    ("snake", "racer:reaction=5,room=false", "safe-path", 1500),
    ("pacman", "champion:depth=2,width=2,foresight=0,hunts=false,notice=2", "champion", 1500),
    ("pacman:rules=classroom,maze=gallery", "reflex", "champion", 500),
    ("pacman:sight=6", "champion:depth=2,width=2,hunts=false", "champion", 500),
    ("match3", "regular", "champion", 30),
)
MIDDLE, TOP = 3, 5


def play_alone(spec, agent, most_moves, seed):
    game = make_game(spec)
    match = Match(Setup(kind="solo", game=game.resolved_spec, seed=seed, seats=(Seat(name="Player"),)))
    moves = make_agent(game, agent).play(game.new_state(seed), [0], seed + 1, most_moves)
    for action in moves["action"].tolist():
        match.record(Entry(0, 0, 0, action))
    return match


def play_contest(contest, agent, seed):
    """Against the middle rung, at its pace and under its options."""
    rung = roster(make_game(contest.game).name).ladders[contest.name][MIDDLE - 1]
    game = make_game(rung.game or contest.game)
    players = [Opponent(each, MIDDLE).sit_at(game) for each in (replace(rung, agent=agent), rung)]
    return play(replace(contest, game=game.spec), players, seed)


def contests():
    """Each with its title and its ladder's agents."""
    for name in ARCADE_GAMES:
        for contest in make_game(name).contests:
            yield (
                f"{name} {contest.name}",
                contest,
                [rung.agent for rung in roster(name).ladders[contest.name]],
            )


def grades_of(match):
    grading = Grading(match.setup, 0)
    grading.follow(match.log, math.inf, is_whole=True)
    return grading.grades


def print_accuracies(title, matches_by_player):
    """A row for each role that the first seat played."""
    graded = [list(map(grades_of, matches)) for matches in matches_by_player]
    for role in sorted({grade.player for grades in graded[0] for grade in grades}):
        cells = []
        for matches in graded:
            shares = [accuracy([grade for grade in grades if grade.player == role]) for grades in matches]
            mean = estimate_mean([100 * share for share in shares if share is not None])
            cells.append(f"{mean.value:.1f} ± {mean.ci95[1] - mean.value:.1f}")
        print(f"| {title}{', second role' * role} | {' | '.join(cells)} |", flush=True)


def compare_players(arguments):
    seeds = range(arguments.seed, arguments.seed + 2 * arguments.matches, 2)  # a match may use two
    print(f"Mean accuracy in percent over {len(seeds)} matches, with 95% intervals\n")
    print("| Match | Random | Middling | Strong |\n|---|---|---|---|")
    for title, contest, ladder in contests():
        agents = "random", ladder[MIDDLE - 1], ladder[TOP - 1]
        print_accuracies(title, [[play_contest(contest, agent, seed) for seed in seeds] for agent in agents])
    for spec, middling, strong, most in SOLOS:
        agents = "random", middling, strong
        print_accuracies(spec, [[play_alone(spec, agent, most, seed) for seed in seeds] for agent in agents])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--matches", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    compare_players(parser.parse_args())


if __name__ == "__main__":
    main()
