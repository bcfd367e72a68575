"""The booth's line, its scores and its address, with made-up clocks and networks."""

import pytest

from qcade.engine.errors import InputError
from qcade.server.booth import address
from qcade.server.booth.address import Interface, reachable
from qcade.server.booth.line import AWAKE_MS, FORGOTTEN_MS, LONGEST, READY_MS, WAKING_MS, Line, Turn
from qcade.server.booth.scores import Played, scores_of
from qcade.server.cli.serve import greeting, with_flags
from qcade.server.settings import Settings, read_settings

LAPTOP = [
    Interface("lo", "127.0.0.1"),
    Interface("docker0", "172.17.0.1"),
    Interface("tun0", "10.8.0.2"),
    Interface("eth1", "192.168.0.9", is_up=False),
    Interface("eth2", "169.254.3.4"),
    Interface("eth0", "192.168.7.2"),
    Interface("wlp3s0", "fe80::1%wlp3s0"),
    Interface("wlp3s0", "fd00::5"),
    Interface("wlp3s0", "10.42.0.1"),
]


def line_of(*names):
    line = Line(0)
    for name in names:
        line.join(Turn(name, name, "2048", "race", 1), 0)
    return line


def order(line, now, awake=()):
    for name in awake:
        line.turn_of(name).seen_at = now
    line.pass_time(now)
    return line.current and line.current.player, [turn.player for turn in line.waiting]


def test_whoever_does_not_answer_a_call_leaves_the_line():
    line = line_of("ann", "bob")
    assert order(line, 0) == ("ann", ["bob"])
    with pytest.raises(InputError, match="not your turn"):
        line.called("bob")
    assert order(line, READY_MS - 1, awake=["bob"]) == ("ann", ["bob"])
    assert order(line, READY_MS, awake=["bob"]) == ("bob", [])
    assert line.changed["ann"].state == "missed"


def test_a_locked_phone_keeps_its_place_and_is_waited_for_only_once():
    line = line_of("ann", "bob", "cy", "di")
    assert order(line, AWAKE_MS, awake=["bob"]) == (None, ["ann", "bob", "cy", "di"])
    assert order(line, WAKING_MS, awake=["bob"]) == ("bob", ["ann", "cy", "di"])
    line.end(line.current, "played", 60_000)
    assert order(line, 60_000, awake=["cy"]) == ("cy", ["ann", "di"])
    line.end(line.current, "played", 90_000)
    assert order(line, 90_000, awake=["ann", "di"]) == ("ann", ["di"])


def test_a_phone_that_never_wakes_is_forgotten():
    assert order(line_of("ann"), FORGOTTEN_MS - 1) == (None, ["ann"])
    assert order(line_of("ann"), FORGOTTEN_MS) == (None, [])


@pytest.mark.parametrize(("name", "cause"), [("0", "already in the line"), ("new", "line is full")])
def test_each_has_one_place_in_a_line_of_limited_length(name, cause):
    with pytest.raises(InputError, match=cause):
        line_of(*map(str, range(LONGEST)), name)


def test_scores_rank_a_players_best_match_by_result_then_opponent_then_score():
    matches = [
        ("ann", 5, 900, 0),
        ("ann", 1, 50, 1),
        ("bob", 1, 60, 1),
        ("cy", 2, 10, 1),
        ("di", 5, 20, 0),
        ("eve", 1, 30, 0),
        (None, 1, 0, 0.5),
    ]
    scores = scores_of([Played("", who, who, "snake", "race", rung, "", *how) for who, rung, *how in matches])
    assert [played.name for played in scores.best] == ["cy", "bob", "ann", "eve", "di"]
    assert (scores.best[2].score, scores.people, scores.machines) == (50, 3, 3)


@pytest.mark.parametrize(
    ("host", "interfaces", "found"),
    [
        ("0.0.0.0", LAPTOP, ["10.42.0.1", "192.168.7.2"]),
        ("0.0.0.0", LAPTOP[:5], []),
        ("::", LAPTOP, ["fd00::5"]),
        ("192.168.7.2", LAPTOP, ["192.168.7.2"]),
        ("127.0.0.1", LAPTOP, []),
        ("localhost", LAPTOP, []),
    ],
)
def test_phones_are_sent_to_a_real_network_and_wifi_first(host, interfaces, found):
    assert reachable(host, interfaces) == found


def test_only_the_booth_flag_opens_the_server_to_the_network(monkeypatch):
    assert with_flags(Settings(), None, None, booth=True).host == "0.0.0.0"
    assert with_flags(Settings(), "127.0.0.1", None, booth=True).host == "127.0.0.1"
    assert with_flags(Settings(booth=True), None, None, booth=False).host == "127.0.0.1"
    monkeypatch.setenv("QCADE_HOST", "127.0.0.1")
    assert with_flags(Settings(), None, None, booth=True).host == "127.0.0.1"


@pytest.mark.parametrize(
    ("interfaces", "chosen", "said"),
    [
        (LAPTOP, {}, "Phones join at http://10.42.0.1:8000/booth\nIf they cannot"),
        (LAPTOP[:1], {}, "this machine is on no network"),
        (LAPTOP, {"host": "127.0.0.1"}, "it listens only on 127.0.0.1"),
        (LAPTOP, {"public_url": "https://fair.example/"}, "Phones join at https://fair.example/booth"),
    ],
)
def test_the_terminal_says_where_to_go(monkeypatch, tmp_path, interfaces, chosen, said):
    monkeypatch.setattr(address, "_interfaces", lambda: interfaces)
    settings = with_flags(Settings(data_dir=tmp_path, **chosen), None, None, booth=True)
    assert said in greeting(settings)
    assert f"http://127.0.0.1:8000/booth/screen?key={settings.booth_key()}\n" in greeting(settings)


@pytest.mark.parametrize("url", ["fair.example", "https://fair.example/arcade", 'http://a"b'])
def test_a_public_address_is_only_an_origin(monkeypatch, url):
    monkeypatch.setenv("QCADE_PUBLIC_URL", url)
    with pytest.raises(InputError, match="QCADE_PUBLIC_URL: give an address with no path"):
        read_settings()
