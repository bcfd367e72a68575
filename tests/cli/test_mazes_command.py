"""`qcade mazes`, and how games that circle are reported."""

from pathlib import Path

import pytest

from qcade.engine.snake.maze import BUILT_IN

QUICK = "--seconds 0.001 --games 20"
AVOIDS_FRUIT = "manhattan:distance=1"


def test_it_plays_every_built_in_maze_as_eval_would(qcade):
    outcome = qcade(f"mazes snake:tail=solid manhattan {QUICK} --seed 5 --json --plot mazes.png")
    mazes = {maze["maze"]: maze for maze in outcome.json["mazes"]}
    assert list(mazes) == ["none", *BUILT_IN]
    assert [row["agent"] for row in mazes["none"]["agents"]] == ["qlearning trained here", "manhattan"]
    _, visitor, reflex = mazes["lanes"]["agents"]
    assert visitor["agent"] == "qlearning from open board"
    alone = qcade("eval snake:tail=solid,maze=lanes manhattan --games 20 --seed 5 --json").json
    assert (reflex["mean"], reflex["ci95"]) == (alone["mean"], alone["ci95"])
    assert 0 < reflex["circled"] == alone["truncated"] == 20 - reflex["deaths"]
    assert "Comparing mazes" in outcome.err
    assert Path("mazes.png").read_bytes().startswith(b"\x89PNG")


def test_it_takes_a_file_and_has_agents_of_its_own(qcade):
    Path("$yard$.txt").write_text("......\n..##..\n......\n")
    shown = qcade("mazes snake --maze $yard$.txt --seconds 0.001 --games 1 --max-moves 1 --plot one.svg").out
    assert "$yard$.txt" in shown
    assert "manhattan" in shown
    assert "cut off at the limit on moves" in shown


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("2048", "has no mazes"),
        ("snake nobody", "unknown snake agent"),
        ("snake --maze hedge", "unknown maze"),
        ("snake --maze wall,box", "one to each --maze"),
        ("snake:width=9", "leave out the option width"),
        ("snake:snakes=2", "does not apply to a duel"),
        ("snake --learner qlearning:rate=2", "option rate"),
        ("snake --seconds 0", "above 0"),
        ("snake --plot mazes.txt", "what kind of picture"),
    ],
)
def test_bad_input_is_refused(qcade, words, cause):
    assert qcade(f"mazes {words}").refuses(cause)


def test_eval_tells_circling_from_the_limit_on_moves(qcade):
    words = f"eval snake:grow=false,width=8,height=8 {AVOIDS_FRUIT} --games 3"
    result = qcade(f"{words} --json").json
    assert result["truncated"] == sum(episode["truncated"] for episode in result["episodes"]) == 3
    assert "3 of 3 games cut off for circling" in qcade(words).out
    limited = qcade(f"{words} --max-moves 50").out
    assert "3 of 3 games cut off at 50 moves" in limited
    assert "circling" not in limited


def test_a_large_maze_of_ones_own_does_not_swamp_headings_or_plots(qcade):
    Path("hall.txt").write_text("\n".join(["." * 40, ".#" * 20] * 20))
    heading = qcade("eval snake:maze=hall.txt,tail=solid manhattan --games 2").out.splitlines()[0]
    assert len(heading) < 100
    assert heading.endswith("1#1#,tail=solid: 2 games, seeds 0 to 1")
    trained = qcade("train snake:maze=hall.txt qlearning --out run --seconds 0.001")  # a squashed plot warns
    assert "qcade eval snake:maze=hall.txt qlearning:weights=run" in trained.out


def test_list_names_the_built_in_mazes(qcade):
    assert f"(none, {', '.join(BUILT_IN)})" in " ".join(qcade("list snake").out.split())
