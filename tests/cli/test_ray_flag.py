"""What `--ray` refuses before it reaches a cluster. tests/ray_cluster has the rest."""

import contextlib
import socket
import sys
import threading
from pathlib import Path

import pytest

from qcade.agents.script import Script
from qcade.engine.errors import InputError


@pytest.mark.parametrize(
    "words",
    [
        "eval 2048 random",
        "compare 2048 random greedy",
        "rate meadow",
        "train tetris:rules=simple cem --out run",
        "study tetris:rules=simple cem",
        "match3-tests",
    ],
)
def test_without_ray_it_says_what_to_install(qcade, monkeypatch, words):
    monkeypatch.setitem(sys.modules, "ray", None)
    assert qcade(f"{words} --ray 127.0.0.1:1").refuses("pip install 'qcade[ray]'")


@pytest.mark.parametrize("address", ["", "local", "127.0.0.1", "127.0.0.1:99999", "ray://127.0.0.1:1", ":1"])
def test_an_address_has_a_host_and_a_port(qcade, address):
    assert qcade("eval 2048 random --ray", address).refuses("HOST:PORT")


def test_an_address_where_nothing_listens_is_refused_before_ray_is_loaded(qcade):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        assert qcade(f"eval 2048 random --ray {address}").refuses(f"no Ray cluster answers at {address}")
    assert "ray" not in sys.modules


@contextlib.contextmanager
def answering(reply):
    def answer():
        with server.accept()[0] as caller:
            caller.recv(100)
            caller.sendall(reply)

    with socket.create_server(("127.0.0.1", 0)) as server:
        (thread := threading.Thread(target=answer, daemon=True)).start()
        yield f"127.0.0.1:{server.getsockname()[1]}"
        thread.join()


def test_a_web_servers_port_is_told_from_a_heads(qcade):
    with answering(b"HTTP/1.1 400 Bad Request\r\n\r\n") as address:
        assert qcade(f"eval 2048 random --ray {address}").refuses("something else is on that port")


def test_a_machine_that_is_no_node_is_told_how_to_join(qcade, monkeypatch):
    monkeypatch.setattr("psutil.process_iter", lambda fields: [])
    with answering(bytes([0, 0, 0, 4, 0, 0, 0, 0, 0])) as address:  # as HTTP/2 begins
        assert qcade(f"eval 2048 random --ray {address}").refuses(f"ray start --address {address}")


def test_live_training_stays_here(qcade):
    assert qcade("train 2048 ntuple --out run --live --ray 127.0.0.1:1").refuses("leave out --ray")


def test_only_python_and_the_listed_files_leave_the_machine():
    for name in ("helper.py", "diary.txt", "tables/a.npy", "other/b.py", "kit/__init__.py", "kit/deep/c.py"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()
    Path("agent.py").write_text("FILES = ['tables/*.npy']")
    sent = {path.relative_to(Path.cwd()).as_posix() for path in Script("agent.py").files()}
    assert sent == {"agent.py", "helper.py", "tables/a.npy", "kit/__init__.py", "kit/deep/c.py"}


@pytest.mark.parametrize("files", ["'a.npy'", "[1]", "['missing.npy']", "['']", "['/*']", "['a**']"])
def test_a_bad_list_of_files_is_refused(files):
    Path("agent.py").write_text(f"FILES = {files}")
    with pytest.raises(InputError, match=r"agent\.py: FILES"):
        Script("agent.py").files()
