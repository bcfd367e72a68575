"""Ratings, best scores, ladders and the tally."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_COUNTS = "wins", "draws", "losses"


def upgrade() -> None:
    op.add_column("matches", sa.Column("running_at", sa.DateTime(timezone=True)))
    op.create_index("matches_running", "matches", ["running_at"])
    op.add_column("results", sa.Column("rating", sa.Float))
    op.add_column("results", sa.Column("deviation", sa.Float))
    op.add_column("results", sa.Column("change", sa.Integer))
    op.add_column("results", sa.Column("exemption", sa.String(16)))
    op.create_index("results_by_game", "results", ["game", "finished_at"])
    op.create_index("results_by_player_and_game", "results", ["player", "game", "finished_at"])
    _create_board(
        "ratings",
        *(sa.Column(name, sa.Float, nullable=False) for name in ("rating", "deviation", "floor")),
        *(sa.Column(count, sa.Integer, nullable=False) for count in _COUNTS),
        sa.Column("match_id", sa.String(16), nullable=False),
        sa.Index("ratings_ranked", "game", "listed", "floor"),
    )
    best_scores = _create_board(
        "best_scores",
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("match_id", sa.String(16), sa.ForeignKey("matches.id"), nullable=False, index=True),
        sa.Column("reached_at", sa.DateTime(timezone=True), nullable=False),
        sa.Index("best_scores_ranked", "game", "listed", "score"),
    )
    op.create_table(
        "climbs",
        *(sa.Column(name, sa.String(32), primary_key=True) for name in ("player", "rung")),
        *(sa.Column(count, sa.Integer, nullable=False) for count in _COUNTS),
        sa.Column("match_id", sa.String(16), nullable=False),
    )
    op.create_table(
        "tallies",
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("side", sa.String(8), primary_key=True),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("match_id", sa.String(16), nullable=False),
    )
    op.bulk_insert(best_scores, _earlier_best_scores())


def _create_board(name: str, *parts: sa.schema.SchemaItem) -> sa.Table:
    return op.create_table(
        name,
        *(sa.Column(key, sa.String(32), primary_key=True) for key in ("player", "game")),
        sa.Column("species", sa.String(8), nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        *parts,
    )


def _earlier_best_scores() -> list[dict[str, object]]:
    connection = op.get_bind()
    named = set(connection.scalars(sa.text("SELECT id FROM players")))
    worst_first = sa.text(
        "SELECT id, owner, game, counted_score, created_at FROM matches"
        " WHERE ordinary AND finished AND counted_score > 0 ORDER BY counted_score, created_at DESC"
    ).columns(created_at=sa.DateTime(timezone=True))
    best = {}
    for match in connection.execute(worst_first):
        player = hashlib.sha256(match.owner.encode()).hexdigest()[:12]
        who = {"player": player, "game": match.game, "species": "person", "listed": player in named}
        what = {"score": match.counted_score, "match_id": match.id, "reached_at": match.created_at}
        best[player, match.game] = who | what
    return list(best.values())
