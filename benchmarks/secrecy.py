"""What a player could gain from the spectators' view: `python benchmarks/secrecy.py [games]`.

Both measurements are described in docs/results.md.
"""

import random
import statistics
import sys
from collections import defaultdict

from qcade.agents.roster import make_agent
from qcade.engine import rules
from qcade.engine.game import Game, State
from qcade.engine.match3.rules import REFILL_STREAM
from qcade.engine.rng import random_below
from qcade.server.matches.pairing import Pairing

DELAYS = 1, 2, 4, 6, 8, 10, 12
SAMPLES = 6


def summary(values: list[float]) -> str:
    error = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):.3f} ± {error:.3f}"


def stale_advice(name: str, kind: str, person: str, judge: str, games: int) -> None:
    """The rank today of the champion's best old candidate that is still legal: 0.5 is a random move's."""
    pairing = Pairing(name, kind, 5)
    game = pairing.game
    champion, player, referee = (make_agent(game, spec) for spec in (pairing.rung.agent, person, judge))
    by_game = defaultdict(list)
    for seed in range(games):
        own = game.new_state(seed)
        rivals = own if game.players == 2 else own.copy()
        advice: list[list[int]] = []
        ranks = defaultdict(list)
        while game.to_move(own) and game.to_move(rivals) and len(advice) < 35:
            values, legal = referee.values(own, 0, seed), game.legal_actions(own, 0)
            for delay in DELAYS:
                released = [each for each in advice[: max(len(advice) - delay + 1, 0)] if each]
                tip = next((a for a in released[-1] if a in legal), None) if released else None
                if tip is not None:
                    beaten = sum((values[a] < values[tip]) + (values[a] == values[tip]) / 2 for a in legal)
                    ranks[delay].append(beaten / len(legal))
            game.step(own, 0, player.choose(own, 0, seed))
            advice += [[]] * (game.players - 1)
            for mover in game.to_move(rivals):
                decision = champion.decide(rivals, mover, seed)
                advice.append([candidate.action for candidate in decision.candidates])
                game.step(rivals, mover, decision.action)
        for delay, found in ranks.items():
            by_game[delay].append(statistics.fmean(found))
    print(name, kind, *(f"\n  {d} moves old: {summary(found)}" for d, found in sorted(by_game.items())))


def tiles_cleared(game: Game, state: State, action: int, known: list[int], dice: random.Random) -> int:
    after, colours = game.after(state, 0, action), iter(known)
    while after["holed_columns"] and (colour := next(colours, None)) is not None:
        rules.apply_from_python(after, game.tables, rules.CHANCE, colour)
    rules.reseed(after, dice.getrandbits(50))
    rules.settle(after, game.tables)
    return int(after["scores"][0])


def colours_shown(own: State, rivals: State, most: int = 60) -> list[int]:
    """The next colours of one stream that the rival's board has already drawn."""
    dice, colours = own["rng"].copy(), []
    for _ in range(1000):
        if dice[REFILL_STREAM] == rivals["rng"][REFILL_STREAM]:
            return colours[:most]
        colours.append(random_below(dice, REFILL_STREAM, int(own["colours"])))
    return []


def one_colour_sequence(games: int) -> None:
    """What reading the rival's refills would be worth, if a race's boards drew from one unbroken sequence."""
    game = Pairing("match3", "race").game
    rival, scores = make_agent(game, "expert"), defaultdict(list)
    for seed in range(games):
        for peeks in (False, True):
            own, rivals, dice = game.new_state(seed), game.new_state(seed), random.Random(seed)
            while game.to_move(own):
                known = colours_shown(own, rivals) if peeks else []
                worth = {
                    action: sum(tiles_cleared(game, own, action, known, dice) for _ in range(SAMPLES))
                    for action in game.legal_actions(own, 0)
                }
                game.step(own, 0, max(worth, key=worth.__getitem__))
                game.step(rivals, 0, rival.choose(rivals, 0, seed))
            scores[peeks].append(float(own["scores"][0]))
            scores["wins", peeks].append(float(own["scores"][0] > rivals["scores"][0]))
    for peeks in (False, True):
        print(f"peeks={peeks}: tiles {summary(scores[peeks])}, wins {summary(scores['wins', peeks])}")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    one_colour_sequence(count)
    stale_advice("match3", "duel", "regular", "expert", count)
    stale_advice("match3", "race", "regular", "expert", count)
    stale_advice("2048", "race", "expectimax:depth=1", "expectimax:depth=2", count)
