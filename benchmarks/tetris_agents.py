"""Pieces a second that each Tetris agent places on one core, under the simple rules.

    .venv/bin/python benchmarks/tetris_agents.py [AGENT...]

It times `Agent.play`, which is what `qcade eval` runs: drawing each piece, rating every placement, and
playing the best. The clock is this process's CPU time, and compiling is left out.
"""

import argparse
import itertools
import statistics
import time

from qcade.agents.agent import Agent
from qcade.agents.roster import make_agent
from qcade.engine.registry import make_game

MOVES_PER_CALL = 2048


def pieces_per_second(agent: Agent, seconds: float) -> float:
    seeds, pieces = itertools.count(), 0
    state = agent.game.new_state(next(seeds))
    agent.play(state, [0], 0, 1)
    started = time.process_time()
    while (spent := time.process_time() - started) < seconds or not pieces:
        if agent.game.is_over(state):
            state = agent.game.new_state(next(seeds))
        pieces += len(agent.play(state, [0], 0, MOVES_PER_CALL))
    return pieces / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("agents", nargs="*", default=["dellacherie", "bcts", "lspi", "cem", "champion"])
    parser.add_argument("--game", default="tetris:rules=simple")
    parser.add_argument("--seconds", type=float, default=1.0, help="of each repeat")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    game = make_game(arguments.game)
    print(f"| {game.spec} | Pieces/s, median of {arguments.repeats} | Range |\n|---|---|---|")
    for spec in arguments.agents:
        agent = make_agent(game, spec)
        rates = [pieces_per_second(agent, arguments.seconds) for _ in range(arguments.repeats)]
        print(f"| {spec} | {statistics.median(rates):,.0f} | {min(rates):,.0f} to {max(rates):,.0f} |")


if __name__ == "__main__":
    main()
