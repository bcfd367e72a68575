"""The leaderboards, and one player's place on them."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Column, Connection, Row, Table, func, select

from ...engine.game import Json
from ..challenges.ranking import ranks
from ..matches.outcome import Species
from ..players.rungs import ladder_agent, rungs_of
from ..players.scale import Skill
from . import players
from .schema import best_scores, climbs, ratings, results, tallies
from .times import timestamp

TOP = 50
TRAIL = 100
"""The most matches in a rating's graph."""


def named(player: str, species: Species, name: str | None) -> Json:
    if agent := ladder_agent(player):
        return agent._asdict() | {"species": species}
    return {"player": player, "name": name or "Player", "species": species, "rung": None}


def rating_board(connection: Connection, game: str, viewer: str) -> list[Json]:
    """The top of the board, and then the viewer and any agent who are further down."""
    ranked = _ranked(connection, ratings.c.floor, ratings.c.player, game, [viewer, *rungs_of(game)])
    return [place | _rating(row) for place, row in ranked]


def score_board(connection: Connection, game: str, viewer: str) -> list[Json]:
    ranked = _ranked(connection, best_scores.c.score, best_scores.c.reached_at, game, [viewer])
    return [place | _score(row) for place, row in ranked]


def tally(connection: Connection, games: Iterable[str]) -> list[Json]:
    """For each game and side: how many rated matches went that way, and the latest of them."""
    none = {"matches": 0, "match": None}
    found: dict[str, Json] = {g: {"game": g, "humans": none, "draws": none, "machines": none} for g in games}
    for row in connection.execute(select(tallies).where(tallies.c.game.in_(found))):
        found[row.game][row.side] = {"matches": row.matches, "match": row.match_id}
    return list(found.values())


def ladders(connection: Connection, player: str, game: str) -> list[Json]:
    """Each rung of a game's ladders, with its rating and this player's record against it."""
    agents = rungs_of(game)
    rated = _rows_of(connection, ratings, game, agents)
    met = connection.execute(select(climbs).where(climbs.c.player == player, climbs.c.rung.in_(agents)))
    skills = {row.player: Skill(row.rating, row.deviation).shown() for row in rated}
    records = {row.rung: _record(row) for row in met}
    return [
        agent._asdict() | {"skill": skills.get(key), "record": records.get(key)}
        for key, agent in agents.items()
    ]


def rating_of(connection: Connection, player: str, game: str) -> Json | None:
    for row in _rows_of(connection, ratings, game, [player]):
        return _rating(row) | {"rank": _rank(connection, ratings.c.floor, row)}
    return None


def best_of(connection: Connection, player: str, game: str) -> Json | None:
    for row in _rows_of(connection, best_scores, game, [player]):
        return _score(row) | {"rank": _rank(connection, best_scores.c.score, row)}
    return None


def trail(connection: Connection, player: str, game: str) -> list[Json]:
    """The rating after each of the latest rated matches, oldest first."""
    rated = select(results).filter_by(player=player, game=game).where(results.c.rating.is_not(None))
    rows = connection.execute(rated.order_by(results.c.finished_at.desc()).limit(TRAIL)).all()
    return [Skill(row.rating, row.deviation).shown() | {"match": row.match_id} for row in reversed(rows)]


def _rows_of(connection: Connection, board: Table, game: str, ids: Iterable[str]) -> list[Row[Any]]:
    return list(connection.execute(select(board).where(board.c.game == game, board.c.player.in_(list(ids)))))


def _ranked(
    connection: Connection, merit: Column[Any], tie_break: Column[Any], game: str, also: list[str]
) -> list[tuple[Json, Row[Any]]]:
    """Equals share a rank. Somebody without a nickname has none."""
    board = merit.table
    listed = select(board).filter_by(game=game, listed=True)
    top = connection.execute(listed.order_by(merit.desc(), tie_break).limit(TOP)).all()
    places: list[int | None] = [*ranks(getattr(row, merit.name) for row in top)]
    others = _rows_of(connection, board, game, set(also) - {row.player for row in top})
    others.sort(key=lambda row: -getattr(row, merit.name))
    places += [_rank(connection, merit, row) for row in others]
    rows = [*top, *others]
    names = players.names(connection, (row.player for row in rows))
    return [
        (named(row.player, row.species, names.get(row.player)) | {"rank": rank}, row)
        for rank, row in zip(places, rows, strict=True)
    ]


def _rank(connection: Connection, merit: Column[Any], row: Row[Any]) -> int | None:
    ahead = select(func.count()).select_from(merit.table).filter_by(game=row.game, listed=True)
    return connection.scalars(ahead.where(merit > getattr(row, merit.name))).one() + 1 if row.listed else None


def _record(row: Row[Any]) -> Json:
    return {"wins": row.wins, "draws": row.draws, "losses": row.losses, "match": row.match_id}


def _rating(row: Row[Any]) -> Json:
    return Skill(row.rating, row.deviation).shown() | _record(row)


def _score(row: Row[Any]) -> Json:
    return {"score": row.score, "match": row.match_id, "reached_at": timestamp(row.reached_at)}
