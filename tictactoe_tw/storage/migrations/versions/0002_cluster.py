"""A queue whose terms are one value, and leases under a new name.

No server runs during a migration, so nothing in the two old tables is still needed. A node of 1.0 that had only lost
its connection finds no ``nodes`` table afterwards, and so can store nothing.
"""

import sqlalchemy as sa
from alembic import op

revision = "tictactoe_0002"
down_revision = "tictactoe_0001"


def upgrade() -> None:
    op.drop_table("nodes")
    op.drop_table("tickets")
    op.execute("UPDATE tables SET node = NULL")
    op.create_table(
        "leases",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("expires_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "tickets",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("node", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("against_bot", sa.Boolean(), nullable=False),
        sa.Column("account", sa.BigInteger()),
        sa.Column("room", sa.Text()),
    )
