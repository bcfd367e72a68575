"""What a link shows where it is pasted: a title, a description and a picture."""

from typing import NamedTuple

from ...engine.registry import GAMES, game_type
from ..live.table import Table
from ..matches import captions

PITCH = "Play against AI agents, and step through why they moved."


class Preview(NamedTuple):
    title: str
    description: str = PITCH
    picture: str = "/preview.png"


def page_preview(title: str, game: str | None) -> Preview:
    title = title.removesuffix(" · Qcade")
    if game is None or GAMES[game].lab:
        return Preview(title)
    return Preview(title, f"{game_type(game).blurb} {PITCH}", f"/preview/{game}.png")


def invitation_preview(title: str, description: str, game: str) -> Preview:
    return Preview(title, description, f"/preview/{game}/invitation.png")


def shows_its_end(table: Table) -> bool:
    return table.match.result is not None and not table.match.seed_is_secret


def match_preview(table: Table) -> Preview:
    """It tells nothing of how a match stands until the match is over and its seed is no secret."""
    match, picture = table.match, f"/match/{table.id}/preview.png"
    title = f"{' against '.join(table.names)} · {captions.format_title(match)}"
    if match.result is None or not shows_its_end(table):
        return Preview(title, "Follow the match move by move, with the agents' thinking.", picture)
    scores = captions.scores(match, [board.state for board in match.boards])
    told = [
        captions.verdict(match, table.names),
        match.result.reason,
        *(f"{name}: {score}" for name, score in zip(table.names, scores, strict=True)),
    ]
    # A new address, or a site that fetched the picture during play would go on showing that one.
    return Preview(title, " ".join(f"{phrase}." for phrase in told), f"{picture}?at={len(match.log)}")
