"""The browser, and the screens that it pretends to have."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Browser, sync_playwright

LAPTOP: dict[str, Any] = {"viewport": {"width": 1366, "height": 768}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
MAIN_BOARD = ":is(.play-board, .major) .board > canvas"


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    path = os.environ.get("QCADE_BROWSER") or shutil.which("chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield browser
