import re

_DELAY_SOCKET = """(ms) => {
    const later = (act) => setTimeout(act, ms);
    window.WebSocket = class extends WebSocket {
        send(message) { later(() => this.readyState === this.OPEN && super.send(message)); }
        set onmessage(handler) { super.onmessage = (event) => later(() => handler(event)); }
    };
}"""


def add_latency(page, round_trip_ms):
    """Delays the socket's messages both ways. The page keeps the time, so a slow test adds nothing to it."""
    page.add_init_script(f"({_DELAY_SOCKET})({round_trip_ms / 2})")


class Line:
    """Stands between the page and the server's socket, to hold, spoil or cut what passes."""

    def __init__(self, page):
        self.held = None
        self.spoil = False
        self.connections = 0
        page.route_web_socket(re.compile("/socket.io/"), self._connect)

    def _connect(self, browser_side):
        self.connections += 1
        self._browser_side, self._server_side = browser_side, browser_side.connect_to_server()
        browser_side.on_message(self._forward)

    def _forward(self, message):
        if self.spoil and '"move"' in message:
            self.spoil = False
            message = re.sub(r'"version":\d+', '"version":999', message)
        if self.held is None:
            self._server_side.send(message)
        else:
            self.held.append(message)

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for message in held:
            self._server_side.send(message)

    def cut(self):
        self._server_side.close()
        self._browser_side.close()
