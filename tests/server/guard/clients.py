"""Visitors who can misbehave, since they speak the protocol by hand."""

import contextlib
import http.client
import itertools
import json
import socket
import threading
import time
from typing import NamedTuple

import websocket

PEOPLE = 25
PATIENCE = 120


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body, parse_constant=int)  # a browser cannot read NaN


class Line:
    """A socket."""

    def __init__(self, server, headers, **options):
        url = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
        self.ws = websocket.create_connection(
            url, PATIENCE, header=headers, skip_utf8_validation=True, **options
        )
        self._numbers = itertools.count(1)

    def enter(self, namespace="", greeting=""):
        self.ws.send(f"40{namespace}{greeting}")
        self.hear("40")
        return self

    def keep_alive(self):
        """Answers heartbeats without reading them, however long a test leaves it alone."""

        def beat():
            with contextlib.suppress(OSError, websocket.WebSocketException):
                while not time.sleep(3):
                    self.ws.send("3")

        threading.Thread(target=beat, daemon=True).start()
        return self

    def call(self, event, *messages, namespace=""):
        return self.call_with_text(json.dumps([event, *messages]), namespace)

    def call_with_text(self, text, namespace=""):
        number = next(self._numbers)
        self.ws.send(f"42{namespace}{number}{text}")
        prefix = f"43{namespace}{number}"
        return json.loads(self.hear(f"{prefix}[").removeprefix(prefix))[0]

    def is_hung_up_on(self):
        """Reads to the end, and answers no heartbeat."""
        try:
            while self.ws.sock and self.ws.sock.recv(2**16):
                pass
        except ConnectionError:
            pass
        return True

    def pongs_until_hung_up_on(self):
        count = 0
        with contextlib.suppress(ConnectionError, websocket.WebSocketConnectionClosedException):
            while (kind := self.ws.recv_frame().opcode) != websocket.ABNF.OPCODE_CLOSE:
                count += kind == websocket.ABNF.OPCODE_PONG
        return count

    def hear(self, prefix):
        while True:
            kind, data = self.ws.recv_data()
            if kind == websocket.ABNF.OPCODE_CLOSE or data == b"1":
                raise ConnectionResetError
            if data == b"2":
                self.ws.send("3")
            elif data.startswith(prefix.encode()):
                return data.decode()


class Client:
    def __init__(self, server, address):
        self.server, self.address, self.headers = server, address, {"X-Forwarded-For": address}
        self._http = http.client.HTTPConnection("127.0.0.1", server.port, PATIENCE)
        self._used_at, self._sockets = 0, []
        self.headers["Cookie"] = self.get("/api/me").headers["Set-Cookie"].partition(";")[0]

    def request(self, method, path, body=None, headers=None):
        if time.monotonic() - self._used_at > 0.5:  # before the server tires of it
            self._http.close()
        self._http.request(method, path, body, self.headers | (headers or {}))
        answer = self._http.getresponse()
        body, self._used_at = answer.read(), time.monotonic()
        return Answer(answer.status, answer.headers, body)

    def get(self, path, headers=None):
        return self.request("GET", path, None, headers)

    def post(self, path, body, headers=None):
        text = body if isinstance(body, bytes) else json.dumps(body).encode()
        return self.request("POST", path, text, {"Content-Type": "application/json"} | (headers or {}))

    def ask(self, path, /, **body):
        answer = self.post(path, body)
        assert answer.status == 200, answer.body
        return answer.json

    def open(self, **options):
        line = Line(self.server, self.headers, **options)
        self._sockets.append(line.ws.sock)
        return line

    def sit(self, **match):
        """A line that has joined a new match."""
        line = self.open().enter().keep_alive()
        line.match = self.ask("/api/matches", **{"kind": "solo", "game": "2048"} | match)["id"]
        line.call("join", {"match": line.match})
        return line

    def begin(self, path, *headers):
        """A connection on which only the head of a POST has been sent."""
        self._sockets.append(bare := socket.create_connection(("127.0.0.1", self.server.port), PATIENCE))
        usual = [f"{name}: {value}" for name, value in self.headers.items()]
        head = [
            f"POST {path} HTTP/1.1",
            "Host: qcade.test",
            "Content-Type: application/json",
            *usual,
            *headers,
        ]
        bare.sendall("\r\n".join([*head, "", ""]).encode())
        return bare

    def close(self):
        for each in (self._http, *self._sockets):
            each.close()


def frame_of(line):
    return line.call("join", {"match": line.match})["frame"]


def plays_on(line):
    """Whether a move is acknowledged, and made."""
    board = frame_of(line)["boards"][0]
    move = {"board": 0, "version": board["version"], "action": board["choices"][0]["action"]}
    return line.call("move", move) == {} and frame_of(line)["boards"][0]["version"] > board["version"]


def answer_on(bare):
    answer = http.client.HTTPResponse(bare)
    answer.begin()
    with answer:
        return Answer(answer.status, answer.headers, answer.read())
