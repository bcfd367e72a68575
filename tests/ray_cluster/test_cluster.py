"""The commands on a real Ray cluster of two nodes."""

import contextlib
import ipaddress
import signal
import subprocess
from pathlib import Path

import psutil
import pytest
from safetensors.numpy import load_file

from qcade.agents.learn.run import FIRST_TRAINING_SEED
from qcade.agents.roster import make_learner
from qcade.engine.match3.levels import BUILT_IN
from qcade.engine.registry import make_game

pytestmark = pytest.mark.subprocess

SHORT_TETRIS = "tetris:rules=simple,height=6"

# Here its first move outlasts the command's own slice, so all the other moves go to the cluster.
AGENT = """
import os, sys, time
from pathlib import Path

MARKS = Path({marks!r})
{top}

def act(turn):
    if "parcels" in __file__:
        {on_node}
    elif not (MARKS / "began").exists():
        (MARKS / "began").touch()
        time.sleep(0.2)
    return {move}
"""


def write_agent(on_node="pass", top="", move="int(turn.rng.choice(turn.legal_actions))", path="agent.py"):
    Path(path).write_text(AGENT.format(marks=str(Path.cwd()), top=top, on_node=on_node, move=move))


def timeless(document):
    if "agents" in document:
        return document | {"agents": list(map(timeless, document["agents"]))}
    return document | {"ms_per_move": None}


def test_a_comparison_is_the_same_as_on_one_core(cluster, alone):
    write_agent()
    words = "compare 2048:tiles=placed agent.py expectimax:depth=2 --opponent greedy --games 6 --json"
    assert timeless(cluster.run(words).json) == timeless(alone(words))


def test_a_rating_is_the_same_as_on_one_core(cluster, alone):
    Path("mine.txt").write_text("colors: 5\nmoves: 8\ngoal: red 12\n" + "......\n" * 6)
    words = "rate mine.txt --precision 20 --json"
    assert cluster.run(words).json == alone(words)


def test_an_agents_files_go_with_it(cluster, alone):
    """The first worker deletes the originals, so the nodes can only be reading their own copies."""
    Path("bot/tools").mkdir(parents=True)
    Path("bot/tools/__init__.py").write_text("")
    Path("bot/tools/late.py").write_text("def pick(moves, place): return moves[place % len(moves)]")
    Path("bot/place.txt").write_text("5")
    write_agent(
        path="bot/agent.py",
        top="import shutil\nFILES = ['*.txt']\ndef late():\n    import tools.late\n    return tools.late",
        on_node="shutil.rmtree(MARKS / 'bot', ignore_errors=True)",
        move="late().pick(turn.legal_actions, int(Path('bot/place.txt').read_text()))",
    )
    words = "eval 2048 bot/agent.py --games 6 --max-moves 30 --json"
    expected = alone(words)
    Path("began").unlink()
    assert timeless(cluster.run(words).json) == timeless(expected)
    assert not Path("bot").exists()


def test_a_folder_of_levels_goes_with_its_game(cluster, alone):
    Path("levels").mkdir()
    for path in list(BUILT_IN.values())[:3]:
        Path("levels", path.name).write_text(path.read_text())
    write_agent()
    words = "eval match3:level=levels,swaps=any agent.py --games 6 --max-moves 5 --json"
    expected = alone(words)
    Path("began").unlink()
    assert timeless(cluster.run(words).json) == timeless(expected)


def test_an_agents_error_names_its_line_and_what_the_node_lacks(cluster):
    Path("table.txt").touch()
    write_agent(on_node="open('table.txt')")
    outcome = cluster.run("eval 2048 agent.py")
    assert outcome.code == 2
    assert "agent.py, line 10: FileNotFoundError" in outcome.err
    assert "FILES" in outcome.err


@pytest.mark.parametrize("part", ["Qcade", "numpy"])
def test_a_node_with_other_code_is_refused(cluster, part):
    outcome = cluster.run("rate meadow --games 10", edition={part: "other"})
    assert (outcome.code, outcome.out) == (2, "")
    assert f"has {part} " in outcome.err
    assert "this command has other" in outcome.err


