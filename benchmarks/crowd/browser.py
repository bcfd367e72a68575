"""Just enough of a browser to speak the protocol: a cookie, HTTP, and Socket.IO over a WebSocket.

It shares the machine with the server, so it uses no client library: those cost several times as much.
"""

import asyncio
import base64
import gzip
import itertools
import os
import re
import struct

import orjson

PER_ADDRESS = 200
"""Visitors come from 127.0.0.1, .2 and so on, a lecture hall's worth from each."""
_TEXT, _CLOSE = 0x81, 0x88


class RefusedError(Exception):
    def __init__(self, status, answer, retry_after=0):
        super().__init__(f"{status}: {answer.get('error')}")
        self.answer, self.retry_after = answer, retry_after


class Socket(asyncio.Protocol):
    def __init__(self, upgrade, on_frame):
        self._upgrade, self.on_frame = upgrade, on_frame
        self._unread, self._is_upgraded = b"", False
        self._numbers, self._asked = itertools.count(), {}
        self.opened = asyncio.get_running_loop().create_future()
        self.is_closed = False

    def connection_made(self, transport):
        self._transport = transport
        transport.write(self._upgrade)

    def connection_lost(self, _error):
        self.is_closed = True
        if not self.opened.done():
            self.opened.set_exception(ConnectionError("the socket was turned away"))
        for on_answer in self._asked.values():
            on_answer({"error": "the socket closed"})

    def close(self):
        self._asked.clear()
        self._transport.close()

    def emit(self, event, message, on_answer):
        if self.is_closed:
            raise ConnectionError("the socket closed")
        number = next(self._numbers)
        self._asked[number] = on_answer
        self._send(b"42%d%b" % (number, orjson.dumps([event, message])))

    async def call(self, event, **message):
        answered = asyncio.get_running_loop().create_future()
        self.emit(event, message, lambda answer: answered.done() or answered.set_result(answer))
        if "error" in (answer := await answered):
            raise RefusedError(event, answer)
        return answer

    def data_received(self, data):
        data, at = self._unread + data, 0
        if not self._is_upgraded and b"\r\n\r\n" in data:
            if not data.startswith(b"HTTP/1.1 101"):
                self._transport.close()
                return
            self._is_upgraded, at = True, data.index(b"\r\n\r\n") + 4
        while self._is_upgraded and len(data) >= at + 2:
            length, start = data[at + 1], at + 2
            if length > 125:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            if len(data) < start + length:
                break
            if data[at] == _TEXT:
                self._receive(data[start : start + length])
            elif data[at] == _CLOSE:
                self._transport.close()
            at = start + length
        self._unread = data[at:]

    def _receive(self, packet):
        if packet.startswith(b'42["frame",'):
            self.on_frame(packet[11:-1])
        elif packet.startswith(b"43"):
            bracket = packet.index(b"[")
            if on_answer := self._asked.pop(int(packet[2:bracket]), None):
                on_answer(orjson.loads(packet[bracket:])[0])
        elif packet == b"2":
            self._send(b"3")
        elif packet.startswith(b"0"):
            self._send(b"40")
        elif packet.startswith(b"40") and not self.opened.done():
            self.opened.set_result(None)
        elif packet.startswith(b"44"):
            self._transport.close()

    def _send(self, text):
        size, key = len(text), os.urandom(4)
        head = bytes([_TEXT, 128 | size]) if size < 126 else struct.pack("!BBH", _TEXT, 254, size)
        masked = int.from_bytes(text) ^ int.from_bytes((key * (size // 4 + 1))[:size])
        self._transport.write(head + key + masked.to_bytes(size))


class Browser:
    def __init__(self, port, number):
        self._place = {"host": "127.0.0.1", "port": port}
        self._place["local_addr"] = f"127.0.0.{1 + number // PER_ADDRESS % 250}", 0
        self._origin, self._cookies = f"127.0.0.1:{port}", {}
        self.socket = None

    async def fetch(self, path, body=None):
        """The bytes of a GET's answer, or with a `body` a POST's."""
        sent = b"" if body is None else orjson.dumps(body)
        headers = ["Connection: close", "Accept-Encoding: gzip"]
        if sent:
            headers += ["Content-Type: application/json", f"Content-Length: {len(sent)}"]
        reader, writer = await asyncio.open_connection(**self._place)
        try:
            writer.write(self._request("POST" if sent else "GET", path, headers) + sent)
            head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        if not head:
            raise ConnectionError("a request got no answer")
        self._cookies |= re.findall(r"Set-Cookie: ([^=]+)=([^;]*)", head.decode())
        content = gzip.decompress(content) if b"Content-Encoding: gzip" in head else content
        if (status := int(head[9:12])) >= 400:
            answer = orjson.loads(content) if content.startswith(b"{") else {}
            raise RefusedError(status, answer, sum(map(int, re.findall(rb"Retry-After: (\d+)", head))))
        return content

    async def ask(self, path, body=None):
        return orjson.loads(await self.fetch(path, body))

    async def connect(self, on_frame):
        """`on_frame` is given each frame as JSON text."""
        key = base64.b64encode(os.urandom(16)).decode()
        headers = ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"]
        path = "/socket.io/?EIO=4&transport=websocket"
        upgrade, loop = (
            self._request("GET", path, [*headers, f"Sec-WebSocket-Key: {key}"]),
            asyncio.get_running_loop(),
        )
        _, self.socket = await loop.create_connection(lambda: Socket(upgrade, on_frame), **self._place)
        await self.socket.opened

    def close(self):
        if self.socket:
            self.socket.close()

    def _request(self, method, path, headers):
        cookies = "; ".join(map("=".join, self._cookies.items()))
        usual = [f"Host: {self._origin}", f"Origin: http://{self._origin}", f"Cookie: {cookies}"]
        return "\r\n".join([f"{method} {path} HTTP/1.1", *usual, *headers, "", ""]).encode()
