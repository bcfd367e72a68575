"""Everything that the server answers, read from the app, so that a new route or event is covered too."""

import re
from unittest.mock import MagicMock

from flask import Flask

from qcade.server.app import add_routes
from qcade.server.web.bot_events import BotEvents
from qcade.server.web.events import Events

_app = Flask("routes", static_folder=None)
add_routes(_app)
ROUTES = list(_app.url_map.iter_rules())
READS = [rule for rule in ROUTES if "GET" in rule.methods]
WRITES = [rule for rule in ROUTES if rule.methods - {"GET", "HEAD", "OPTIONS"}]
_NAMED = {"game": "2048", "number": 0, "question": "plan"}
_ARGUMENT = re.compile(r"<(?:any\((?P<choice>\w+)[^:]*:|\w+:)?(?P<name>\w+)>")


def events_of(handlers):
    handlers(arcade := MagicMock())
    named = {args[0] for name, args, _ in arcade.transport.mock_calls if args and isinstance(args[0], str)}
    return sorted(named - {"connect", "disconnect"})


EVENTS, BOTS_EVENTS = events_of(Events), events_of(BotEvents)


def path_of(rule, **known):
    values = _NAMED | ({"game": "gridworld"} if rule.endpoint.startswith("lab.") else {}) | known
    return _ARGUMENT.sub(
        lambda part: str(part["choice"] or values.get(part["name"], "2222222222")), rule.rule
    )


def things_of(client):
    """One of each thing that has an id, by the name that routes give it."""
    done = client.sit()
    board = done.call("join", {"match": done.match})["frame"]["boards"][0]
    done.call("move", {"board": 0, "version": 0, "action": board["choices"][0]["action"]})
    done.call("resign", {})
    player = client.get("/api/me").json["player"]
    return {
        "match_id": done.match,
        "player": player,
        "player_id": player,
        "bot_id": client.ask("/api/bots", name=f"Bot {done.match}")["id"],
        "class_id": client.ask("/api/classes", title="Class", game="2048")["id"],
        "invitation_id": client.ask("/api/invitations", game="2048", kind="race")["id"],
    }
