"""How the champion and the three bots play. The conformance suite holds them to not peeking."""

import statistics

import numpy as np
import pytest

from qcade.agents.estimates import estimate_mean
from qcade.agents.roster import make_agent, roster
from qcade.engine.match3.levels import SETS
from qcade.engine.registry import make_game

BOTS = "beginner", "regular", "expert"
SAMPLERS = *BOTS, "champion"
OPEN_BOARD = "/......." * 7

# Swapping a1-a2 clears three red tiles, and e1-e2 three blue ones. Nothing else matches.
TWO_CHOICES = "grr#gbb/r###b##"
# Swapping c4-d4 clears a column of red, which drops a green tile beside two others.
DOMINO = "##g#/##r#/##r#/ggbr"


def decide(agent, position, spec="match3", seed=0):
    game = make_game(spec)
    state = game.from_text("colors: 7\n" + position.replace("/", "\n"))
    (player,) = game.to_move(state)
    decision = make_agent(game, agent).decide(state, player, seed)
    return {game.label(player, candidate.action): candidate for candidate in decision.candidates}


def terms_of(candidate):
    return {term.name: term.value for term in candidate.terms}


def play(spec, agent, seeds):
    game = make_game(spec)
    player, states = make_agent(game, agent), [game.new_state(seed) for seed in range(seeds)]
    for seed, state in enumerate(states):
        player.play(state, [0], seed, game.step_limit)
    return states


def stat_of(spec, agent, seeds, stat):
    return np.array([make_game(spec).stats(state)[stat] for state in play(spec, agent, seeds)])


def is_surely_positive(differences):
    return estimate_mean(differences.tolist()).ci95[0] > 0


@pytest.mark.parametrize("agent", ["expert", "champion"])
@pytest.mark.parametrize("spec", ["match3:level=dragon", "match3:level=arena,players=2"])
def test_the_spread_is_the_samples_that_made_the_value(agent, spec):
    game = make_game(spec)
    sampler = make_agent(game, agent)
    for seed in range(10):
        candidates = sampler.decide(game.new_state(seed), 0, seed).candidates
        for candidate in candidates:
            outcomes, counts = zip(*candidate.spread, strict=True)
            assert list(outcomes) == sorted(set(outcomes))
            assert sum(counts) == candidate.visits
            assert statistics.fmean(outcomes, counts) == pytest.approx(candidate.value)
        assert candidates[0].visits == sampler.options.samples >= candidates[-1].visits
        assert len(candidates) < 8 or candidates[-1].visits < candidates[0].visits


def test_the_expert_cuts_runaway_cascades_short_says_so_and_still_beats_the_regular():
    spec = f"match3:level=colors:3/moves:25/specials:on{OPEN_BOARD}"
    game = make_game(spec)
    decision = make_agent(game, "expert").decide(game.new_state(0), 0, 0)
    assert "unfinished" in decision.note
    assert decision.candidates[0].visits == 16
    assert "unfinished" not in make_agent(game, "champion:samples=1").decide(game.new_state(0), 0, 0).note
    tiny = make_game("match3:level=colors:3/moves:25/specials:on/.../.../...")
    assert "unfinished" not in make_agent(tiny, "expert").decide(tiny.new_state(0), 0, 0).note
    expert, regular = (stat_of(spec, bot, 150, "score") for bot in ("expert", "regular"))
    assert is_surely_positive(expert - regular)


def test_sampled_cascades_agree_with_the_games_own():
    game = make_game("match3:level=meadow")
    state = game.new_state(3)
    chosen = make_agent(game, "expert:samples=4000,promise=0").decide(state, 0, 0).candidates[0]
    scores = []
    for seed in range(1000):
        future = game.new_state(seed, game.to_text(state))
        game.step(future, 0, chosen.action)
        scores.append(game.stats(future)["score"])
    assert chosen.value == pytest.approx(
        statistics.fmean(scores), abs=4 * statistics.stdev(scores) / 1000**0.5
    )


def test_the_regular_sees_a_cascade_that_the_beginner_misses():
    assert terms_of(decide("beginner:notice=1", DOMINO)["c4-d4"]) == {"first wave": 3}
    assert terms_of(decide("regular:notice=1", DOMINO)["c4-d4"]) == {"first wave": 3, "cascades": 3}


def test_the_beginner_overlooks_small_matches_more_than_big_ones_and_says_so():
    decisions = [decide("beginner", "grr#bbgbb/r#####b##", seed=seed) for seed in range(200)]
    missed = {
        swap: sum(d[swap].caveat == "It overlooked this swap." for d in decisions) for swap in decisions[0]
    }
    assert missed["a1-a2"] > 2 * missed["g1-g2"] > 0
    assert all(next(iter(decision.values())).terms for decision in decisions)


def test_a_fading_eye_keeps_to_the_top():
    position = "grr/r##/###/###/###/gbb/b##"
    choices = [next(iter(decide("beginner:fade=0.5", position, seed=seed))) for seed in range(100)]
    assert choices.count("a1-a2") > 85


