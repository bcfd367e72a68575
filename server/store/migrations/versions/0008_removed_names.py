"""Nicknames that the host has removed or barred."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "removed_names",
        sa.Column("name_key", sa.String(128), primary_key=True),
        sa.Column("barred", sa.Boolean, nullable=False),
        sa.Column("removed_at", sa.DateTime(timezone=True), nullable=False),
    )
