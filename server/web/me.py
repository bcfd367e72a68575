"""A visitor's own nickname and data."""

from flask import Blueprint, request
from pydantic import Field

from ...engine.game import Json
from ..arcade import arcade, visitor
from ..matches.setup import player_id
from ..players.names import checked_name
from ..store import players
from .messages import Message, parse

me = Blueprint("me", __name__)


class NewName(Message):
    name: str = Field(max_length=1000)


def give_name(player: str, text: str) -> str:
    """Name a person or a bot, also at the tables where they sit. Returns the name as it is shown."""
    hall = arcade().hall
    name = hall.analysts.run(checked_name, text)
    arcade().clerk.write(players.rename, player, name)
    hall.note_name(player)
    return name


@me.get("/api/me")
def identity() -> Json:
    player = player_id(visitor())
    return {"player": player, "name": arcade().clerk.read(players.names, [player]).get(player)}


@me.post("/api/me/name")
def choose_name() -> Json:
    player = player_id(visitor())
    return {"player": player, "name": give_name(player, parse(NewName, request.get_json()).name)}