@pytest.mark.parametrize("agent", SAMPLERS)
@pytest.mark.parametrize(("colour", "swap"), [("red", "a1-a2"), ("blue", "e1-e2")])
def test_it_takes_the_colour_that_the_goal_needs(agent, colour, swap):
    candidates = decide(f"{agent}:notice=1,cascades=visible", f"goal: {colour} 20/{TWO_CHOICES}")
    assert next(iter(candidates)) == swap
    assert [terms_of(candidate)["towards the goal"] > 0 for candidate in candidates.values()] == [True, False]


def test_a_sampler_gathers_more_of_a_colour_for_wanting_it():
    spec = f"match3:level=colors:6/moves:3/goal:red+40{OPEN_BOARD}"
    keen, aimless = (
        np.array([state["collected"][0] for state in play(spec, agent, 300)])
        for agent in ("expert", "expert:goal=0")
    )
    assert is_surely_positive(keen - aimless)


def test_a_colour_that_is_complete_earns_no_more():
    candidates = decide("regular:notice=1", f"goal: red 5, blue 20/collected: red 5/{TWO_CHOICES}")
    assert terms_of(candidates["a1-a2"])["towards the goal"] == 0


def test_the_champion_does_not_put_off_a_win():
    two_fives_and_the_win = "goal: red 3/grr#bbgbb/r#####b##/#########/####yypyy/######y##"
    assert next(iter(decide("champion", two_fives_and_the_win))) == "a1-a2"


def test_making_a_special_counts_and_so_does_spending_one():
    position = "specials: on/bombs: b1/grr#bgbb/r####b##"
    candidates = decide("regular:notice=1", position)
    made, spent = (terms_of(candidates[swap])["specials made or spent"] for swap in ("f1-f2", "a1-a2"))
    assert made > 0 > spent


@pytest.mark.parametrize("agent", SAMPLERS)
def test_useless_swaps_are_worth_nothing(agent):
    candidates = list(decide(f"{agent}:notice=1,promise=0", TWO_CHOICES, "match3:swaps=any").values())
    assert min(candidate.value for candidate in candidates[:2]) >= 3
    assert [(c.value, c.caveat) for c in candidates[2:]] == [(0, "It matches nothing.")] * 142


def test_useless_swaps_come_last_even_where_every_match_loses_ground():
    game = make_game("match3:level=arena,players=2,swaps=any")
    champion, worst_values = make_agent(game, "champion:samples=8"), []
    for seed in range(10):
        state = game.new_state(seed)
        valid, candidates = game.valid_swaps(state), champion.decide(state, 0, seed).candidates
        assert all(valid[candidate.action] for candidate in candidates[: valid.sum()])
        worst_values.append(candidates[valid.sum() - 1].value)
    assert min(worst_values) < 0


@pytest.mark.parametrize("played", [0, 1])
def test_in_either_seat_it_counts_the_rivals_reply_against_a_swap(played):
    candidates = decide("champion:lookahead=1", f"played: {played}/{TWO_CHOICES}", "match3:players=2")
    for terms in map(terms_of, candidates.values()):
        assert terms["first wave"] == 3
        assert terms["what it leaves the rival"] < -2


def test_on_its_last_move_the_champion_cares_for_nothing_that_it_leaves():
    for candidate in decide("champion", f"moves: 1/{TWO_CHOICES}").values():
        assert terms_of(candidate)["what it leaves for later"] == 0


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_plays_the_same_moves_whatever_the_limit(bot):
    def moves_within(limit, seed):
        game = make_game(f"match3:level=dragon,moves={limit}")
        return make_agent(game, bot).play(game.new_state(seed), [0], seed, limit).tolist()

    for seed in range(20):
        assert moves_within(6, seed) == moves_within(60, seed)[:6]


def test_each_skill_reaches_a_colour_goal_sooner_and_the_expert_well_before_greedy():
    spec = f"match3:level=colors:6/goal:red+40{OPEN_BOARD}"
    moves = {agent: stat_of(spec, agent, 200, "moves") for agent in (*BOTS, "greedy")}
    assert is_surely_positive(moves["beginner"] - moves["regular"])
    assert is_surely_positive(moves["regular"] - moves["expert"])
    assert is_surely_positive(0.75 * moves["greedy"] - moves["expert"])


def test_each_rung_outscores_the_one_below():
    rungs = roster("match3").ladders["race"]
    scores = [stat_of("match3:level=arena,moves=20", rung.agent, 40, "score") for rung in rungs]
    assert all(is_surely_positive(gains) for gains in np.diff(scores, axis=0))


def test_the_campaign_gets_harder():
    rates = []
    for path in SETS["campaign"]:
        spec = f"match3:level={path.stem.partition('-')[2]}"
        rates.append(statistics.fmean(map(make_game(spec).won, play(spec, "regular", 200))))
    assert rates[0] > 0.95
    assert 0.2 < rates[-1] < 0.4
    assert all(later < earlier for earlier, later in zip(rates, rates[5:], strict=False))
    assert max(np.diff(rates)) < 0.12
