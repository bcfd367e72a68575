"""Visitors who speak the real protocol."""

import threading

import pytest
import requests
import socketio


def awaits_a_person(frame):
    return frame["phase"] == "playing" and frame["boards"][frame["active"]]["choices"]


class Visitor:
    def __init__(self, url):
        self.url = url
        self.http = requests.Session()
        self.http.get(url)
        self.socket = None
        self.header = self.frame = None
        self._changed = threading.Condition()

    def post(self, path, /, **body):
        return self.http.post(self.url + path, json=body)

    def get(self, path, **query):
        return self.http.get(self.url + path, params=query)

    def ask(self, path, /, **body):
        answer = self.post(path, **body)
        assert answer.ok, answer.text
        return answer.json()

    def start(self, kind="solo", game="2048", **settings):
        match_id = self.ask("/api/matches", kind=kind, game=game, **settings)["id"]
        self.join(match_id)
        return match_id

    def connect(self):
        self.disconnect()
        self.socket = socketio.Client(reconnection=False, handle_sigint=False)
        self.socket.on("frame", self._receive)
        cookie = {"Cookie": f"qcade={self.http.cookies['qcade']}"}
        self.socket.connect(self.url, headers=cookie, transports=["websocket"])

    def disconnect(self):
        if self.socket:
            self.socket.disconnect()
        if self.socket and self.socket.eio.ws:
            self.socket.eio.ws.shutdown()  # the client leaves it open if the server went first

    def join(self, match_id):
        self.connect()
        self.frame = None
        joined = self.send("join", match=match_id)
        self.header = joined["header"]
        self._receive(joined["frame"])

    def send(self, event, **message):
        return self.socket.call(event, message, timeout=30)

    def wait_for(self, condition):
        with self._changed:
            assert self._changed.wait_for(lambda: condition(self.frame), 60), self.frame
            return self.frame

    def move(self):
        """Play the first choice on offer, if any, and return the frame that shows it."""
        frame = self.wait_for(lambda frame: frame["result"] or awaits_a_person(frame))
        if frame["phase"] == "over":
            return frame
        number, board = frame["active"], frame["boards"][frame["active"]]
        answer = self.send(
            "move", board=number, version=board["version"], action=board["choices"][0]["action"]
        )
        assert answer in ({}, {"error": "the match is over"})
        return self.wait_for(lambda f: f["result"] or f["boards"][number]["version"] > board["version"])

    def play_to_the_end(self):
        while self.move()["phase"] != "over":
            pass
        return self.frame

    def _receive(self, frame):
        with self._changed:
            if self.frame is None or frame["seq"] > self.frame["seq"]:
                self.frame = frame
            self._changed.notify_all()


@pytest.fixture
def visit():
    visitors = []

    def new_visitor(server):
        visitors.append(Visitor(server.url))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.disconnect()
        visitor.http.close()


@pytest.fixture
def alice(server, visit):
    return visit(server)


@pytest.fixture
def bob(server, visit):
    return visit(server)
