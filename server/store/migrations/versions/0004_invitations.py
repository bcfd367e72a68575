"""Challenges by link, and offers of a rematch."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "invitations",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("host", sa.String(32), nullable=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("kind", sa.String(8), nullable=False),
        sa.Column("speed", sa.Integer),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("rematch_of", sa.String(16), sa.ForeignKey("matches.id"), unique=True),
        sa.Column("match_id", sa.String(16), sa.ForeignKey("matches.id")),
        sa.Column("claimed_at", sa.DateTime(timezone=True)),
    )
    op.create_index("invitations_by_host", "invitations", ["host", "expires_at"])
    op.create_index("invitations_by_match", "invitations", ["match_id", "expires_at"])
