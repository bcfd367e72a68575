"""Challenges, their entrants and their tries."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("setup", sa.JSON, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("closes_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("day", sa.Date),
        sa.Column("mark", sa.JSON),
        sa.Column("teacher", sa.String(32)),
        sa.Column("title", sa.String(255), nullable=False),
    )
    op.create_index("challenges_by_day", "challenges", ["game", "day"])
    op.create_index("challenges_by_teacher", "challenges", ["teacher", "closes_at"])
    op.create_table(
        "entrants",
        sa.Column("challenge", sa.String(32), sa.ForeignKey("challenges.id"), primary_key=True),
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("id", sa.String(16), nullable=False),
        sa.Column("name", sa.String(255), nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
    )
    op.create_index("entrants_by_player", "entrants", ["player"])
    op.create_table(
        "tries",
        sa.Column("challenge", sa.String(32), sa.ForeignKey("challenges.id"), primary_key=True),
        sa.Column("player", sa.String(32), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("match_id", sa.String(16), nullable=False, unique=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("score", sa.BigInteger, nullable=False),
        sa.Column("tie_break", sa.BigInteger, nullable=False),
        sa.Column("points", sa.Float),
        sa.Column("ms", sa.BigInteger, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
    )
    op.create_index("tries_by_score", "tries", ["challenge", "score"])
    op.create_index("tries_by_player", "tries", ["player"])