@pytest.mark.parametrize(
    ("learner", "round_name"), [("cem:population=12", "generation"), ("lspi:batches=3,games=4", "iteration")]
)
def test_tetris_learners_find_the_same_weights_as_on_one_core(cluster, learner, round_name):
    """Its points fall by the clock, so each is sought among all the steps of a run here."""
    for seconds in (0.4, 2, 8, 32):  # as long as a busy machine needs
        run = cluster.run(f"train {SHORT_TETRIS} {learner} --json --seconds {seconds} --out {seconds}").json
        apart = [(point["readings"][round_name], point["weights"]) for point in run["curve"]]
        if apart[-1][0] >= 3:
            break
    assert apart[-1][1] != apart[0][1]
    stepper, here = make_learner(make_game(SHORT_TETRIS), learner, 1), []
    stepper.start(FIRST_TRAINING_SEED)
    while stepper.readings()[round_name] <= apart[-1][0]:
        stepper.learn(0)
        here.append((stepper.readings()[round_name], stepper.named_weights()))
    assert all(point in here for point in apart)


def test_a_study_plays_the_weights_that_it_has_just_trained(cluster):
    words = "study tetris:rules=simple,height=5 cem:features=holes+landing_height --seconds 0.01 --games 8000"
    assert len(cluster.run(f"{words} --json").json["without"]) == 2


def test_ntuple_learns_on_the_cluster_and_its_weights_go_to_the_nodes(cluster, alone):
    steps = 0
    while steps < 200_000:
        steps = cluster.run("train 2048 ntuple:size=small --out run --seconds 0.5 --json").json["steps"]
    words = "eval 2048 ntuple:weights=run --games 2000 --json"
    played = cluster.run(words).json
    assert timeless(played) == timeless(alone(words))
    assert played["mean"] > 1.5 * alone("eval 2048 greedy --json")["mean"]


def test_a_lesson_of_ppo_on_one_job_is_the_same_as_here(cluster, alone):
    words = "train match3 ppo:envs=8,device=cpu --jobs 1 --seconds 1e-9 --json --out"
    assert cluster.run(f"{words} apart").json["steps"] == alone(f"{words} here")["steps"]
    assert len({Path(run, "checkpoint.safetensors").read_bytes() for run in ("apart", "here")}) == 1


def test_each_worker_of_a3c_brings_its_gradient_home(cluster):
    run = cluster.run("train match3 a3c:envs=8,steps=2 --seconds 1e-9 --json --out run").json
    assert (run["jobs"], run["steps"]) == (2, 2 * 8 * 2)
    saved = load_file("run/checkpoint.safetensors")
    assert {float(count) for name, count in saved.items() if name.endswith(".step")} == {1 + 2}


def test_a_learner_that_cannot_share_its_work_says_why(cluster):
    for words, reason in [
        ("snake dqn", "one replay memory"),
        ("snake qlearning", "on one core"),
        ("2048 ntuple", "size=small"),
    ]:
        outcome = cluster.run(f"train {words} --out run")
        assert outcome.code == 2
        assert reason in outcome.err
        assert not Path("run").exists()


def test_nothing_listens_or_talks_beyond_loopback(cluster):
    addresses = []
    for process in cluster.processes():
        with contextlib.suppress(psutil.NoSuchProcess):
            ends = (end for link in process.net_connections() for end in (link.laddr, link.raddr))
            addresses += [ipaddress.ip_address(end.ip) for end in ends if end]
    assert addresses
    assert {str(getattr(address, "ipv4_mapped", None) or address) for address in addresses} == {"127.0.0.1"}


def test_results_are_the_same_when_a_node_is_lost_in_mid_task(cluster, alone, wait_until):
    """Each node's worker is held inside a task until the second node has been killed and replaced."""
    write_agent(
        top="def hold():\n    while not (MARKS / 'go').exists():\n"
        "        (MARKS / f'{os.getpid()}.held').touch()\n        time.sleep(0.05)",
        on_node="hold()",
    )
    words = "eval 2048 agent.py --games 8 --max-moves 40 --json"
    cluster.send(words)
    try:
        wait_until(lambda: len(list(Path().glob("*.held"))) == 2)
        cluster.replace_second_node()
        wait_until(lambda: len(list(Path().glob("*.held"))) == 3)  # the lost task is running again
    finally:
        Path("go").touch()
        outcome = cluster.outcome()
    assert timeless(outcome.json) == timeless(alone(words))


def test_ctrl_c_ends_the_command_and_its_stuck_worker(cluster, wait_until):
    write_agent(on_node="(MARKS / f'{os.getpid()}.stuck').touch(); time.sleep(1000)")
    with cluster.start(
        *("-c", "from qcade.server.cli.main import main; main()"),
        *f"eval 2048 agent.py --ray {cluster.address} --jobs 1".split(),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            (mark,) = wait_until(lambda: list(Path().glob("*.stuck")))
        finally:
            command.send_signal(signal.SIGINT)
            out, err = command.communicate()
    assert (command.returncode, out) == (130, "")
    assert "Traceback" not in err
    wait_until(lambda: not psutil.pid_exists(int(mark.stem)))
