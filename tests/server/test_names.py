"""Nicknames."""

import pytest

from qcade.engine.errors import InputError
from qcade.server.players.names import checked_name, name_key
from qcade.server.players.rungs import rungs_of

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
PERSIAN = "\u0645\u06cc\u200c\u0631\u0648\u0645"


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "李",
        "प्रिया",
        PERSIAN,
        FAMILY,
        SCOTLAND,
        "\u2764\ufe0f\u200d\U0001f525",
        "\U0001fae8",
        "<b>",
        "=1+1",
    ],
)
def test_any_script_emoji_or_markup_is_a_name(name):
    assert checked_name(name) == name


def test_spaces_are_tidied():
    assert checked_name("  Ann \u00a0 Lee\u3000") == "Ann Lee"


@pytest.mark.parametrize(
    "unseen", "\n\t\x00\x7f\x85\u200b\u200d\u202e\u2066\u2028\u00ad\u3164\u2800\ufe0f\ud800"
)
def test_unseen_characters_are_refused_by_number(unseen):
    with pytest.raises(InputError, match=f"U\\+{ord(unseen):04X}"):
        checked_name(f"An{unseen}n")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "must start"),
        ("\u0301a", "must start"),
        ("a" * 21, "at most 20"),
        ("\ufdfa" * 9, "at most 20"),
        ("a" + "\u0316" * 6, "accents"),
        ("p l a y e r", "goes by"),
        ("\u0420layer", "goes by"),
        ("Expectimax", "goes by"),
    ],
)
def test_a_refusal_names_its_cause(name, cause):
    with pytest.raises(InputError, match=cause):
        checked_name(name)


def test_the_ladders_names_are_reserved():
    with pytest.raises(InputError, match="goes by"):
        checked_name(rungs_of("snake")["snake-duel-3"].name.upper())


def test_look_alikes_share_a_key():
    twins = "Ann Lee", "annlee", "\uff21nn LEE", "\U0001d400nn Lee", "\u0410nn L\u0435e"
    assert len(set(map(name_key, twins))) == 1
    assert name_key("Zoe") != name_key("Zoë") == name_key("Zoe\u0308")


def test_a_name_is_taken_until_its_holder_changes_it_and_shows_at_the_table(alice, bob):
    match_id = alice.start()
    assert alice.ask("/api/me/name", name=" Ada  </script> ")["name"] == "Ada </script>"
    assert bob.post("/api/me/name", name="ADA</SCRIPT>").status_code == 409
    assert bob.post("/api/me/name", name="a\ud800").status_code == 400
    bob.join(match_id)
    seat = bob.header["seats"][0]
    assert seat["name"] == "Ada </script>"
    assert "Ada </script>" not in bob.get(f"/player/{seat['player']}").text
    alice.ask("/api/me/name", name="Ada the second")
    bob.ask("/api/me/name", name="ADA</SCRIPT>")
    assert bob.get("/api/me").json()["name"] == "ADA</SCRIPT>"
