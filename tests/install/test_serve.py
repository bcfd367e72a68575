"""An installed Qcade, far from the checkout and with no Node in reach, serves a playable game."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import time
from urllib.parse import urljoin

import pytest
import requests
import socketio

STARTUP_SECONDS = 600  # it compiles its kernels first, perhaps on a busy machine


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def visitor():
    with requests.Session() as session:
        session.trust_env = False  # no proxy for loopback
        yield session


@pytest.fixture
def site(installed, visitor, tmp_path):
    port, log = free_port(), tmp_path / "server.log"
    url = f"http://127.0.0.1:{port}"
    # Modules that a user's folder might hold must not stand in for ours.
    for name in ("engine", "agents", "server"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    environment = {
        "PATH": "",
        "HOME": str(tmp_path),
        "QCADE_DATA_DIR": str(tmp_path / "data"),
        "QCADE_CACHE_DIR": str(tmp_path / "cache"),
    }
    with log.open("w") as output:
        server = subprocess.Popen(
            [installed / "qcade", "serve", "--port", str(port)],
            cwd=tmp_path,
            env=environment,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + STARTUP_SECONDS
        while not is_ready(visitor, url):
            assert server.poll() is None, "the server stopped"
            assert time.monotonic() < deadline, "the server never became ready"
            time.sleep(0.5)
        yield url
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()
        print(log.read_text())  # shown on failure


def is_ready(visitor, url):
    try:
        return visitor.get(f"{url}/healthz", timeout=30).ok
    except (requests.ConnectionError, requests.Timeout):
        return False


def answer(response):
    assert response.ok, f"{response.url}: {response.status_code} {response.text[:200]}"
    return response


def fetch_with_imports(visitor, url, fetched):
    fetched.add(url)
    for chunk in re.findall(r'"(\./[\w-]+\.js)"', answer(visitor.get(url)).text):
        if urljoin(url, chunk) not in fetched:
            fetch_with_imports(visitor, urljoin(url, chunk), fetched)


def test_it_serves_the_bundle_takes_a_move_and_asks_the_champion(site, visitor):
    page, fetched = answer(visitor.get(f"{site}/play/2048")).text, set()
    for asset in re.findall(r'"(/static/[^"]+)"', page):
        fetch_with_imports(visitor, site + asset, fetched)
    assert {url.partition("?")[0].rpartition(".")[2] for url in fetched} >= {"js", "css"}

    match = answer(visitor.post(f"{site}/api/matches", json={"kind": "solo", "game": "2048"})).json()["id"]
    with socketio.SimpleClient(http_session=visitor) as client:
        client.connect(site, transports=["websocket"], wait_timeout=60)
        (board,) = client.call("join", {"match": match})["frame"]["boards"]
        choice = board["choices"][0]
        assert (
            client.call("move", {"board": 0, "version": board["version"], "action": choice["action"]}) == {}
        )
        while board["step"] == 0:
            _, frame = client.receive(timeout=60)
            (board,) = frame["boards"]
    assert (board["stats"]["moves"], board["last"]["label"]) == (1, choice["label"])

    place = {"match": match, "board": 0, "step": 1, "agent": "champion"}  # which needs the shipped weights
    decision = answer(visitor.post(f"{site}/api/decisions", json=place)).json()
    assert decision["action"] in [choice["action"] for choice in board["choices"]]
