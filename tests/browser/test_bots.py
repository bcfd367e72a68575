"""A bot run by `qcade bot`, from its link to its candidates in the inspector."""

import os
import re
import subprocess
import sysconfig
import threading
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from .test_screens import assert_presentable
from .visitor import ARROWS, PHONE

EXAMPLE = Path(__file__).parents[2] / "examples" / "greedy_bot.py"


@pytest.fixture
def bot(server, tmp_path):
    command = [Path(sysconfig.get_path("scripts")) / "qcade", "bot", EXAMPLE, "--server", server.url]
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "QCADE_BOT_TOKEN": ""}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as running:
        watchdog = threading.Timer(300, running.kill)  # so that a line which never comes fails the test
        watchdog.start()
        yield running
        watchdog.cancel()
        running.kill()


def printed(bot, pattern):
    return next(found for line in bot.stdout if (found := re.search(pattern, line)))


def test_a_match_against_an_outside_bot_and_then_its_candidates(bot, visitor, server):
    link = printed(bot, r"Play it at (\S+)")[1]
    visitor.open("/versus/2048")
    expect(visitor.button("Challenge greedy_bot")).to_be_visible()
    assert_presentable(visitor)
    visitor.open(link)
    visitor.sees("Every game")
    visitor.sees("Your match is unrated: it has no keeper.")
    assert_presentable(visitor)

    visitor.button("Play it").click()
    rival = visitor.page.locator(".board-card.minor")
    expect(rival).to_contain_text("greedy_bot")
    visitor.sees("Get ready")
    expect(visitor.page.get_by_text("Get ready")).to_be_hidden()
    own = visitor.page.locator(".board-card.major")
    for key in ARROWS:
        if "Moves0" in own.text_content():
            visitor.page.keyboard.press(key)
            visitor.page.wait_for_timeout(100)
    printed(bot, "Latency of the first move")
    expect(rival).to_contain_text(re.compile("Moves[1-3]"))
    place = {"match": visitor.setting("match"), "board": 1, "step": 0}
    too_soon = requests.post(f"{server.url}/api/decisions", json=place)
    assert (too_soon.status_code, "moves behind" in too_soon.text) == (403, True)
    visitor.resign()
    expect(visitor.button("Rematch")).to_be_visible()
    printed(bot, r"Won\. By resignation\..* Latency \d+ ms")

    visitor.link("Step through").click()
    analysis = visitor.sees_analysis()
    expect(analysis.get_by_role("heading", level=2)).to_have_text(re.compile("greedy_bot chooses"))
    expect(analysis.locator(".chosen")).to_contain_text("played")
    expect(analysis).to_contain_text("Values: its own value.")
    assert_presentable(visitor)

    bot.terminate()
    printed(bot, "Stopped after 1 game: won 1.")
    assert bot.wait(30) == 0


def test_a_keeper_makes_renews_and_deletes_a_bot_on_a_phone(new_visitor):
    keeper = new_visitor(PHONE, color_scheme="dark", reduced_motion="reduce")
    keeper.open("/bots", bot="bot-gone")
    keeper.sees("is not online now")
    keeper.page.get_by_label("Name a new bot").fill("<i>Tin</i>")
    keeper.button("Get its token").click()
    dialog = keeper.page.get_by_role("dialog", name="The token of <i>Tin</i>")
    token = dialog.locator("pre").first
    first = token.text_content()
    assert_presentable(keeper)
    keeper.button("Close").click()

    keeper.button("New token for <i>Tin</i>").click()
    keeper.button("End the old one?").click()
    expect(token).to_have_text(re.compile(f"^(?!{first})qcade_"))
    keeper.button("Close").click()
    keeper.button("Delete <i>Tin</i>").click()
    keeper.button("With its ratings?").click()
    expect(keeper.page.get_by_text("<i>Tin</i>")).to_have_count(0)
