"""Being online: signing in, answering turns, and calling back when the line goes dead."""

import queue
import time

from ....engine.errors import InputError
from ....engine.game import Json
from .arcade import UNREACHABLE, News, RefusedError, RemoteArcade
from .brain import Brain
from .keyring import Keyring
from .ladder import Climb
from .report import Report, say

_UNKNOWN_TOKEN, _BUSY = 403, 409
_REDIAL_SECONDS = 0.5
_LOST_SECONDS = 90  # the end of a ladder match can be lost in a restart


class Session:
    def __init__(
        self, arcade: RemoteArcade, brain: Brain, report: Report, climb: Climb | None, limit: int | None
    ) -> None:
        self._arcade, self._brain, self._report, self._climb, self._limit = (
            arcade,
            brain,
            report,
            climb,
            limit,
        )
        self._greeting: Json = {}
        self._name: str | None = None
        self._is_cut_off = False
        self._climbed_at = time.monotonic()

    def run(self, token: str | None, name: str | None, greeting: Json) -> None:
        self._greeting, self._name = greeting, name
        try:
            self._sign_in(token)
            while not self._is_done:
                try:
                    self._handle(self._arcade.news.get(timeout=_REDIAL_SECONDS))
                except queue.Empty:  # so a dismissal that came with the hang-up has been read by now
                    self._redial()
                    self._challenge()
        finally:
            self._arcade.hang_up()

    @property
    def _is_done(self) -> bool:
        has_climbed = self._climb is not None and not self._climb.contests
        return has_climbed or (self._limit is not None and len(self._report.finished) >= self._limit)

    def _sign_in(self, token: str | None) -> None:
        if token is not None:
            self._connect(token.strip())
            return
        keyring = Keyring(self._arcade, self._brain.path)
        if saved := keyring.saved():
            try:
                self._connect(saved)
            except RefusedError as refusal:
                if refusal.status != _UNKNOWN_TOKEN:
                    raise
                say("The server no longer knows the token that was kept for this file.")
            else:
                return
        token = keyring.register(self._name)
        self._report.registered(keyring.file)
        self._connect(token)

    def _connect(self, token: str) -> None:
        self._greeting["token"] = token
        self._arcade.connect(self._greeting)

    def _redial(self) -> None:
        try:
            if self._is_cut_off:
                self._arcade.connect(self._greeting)
                self._is_cut_off = False
        except RefusedError as refusal:
            if refusal.status != UNREACHABLE:
                raise

    def _handle(self, news: News) -> None:
        event, message, _ = news
        if self._climb and message and message.get("match") == self._climb.match:
            self._climbed_at = news.arrived
        if event == "turn":
            self._play(news)
        elif event == "welcome":
            self._report.welcome(message | self._rename(message))
        elif event in ("start", "receipt", "problem", "end"):
            getattr(self._report, event)(message)
        elif event == "dismissed":
            raise InputError(f"the server hung up: {message['reason']}")
        elif event == "disconnect":
            self._is_cut_off = True
            say("The connection was lost. Calling back…")
        if event == "end" and self._climb:
            self._climb.note_end(message["match"], message["outcome"])
        if event in ("welcome", "end"):
            self._challenge()

    def _play(self, news: News) -> None:
        turn = news.message
        if time.monotonic() > news.arrived + turn["deadline_ms"] / 1000:
            return  # it ran out behind a slow one, and thinking now would make the next late too
        try:
            answer = self._brain.answer(turn)
        except InputError as error:
            self._report.note(turn["match"], f"Error: {error}")
            answer = {"action": None}
        self._arcade.move(turn["match"], {"turn": turn["turn"]} | answer)

    def _rename(self, welcome: Json) -> Json:
        name, self._name = self._name, None
        if name in (None, welcome["name"]):
            return {}
        return {
            "name": self._arcade.post(f"/{welcome['bot']}/name", self._greeting["token"], name=name)["name"]
        }

    def _challenge(self) -> None:
        climb, bot = self._climb, self._report.bot.get("bot")
        if climb is None or bot is None or self._is_done or self._is_cut_off:
            return
        if climb.match is None or time.monotonic() > self._climbed_at + _LOST_SECONDS:
            wanted = climb.contests[0]._asdict() | {"rung": climb.rung}
            try:
                climb.match = self._arcade.post(f"/{bot}/matches", self._greeting["token"], **wanted)["id"]
                self._climbed_at = time.monotonic()
            except RefusedError as refusal:
                if refusal.status not in (_BUSY, UNREACHABLE):
                    raise
