"""Turns at the booth."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "booth_turns",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("player", sa.String(32), nullable=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("kind", sa.String(8), nullable=False),
        sa.Column("rung", sa.Integer, nullable=False),
        sa.Column("state", sa.String(8), nullable=False),
        sa.Column("match_id", sa.String(16)),
        sa.Column("barred", sa.String(128)),
        sa.Column("joined_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("booth_turns_by_time", "booth_turns", ["joined_at"])
    op.create_index("booth_turns_by_player", "booth_turns", ["player", "joined_at"])
