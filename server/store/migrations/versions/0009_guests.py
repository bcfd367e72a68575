"""The person in a match who is not its owner."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("matches", sa.Column("guest", sa.String(32)))
    op.create_index("matches_by_guest", "matches", ["guest"])
