"""One Chromium for each file of tests, and a fresh visitor for each test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from .visitor import LAPTOP, Visitor

# Generous, since nothing here asserts on time and a busy machine must not fail a test.
PATIENCE_MS = 30_000


@pytest.fixture(scope="module")
def browser():
    # Playwright holds this thread's event loop, so it must not outlive the tests that use it.
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=os.environ.get("QCADE_BROWSER") or shutil.which("chromium")
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def booth_server(server_type, tmp_path_factory):
    booth = server_type(
        tmp_path_factory.mktemp("booth"), QCADE_GAMES="2048", QCADE_PUBLIC_URL="http://fair.test"
    )
    booth.flags = "--booth", "--host", "127.0.0.1"
    with booth.running():
        yield booth


@pytest.fixture
def new_visitor(browser, server):
    """Makes visitors, each with cookies of their own. An error in any one's console fails the test."""
    visitors = []

    def make(device=LAPTOP, **options):
        context = browser.new_context(base_url=server.url, **device, **options)
        context.set_default_timeout(PATIENCE_MS)
        visitors.append(Visitor(context.new_page()))
        return visitors[-1]

    yield make
    errors = [error for visitor in visitors for error in visitor.unexpected_errors()]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
