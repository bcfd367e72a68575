"""`qcade explain`."""

import re
from pathlib import Path

import pytest

from qcade.agents.roster import roster

COLUMN_OF_EIGHTS = "8 2 2 .\n8 . . .\n. . . .\n. . . .\n"


def test_candidates_are_the_legal_moves_with_the_chosen_one_first(qcade):
    Path("board.txt").write_bytes(COLUMN_OF_EIGHTS.replace("\n", "\r\n").encode("utf-8-sig"))
    report = qcade("explain 2048 greedy --position board.txt --json").json
    values = {candidate["label"]: candidate["value"] for candidate in report["candidates"]}
    assert values == {"up": 16, "down": 16, "left": 4, "right": 4}
    assert report["chosen"] == report["candidates"][0]["label"] in ("up", "down")


@pytest.mark.parametrize("agent", [agent.name for agent in roster("2048").agents])
def test_every_agent_explains_itself_without_cutting_a_figure(qcade, agent):
    report = qcade(f"explain 2048:start=crowded {agent} --seed 4 --json").json
    shown = qcade(f"explain 2048:start=crowded {agent} --seed 4").out
    assert report["position"] in shown
    assert f"plays {report['chosen']}" in shown
    assert "…" not in shown


def test_a_search_shows_its_terms_and_the_line_that_it_expects(qcade):
    chosen = qcade("explain 2048 expectimax:depth=2 --json").json["candidates"][0]
    shown = qcade("explain 2048 expectimax:depth=2").out
    assert chosen["line"][0]["label"] == chosen["label"]
    assert f"({chosen['line'][1]['label']})" in shown
    assert all(term["name"] in shown for term in chosen["terms"])


def test_the_terms_on_screen_add_up_even_when_most_are_folded_away(qcade):
    rows = qcade("explain 2048 ntuple").out.partition("made of")[2].split("\n\n")[0].splitlines()[2:]
    *terms, total = (float(row.split()[-1].replace(",", "")) for row in rows)
    assert "others" in rows[-2]
    assert sum(terms) == pytest.approx(total, abs=len(terms))


def test_the_placer_is_asked_when_a_tile_is_next(qcade):
    Path("board.txt").write_text("next: tile\n" + COLUMN_OF_EIGHTS)
    report = qcade("explain 2048:tiles=placed random --position board.txt --json").json
    assert (report["player"], len(report["candidates"])) == (1, 24)


def test_a_maze_file_is_a_position_whatever_its_size(qcade):
    Path("hall.lay").write_text("%%%%%%%%\n%.P   G%\n%%%%%%%%\n")
    words = "minimax:depth=1,eval=score --position hall.lay --json"
    best = qcade(f"explain pacman:rules=classroom {words}").json["candidates"][0]
    assert (best["label"], best["value"]) == ("left", 509)
    assert qcade(f"explain pacman:rules=classroom,maze=nook {words}").refuses("this maze is 8×3, not 7×7")


def test_the_line_of_a_duel_says_whose_each_move_is(qcade):
    shown = qcade("explain pacman:players=2 minimax").out
    assert re.search(r"left +ghost 1 \w+ → Pac-Man \w+ → ghost 1", shown)


def test_an_own_agent_may_print_and_rule_a_move_out(qcade):
    Path("mine.py").write_text("def act(turn):\n    print('hm')\n    return {0: -1e999, 'left': 1, 1: 0}")
    Path("board.txt").write_text(COLUMN_OF_EIGHTS)
    outcome = qcade("explain 2048 mine.py --position board.txt --json")
    assert [candidate["value"] for candidate in outcome.json["candidates"]] == [1, 0, None]
    assert "hm" in outcome.err
    assert "-inf" in qcade("explain 2048 mine.py --position board.txt").out


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"2 4 2 4\n4 2 4 2\n" * 2, "the game is over"),
        (b"2 3 . .", "line 1, column 3"),
        (b"", "4 rows, not 0"),
        (bytes(range(256)), "board.txt: it is not text"),
        (b" " * 500_000, "board.txt: a board has at most"),
    ],
    ids=["finished", "mistyped", "empty", "binary", "oversized"],
)
def test_a_bad_position_is_refused(qcade, contents, cause):
    Path("board.txt").write_bytes(contents)
    assert qcade("explain 2048 greedy --position board.txt").refuses(cause)


@pytest.mark.parametrize("path", ["missing.txt", "."])
def test_a_path_that_is_no_file_is_refused(qcade, path):
    assert qcade(f"explain 2048 greedy --position {path}").refuses(f"{path}: it cannot be read")


def test_a_sampler_shows_the_range_of_its_samples(qcade):
    chosen = qcade("explain match3 expert --json").json["candidates"][0]
    row = qcade("explain match3 expert").out.partition("sampled outcomes")[2].splitlines()[2].split()
    assert (row[0], int(row[1]), int(row[-1])) == (
        chosen["label"],
        chosen["spread"][0][0],
        chosen["spread"][-1][0],
    )
    assert "sampled outcomes" not in qcade("explain match3 regular").out


def test_a_policys_probabilities_get_a_second_column_only_if_it_draws_by_others(qcade):
    assert qcade("explain match3:swaps=any ppo").out.count("probability") == 1
    assert qcade("explain match3:swaps=any ppo:temperature=2").out.count("probability") == 2
