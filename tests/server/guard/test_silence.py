"""Clients that say nothing, or never finish. They were opened when the server started."""

import pytest

from .clients import plays_on

pytestmark = pytest.mark.subprocess


def test_a_socket_that_never_speaks_or_never_finishes_is_closed(guarded, client):
    assert all(line.is_hung_up_on() for line in guarded.loiterers)
    assert guarded.half_a_head.recv(1) == b""
    assert plays_on(client().sit())
