"""The Train page, against a real server and its real children."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from .line import Line
from .test_screens import assert_presentable
from .trainer import LONG, Trainer
from .visitor import LAPTOP, PHONE

QCADE = [sys.executable, "-c", "from qcade.server.cli.main import main; main()"]


@pytest.fixture
def new_trainer(new_visitor):
    trainers = []

    def make(*device, **options):
        trainers.append(Trainer(new_visitor(*device, **options)))
        return trainers[-1]

    yield make
    for trainer in trainers:
        trainer.stop_runs()


@pytest.fixture
def trainer(new_trainer):
    return new_trainer()


def test_an_agent_is_trained_and_then_raced_to_a_result(trainer):
    visitor, page = trainer.visitor, trainer.page
    visitor.open("/play/2048")
    visitor.link("Train").click()
    trainer.sees_state("Ready")
    trainer.start("2048", seconds=1)  # with less, one stall on a busy machine could use it all
    trainer.sees_state("Finished")
    scores = [point["score"] for point in trainer.run()["points"] if point["score"] is not None]
    shown = re.findall(r"(?:scored|average[ds]) ([\d.]*\d)", trainer.status.text_content().replace(",", ""))
    assert [float(shown[0]), float(shown[-1])] == pytest.approx([scores[0], scores[-1]], abs=0.5)
    expect(page.locator(".exhibition dd")).not_to_have_text("0")
    expect(trainer.checkpoints).to_contain_text("not the game it trained on (different start)")

    agent = trainer.run()["run"]["checkpoints"][-1]["agent"]
    with page.expect_request("**/api/matches") as asked:
        trainer.press("Race it")
    assert asked.value.post_data_json == {"kind": "race", "game": "2048", "agent": agent}
    visitor.sees("Get ready")
    visitor.slide_until(visitor.button("Rematch"))
    expect(page.locator(".veil h2")).to_have_text(re.compile("You win|ntuple wins|A draw"))
    expect(page.get_by_role("button", name="Next")).to_have_count(0)

    with page.expect_request("**/api/matches") as asked:
        trainer.press("Rematch")
    assert asked.value.post_data_json["agent"].split(",")[0] == agent
    visitor.resign()
    trainer.press("Back to training")
    trainer.sees_state("Finished")


def test_a_run_is_paused_adjusted_reloaded_and_compared_with_the_next(trainer):
    page, line = trainer.page, Line(trainer.page)
    trainer.start("snake", seconds=LONG)
    trainer.sees_curve()
    trainer.press("Pause")
    trainer.sees_state("Paused")
    trainer.slider("Random moves").press("End")
    expect(trainer.legend).to_have_text(["Q-learning, exploration → 100%"])
    assert [(each["option"], each["value"]) for each in trainer.run()["run"]["changes"]] == [
        ("exploration", 1)
    ]

    page.reload()
    trainer.sees_state("Paused")
    expect(trainer.slider("Random moves")).to_have_attribute("aria-valuetext", "100%")
    line.cut()
    trainer.visitor.sees("Reconnecting")
    trainer.press("Resume")
    trainer.sees_state("Learning")
    expect(page.get_by_role("region", name="Readings").locator("dd").first).to_have_text("100%")

    first = trainer.visitor.setting("run")
    page.get_by_text("Rewards, features and other options").click()
    page.get_by_label("Fruit", exact=True).fill("7")
    trainer.press("Start with these options")
    expect(trainer.legend).to_have_text(["fruit 7", re.compile(r"fruit \d+, exploration → 100%")])
    trainer.visitor.sees_setting("compare", first)
    assert trainer.run()["run"]["settings"]["fruit"] == 7
    page.get_by_role("region", name="Other runs").get_by_role("checkbox").uncheck()
    expect(trainer.legend).to_have_text(["Q-learning"])

    second = trainer.visitor.setting("run")
    trainer.press("Reset")
    trainer.sees_state("Ready")
    trainer.visitor.open("/train/snake", run=second)
    trainer.sees_state("stopped early")


def test_a_shared_checkpoint_opens_for_somebody_else_who_steps_through_it(new_trainer):
    owner, guest = new_trainer(permissions=["clipboard-read", "clipboard-write"]), new_trainer()
    owner.start("pacman", seconds=LONG)
    owner.sees_curve()
    expect(owner.checkpoints).to_contain_text(re.compile(r"Checkpoint (?![01] )\d"))
    owner.press("Reset")  # the link must outlast the run
    owner.page.get_by_role("button", name="Open the run").click()
    owner.sees_state("Stopped")
    owner.slider("Checkpoint").press("Home")
    owner.slider("Checkpoint").press("ArrowRight")
    owner.press("Share")
    expect(owner.page.locator(".toast")).to_have_text("Link copied")
    shared = owner.run()["run"]["checkpoints"][1]
    assert shared["kept"]

    guest.page.goto(owner.page.evaluate("navigator.clipboard.readText()"))
    expect(guest.checkpoints).to_contain_text("Checkpoint 1 after")
    bars = [each.page.get_by_role("region", name="Weights").locator("dd") for each in (owner, guest)]
    assert bars[0].count() == len(owner.run()["points"][-1]["weights"]) > 0
    expect(bars[1]).to_have_text(bars[0].all_text_contents())

    with guest.page.expect_request("**/api/matches") as asked:
        guest.press("Step through")
    assert asked.value.post_data_json["agents"] == [shared["agent"]]
    guest.visitor.sees_analysis()
    guest.press("Forward one move")
    guest.visitor.sees_move(1)
    guest.press("Back to training")
    expect(guest.checkpoints).to_contain_text("Checkpoint 1 after")


def test_the_command_on_the_page_loads_the_downloaded_checkpoint(trainer, tmp_path):
    trainer.start("snake", seconds=LONG)
    trainer.sees_curve()
    expect(trainer.checkpoints).to_contain_text(re.compile(r"averaging \d\d"))
    trainer.press("Download")
    with trainer.page.expect_download() as download:
        trainer.page.get_by_role("button", name="Save the file").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    program, *arguments = shlex.split(trainer.page.locator("dialog code").text_content())
    trainer.stop_runs()
    assert program == "qcade"
    command = [*QCADE, *arguments, "--games=20", "--jobs=1", "--json"]
    measured = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)
    assert measured["mean"] > 3, "an untrained snake eats about one fruit"


def test_equal_wishes_share_a_run_and_the_next_waits_its_turn(new_trainer):
    ann, bob, cyd = (new_trainer() for _ in range(3))
    for each in (ann, bob):
        each.start("snake", seconds=LONG)
    for each in (ann, bob):
        each.sees_state("Shared by 2")
    expect(ann.visitor.button("Pause")).to_be_enabled()
    expect(bob.visitor.button("Pause")).to_be_disabled()
    expect(bob.slider("Random moves")).to_be_disabled()
    cyd.visitor.open("/train/snake", run=ann.visitor.setting("run"))
    cyd.sees_state("Somebody else's run")

    bob.press("Start my own")
    expect(bob.visitor.button("Pause")).to_be_enabled()
    expect(ann.visitor.button("Pause")).to_be_enabled()
    cyd.press("Start my own")
    cyd.sees_state(re.compile(r"number 1 in the queue. About \d+ seconds"))
    ann.press("Reset")
    cyd.sees_state("Learning")


def test_a_guest_moves_to_a_fresh_run_when_the_first_visitor_pauses(new_trainer):
    ann, bob = new_trainer(), new_trainer()
    for each in (ann, bob):
        each.start("snake", seconds=LONG, seed=41)
    bob.sees_state("Shared by 2")
    ann.sees_state("Learning")
    ann.press("Pause")
    expect(bob.visitor.button("Pause")).to_be_enabled()
    assert bob.visitor.setting("run") != ann.visitor.setting("run")


def test_runs_that_diverge_expire_or_cannot_start_say_why(trainer):
    visitor = trainer.visitor
    trainer.start("pacman", learner="approx-q:rate=1,settling=0,discount=1")
    trainer.sees_state(re.compile("ran away.*grew without bound.*lower"))
    visitor.open("/train/snake", run=visitor.setting("run"))  # another game's
    trainer.sees_state("expired")
    trainer.start("tetris", game="tetris:rules=modern")
    trainer.sees_state(re.compile("could not train.*under the simple rules"))
    trainer.press("Reset")
    trainer.sees_state("Ready")
    expect(trainer.page.get_by_role("region", name="Other runs")).to_have_count(0)  # it left no curve


def test_a_mangled_link_leaves_a_way_on_and_a_refusal_spares_the_run(trainer):
    visitor, page = trainer.visitor, trainer.page
    visitor.tolerate("400")
    visitor.open("/train/snake", run="a" * 50, learner="qlaerning")
    trainer.press("Start")
    expect(trainer.status.get_by_role("alert")).to_contain_text("choose from: qlearning")
    page.get_by_role("button", name="A table").click()
    trainer.slider("Random moves").press("End")
    trainer.press("Start")  # at once
    trainer.sees_curve()
    assert trainer.run()["run"]["initial"]["exploration"] == 1

    page.get_by_text("Rewards, features and other options").click()
    page.get_by_label("Length", exact=True).fill("30")
    trainer.press("Start with these options")
    expect(trainer.status.get_by_role("alert")).to_contain_text("length")
    assert trainer.run()["run"]["member"]


def test_only_a_best_score_under_the_same_rules_is_drawn(trainer):
    visitor = trainer.visitor
    trainer.start("snake", seconds=LONG)
    trainer.sees_curve()
    expect(visitor.link("Set a score for it to beat.")).to_have_attribute(
        "href", "/play/snake?width=10&height=10"
    )
    trainer.page.evaluate("localStorage.setItem('qcade.best.snake:width=12,height=12', 50)")
    trainer.page.evaluate("localStorage.setItem('qcade.best.snake:width=10,height=10', 3)")
    trainer.page.reload()
    expect(trainer.legend).to_have_text(["Q-learning", "Your best game, 3"])


@pytest.mark.parametrize(("device", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop", "phone"])
def test_the_page_fits_and_passes_axe(new_trainer, device, scheme):
    trainer = new_trainer(device, color_scheme=scheme, reduced_motion="reduce")
    trainer.visitor.open("/train/pacman", seconds=LONG)
    expect(trainer.board).to_be_visible()
    assert_presentable(trainer.visitor)
    trainer.press("Start")
    trainer.sees_curve()
    trainer.press("Pause")
    trainer.sees_state("Paused")
    trainer.page.get_by_text("Rewards, features and other options").click()
    assert_presentable(trainer.visitor)
    for part in (trainer.board, trainer.page.get_by_role("img", name="Mean score")):
        expect(part).to_be_in_viewport(ratio=1)
