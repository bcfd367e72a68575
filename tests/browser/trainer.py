"""A visitor at the Train page."""

import re

from playwright.sync_api import expect

LONG = 120  # seconds of training that no test waits out


class Trainer:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.status = self.page.locator(".run-status")
        self.legend = self.page.locator(".curve figcaption span")
        self.checkpoints = self.page.get_by_role("region", name="Checkpoints")
        self.board = self.page.locator(".exhibition canvas")
        self._started = []
        self.page.on("response", self._note_run)

    def _note_run(self, response):
        if response.url.endswith("/api/runs") and response.ok:
            self._started.append(response.json()["id"])

    def press(self, name):
        self.visitor.button(name).click()

    def start(self, game, /, **settings):
        self.visitor.open(f"/train/{game}", **settings)
        self.press("Start")
        self.visitor.setting("run")

    def sees_state(self, words):
        # The first run of a learner may have to compile it.
        expect(self.status).to_contain_text(words, timeout=300_000)

    def sees_curve(self):
        self.sees_state(re.compile("Learning|Finished"))
        expect(self.page.get_by_role("img", name=re.compile("^Mean score.*ends at"))).to_be_visible()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name)

    def run(self):
        """What the server holds of the run on screen."""
        return self.page.request.get(f"/api/runs/{self.visitor.setting('run')}").json()

    def stop_runs(self):
        for run in self._started:
            self.page.request.post(f"/api/runs/{run}/stop", data={})
