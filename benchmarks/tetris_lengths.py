"""Mean lines of Tetris games that are too long to play out, estimated by splitting.

    .venv/bin/python benchmarks/tetris_lengths.py [AGENT...]

Each run estimates the rate of losing. The runs are independent, and the interval is that of their mean rate.
Only the agent's weights are used, so it does not look ahead, and a tie goes to the first placement.
"""

import argparse

import numpy as np

from qcade.agents.estimates import estimate_mean
from qcade.agents.roster import make_agent
from qcade.agents.tetris.judge import new_judge
from qcade.agents.tetris.splitting import SplitGame
from qcade.engine.registry import make_game

BOARDS_PER_HEIGHT = 20


def estimated_lines(game, weights, seed, pieces):
    judge = new_judge(weights, game.blank)
    trial = SplitGame(game, np.array(list(weights.values())), seed, pieces, BOARDS_PER_HEIGHT)
    while not trial(judge)[1]:
        pass
    return trial.lines


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("agents", nargs="*", default=["dellacherie", "bcts", "lspi", "cem"])
    parser.add_argument("--game", default="tetris:rules=simple,overflow=lose-first")
    parser.add_argument("--pieces", type=int, default=500_000, help="of each run")
    parser.add_argument("--runs", type=int, default=10)
    arguments = parser.parse_args()
    if arguments.runs < 2 or arguments.pieces < 1:
        parser.error("an interval needs at least two runs, of at least one piece")
    game = make_game(arguments.game)
    print(f"| {game.spec} | Estimated mean lines | 95% interval |\n|---|---|---|")
    for spec in arguments.agents:
        weights = make_agent(game, spec).weights
        rate = estimate_mean(
            [1 / estimated_lines(game, weights, seed, arguments.pieces) for seed in range(arguments.runs)]
        )
        least, most = rate.ci95
        longest = f"{1 / least:,.0f}" if least > 0 else "∞"
        print(f"| {spec} | {1 / rate.value:,.0f} | {1 / most:,.0f} to {longest} |", flush=True)


if __name__ == "__main__":
    main()
