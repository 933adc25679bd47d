"""Game clocks and opening rules."""

import sqlalchemy as sa
from alembic import op

revision = "tictactoe_0005"
down_revision = "tictactoe_0004"


def upgrade() -> None:
    for table in "tables", "games":
        op.add_column(table, sa.Column("increment", sa.Double()))
        op.add_column(table, sa.Column("opening", sa.Text()))
    for column in "a_time", "b_time":
        op.add_column("tables", sa.Column(column, sa.Double()))
