"""One server for all of these tests. It takes loopback for a proxy, so a test may come from any address."""

import itertools
import socket

import pytest

from .clients import PATIENCE, PEOPLE, Client

_ADDRESSES = (f"10.0.{number // 250}.{number % 250}" for number in itertools.count())


@pytest.fixture(scope="package")
def guarded(tmp_path_factory, server_type):
    settings = {
        "QCADE_TRUSTED_PROXIES": "127.0.0.1",
        "QCADE_PEOPLE_PER_ADDRESS": str(PEOPLE),
        "QCADE_PATIENCE_SECONDS": "2",
        "QCADE_BOOTH": "true",
    }
    with server_type(tmp_path_factory.mktemp("guarded"), **settings).running() as running:
        # The server waits 15 s for these, which it may as well do while the other tests run.
        loiterer = Client(running, "192.0.2.1")
        running.loiterers = loiterer.open(), loiterer.open().enter()
        running.loiterers[1].ws.sock.sendall(b"\x81\xfe\x10")  # the start of a frame
        with socket.create_connection(("127.0.0.1", running.port), PATIENCE) as running.half_a_head:
            running.half_a_head.sendall(b"GET / HTTP/1.1\r\nHo")
            yield running
        loiterer.close()


@pytest.fixture
def client(guarded):
    """Makes a visitor, at an address of their own unless given one."""
    made = []

    def new_client(address=None):
        made.append(Client(guarded, address or next(_ADDRESSES)))
        return made[-1]

    yield new_client
    for each in made:
        each.close()
