"""A finished game keeps its review, and a cluster knows the names that its guests have chosen."""

import sqlalchemy as sa
from alembic import op

revision = "tictactoe_0007"
down_revision = "tictactoe_0006"


def upgrade() -> None:
    op.add_column("games", sa.Column("review", sa.Text()))
    op.create_table(
        "nicks", sa.Column("key", sa.Text(), primary_key=True), sa.Column("node", sa.Text(), nullable=False)
    )
