"""The filter that tracks unseen ghosts, and the agent that plans on it."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

from qcade.agents.pacman.tracker import new_tracker, track_ghosts, whereabouts
from qcade.agents.roster import make_agent
from qcade.engine.pacman.board import NONE, TRAIL
from qcade.engine.registry import make_game
from qcade.engine.rules import CHANCE

from .corridors import corridor, played

RINGS = "%%%%%%%%%/%P.o...1%/%.%%.%%.%/%.o....2%/%%%%%%%%%"


def place_of(ghost):
    return int(ghost["cell"]), int(ghost["heading"]), int(ghost["progress"]), int(ghost["scared"])


def hidden_in(seen):
    return [number for number in range(seen["ghost_count"]) if seen["ghosts"][number]["cell"] == NONE]


def odds_of(tracker, number):
    odds = Counter()
    for guess in tracker.guesses[number, : tracker.tracks[number]["count"]]:
        odds[place_of(guess["ghost"])] += guess["chance"]
    return odds


def positions(game, seed, moves, agent="belief:depth=6,worlds=1"):
    state, chooser = game.new_state(seed), make_agent(game, agent)
    while not game.is_over(state) and state["moves"] < moves:
        yield state.copy(), game.concealed(state, 0, 0)
        chooser.play(state, [0], seed, 1)


def endings(game, state, chance):
    """Every way in which the real rules can finish a round."""
    if state["turn"] != CHANCE:
        yield state, chance
        return
    for way, odds in game.outcomes(state).items():
        yield from endings(game, game.after(state, CHANCE, way), chance * odds)


@pytest.mark.parametrize("ghosts", ["random", "directional"])
def test_the_filter_agrees_with_listing_every_game_that_looks_the_same(ghosts):
    game = make_game(f"pacman:rules=classroom,maze={RINGS},sight=1,ghosts={ghosts}")
    tracker, met = new_tracker(game), Counter()
    for seed in range(16):
        dice, state = random.Random(seed), game.new_state(seed)
        games = [(state.copy(), 1.0)]
        while state["moves"] < 60:
            action = dice.choice(game.legal_actions(state, 0))
            game.step(state, 0, action)
            if game.is_over(state):
                break
            seen, alike = game.concealed(state, 0, 0), {}
            for before, chance in games:
                for after, odds in endings(game, game.after(before, 0, action), chance):
                    if game.concealed(after, 0, 0) == seen:
                        alike.setdefault(tuple(after["ghosts"].tolist()), [after, 0])[1] += odds
            total = sum(chance for _, chance in alike.values())
            games = [(after, chance / total) for after, chance in alike.values()]
            track_ghosts(tracker, seen, game.tables)
            for number in hidden_in(seen):
                expected = Counter()
                for after, chance in games:
                    expected[place_of(after["ghosts"][number])] += chance
                assert odds_of(tracker, number) == pytest.approx(expected)
                met["scared" if seen["ghosts"][number]["scared"] else "bold"] += len(expected) > 2
    assert min(met["scared"], met["bold"]) > 10


@pytest.mark.parametrize("ghosts", ["random", "directional"])
def test_the_truth_is_never_ruled_out_and_is_as_likely_as_the_filter_says(ghosts):
    game = make_game(f"pacman:rules=classroom,maze=random,sight=2,ghosts={ghosts}")
    tracker, given, promised, past_the_trail = new_tracker(game), 0, 0, 0
    for state, seen in itertools.chain.from_iterable(positions(game, seed, 400) for seed in range(12)):
        track_ghosts(tracker, seen, game.tables)
        for number in hidden_in(seen):
            chances = whereabouts(tracker, number)
            truth = chances[state["ghosts"][number]["cell"]]
            assert truth > 0
            assert chances.sum() == pytest.approx(1)
            given, promised = given + truth, promised + chances @ chances
            past_the_trail += seen["unseen_for"][number] > TRAIL
    assert past_the_trail > 100
    assert given == pytest.approx(promised, rel=0.1)


def test_arcade_ghosts_are_followed_through_frights_and_changes_of_phase():
    game = make_game("pacman:sight=3")
    tracker, sure, possible = new_tracker(game), [], []
    for state, seen in positions(game, 0, 900):
        track_ghosts(tracker, seen, game.tables)
        for number in hidden_in(seen):
            truth = whereabouts(tracker, number)[state["ghosts"][number]["cell"]]
            sure.append(truth > 0.99)
            possible.append(truth > 0)
    assert np.mean(sure) > 0.4
    assert np.mean(possible) > 0.97


@pytest.mark.parametrize("rules", ["classroom", "arcade"])
def test_carrying_on_from_the_last_move_gives_the_very_numbers_of_a_fresh_start(rules):
    game = make_game(f"pacman:rules={rules},maze=random,sight=1")
    used = new_tracker(game)
    for seed in range(2):
        for _, seen in positions(game, seed, 300):
            track_ghosts(used, seen, game.tables)
            if seen["moves"] % 13 == 1:
                fresh = new_tracker(game)
                track_ghosts(fresh, seen, game.tables)
                for number in range(4):
                    assert list(odds_of(used, number).items()) == list(odds_of(fresh, number).items())


def test_moving_a_hidden_ghost_changes_no_decision():
    game = make_game("pacman:rules=classroom,maze=gallery,sight=2")
    agent, tracker, tried = make_agent(game, "belief"), new_tracker(game), 0
    for state, seen in itertools.islice(positions(game, 0, 100), 0, None, 5):
        track_ghosts(tracker, seen, game.tables)
        moved = state.copy()
        for number in hidden_in(seen):
            elsewhere = np.setdiff1d(whereabouts(tracker, number).nonzero(), state["ghosts"][number]["cell"])
            moved["ghosts"][number]["cell"] = (
                elsewhere[0] if len(elsewhere) else state["ghosts"][number]["cell"]
            )
        tried += moved != state
        assert agent.decide(moved, 0, 0) == agent.decide(state, 0, 0)
    assert tried > 10


def test_it_does_not_walk_into_a_ghost_that_it_knows_is_coming():
    game = corridor(".___P....G", sight=1)
    assert [game.won(state) for state in played(game, "belief:track=false", 1)] == [False]
    state = game.new_state(0)
    game.step(state, 0, 4)
    game.step(state, 0, 1)
    decision = make_agent(game, "belief").decide(state, 0, 0)
    assert hidden_in(game.concealed(state, 0, 0)) == [0]
    assert game.label(0, make_agent(game, "belief:track=false").choose(state, 0, 0)) == "right"
    assert game.label(0, decision.action) != "right"
    assert "Ghost 1, unseen for 2 moves, can be on just one cell." in decision.note
    assert [(each.kind, each.cells, each.values) for each in decision.overlays] == [
        ("heat", [state["ghosts"][0]["cell"]], [1])
    ]


def test_it_wins_more_than_the_same_planner_without_a_belief():
    game = make_game("pacman:rules=classroom,maze=parlour,sight=1")
    wins = [sum(map(game.won, played(game, agent, 30))) for agent in ("belief", "belief:track=false")]
    assert wins[0] >= wins[1] + 8


def test_with_full_sight_it_plays_as_the_champion_does():
    game = make_game("pacman:rules=classroom,maze=parlour")
    for state, _ in positions(game, 0, 30):
        mine, theirs = (make_agent(game, agent).decide(state, 0, 0) for agent in ("belief", "champion"))
        assert {c.action: c.value for c in mine.candidates} == pytest.approx(
            {c.action: c.value for c in theirs.candidates}
        )


def test_the_champion_tracks_ghosts_when_sight_is_limited():
    game = make_game("pacman:rules=classroom,maze=gallery,sight=2")
    *_, (state, _) = positions(game, 0, 10)
    assert make_agent(game, "champion").decide(state, 0, 0) == make_agent(game, "belief").decide(state, 0, 0)


def test_a_written_position_that_no_game_could_reach_still_gets_a_belief():
    game = corridor("P.....G", sight=2)
    state = game.from_text(
        "ghost-1: hidden\nseen-1: row 2, column 4, left, ago 1\n%%%%%%%%%\n%P.....G%\n%%%%%%%%%"
    )
    (heat,) = make_agent(game, "belief").decide(state, 0, 0).overlays
    assert [cell % game.width for cell in heat.cells] == [4, 5, 6, 7]
