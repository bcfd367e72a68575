"""Recorded games freeze the rules: a stored match is only a seed and actions, and must replay for ever.

`make playthroughs` records them all afresh. Run it for a new game or contest, and read the diff. Any change
to an existing file breaks the matches that people have stored, so make a new rule a new option value.
"""

import json
import os
import re
import zlib
from pathlib import Path

from .subjects import VARIANTS, each_game, random_walk

FOLDER = Path(__file__).with_name("playthroughs")
RECORDING = os.environ.get("QCADE_RECORD") == "1"
SEED = 2048
SHOWN_AT_START, SHOWN_AT_END = 6, 2
LONGEST_LIST = 400


def file_of(game):
    return FOLDER / (re.sub(r"[^\w=]+", "_", game.spec) + ".txt")


def in_brief(text):
    """A checksum freezes what is too long for anyone to read."""
    return text if len(text) <= LONGEST_LIST else f"{text[:80]}… {zlib.crc32(text.encode()):08x}"


def portrait(game, state):
    yield from game.to_text(state).splitlines()
    for player in game.to_move(state):
        labels = [game.label(player, action) for action in game.legal_actions(state, player)]
        yield f"player {player} may play: {in_brief(', '.join(labels))}"
    yield f"observation: {in_brief(str(game.observe(state, 0).tolist()))}"
    yield f"stats: {json.dumps(game.stats(state))}"


def playthrough(game):
    moves = list(random_walk(game, SEED))
    yield f"{game.options.spec(game.name, resolved=True)} from seed {SEED}, with random legal actions."
    yield "Each move ends with the scores and a checksum of the position. `make playthroughs` wrote this."
    yield from ["", *portrait(game, moves[0][0]), ""]
    for number, (before, player, action, after) in enumerate(moves, start=1):
        scores, checksum = after["scores"][: game.players].tolist(), zlib.crc32(game.to_text(after).encode())
        yield f"{number}. player {player}: {game.label(player, action)} ({action}) {scores} {checksum:08x}"
        if number <= SHOWN_AT_START or number > len(moves) - SHOWN_AT_END:
            yield f"events: {json.dumps(game.events(before, player, action, after))}"
            yield from [*portrait(game, after), ""]
    yield "The game is over." if game.is_over(moves[-1][3]) else "The game goes on."


@each_game
def test_the_rules_are_as_recorded(game):
    lines, file = list(playthrough(game)), file_of(game)
    if RECORDING:
        file.write_text("\n".join(lines) + "\n", "utf-8")
    assert file.exists(), "record it with `make playthroughs`"
    assert lines == file.read_text("utf-8").splitlines()


def test_every_recording_belongs_to_a_game():
    strays = set(FOLDER.glob("*.txt")) - set(map(file_of, VARIANTS))
    if RECORDING:
        while strays:
            strays.pop().unlink()
    assert not strays
