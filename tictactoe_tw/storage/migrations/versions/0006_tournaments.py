"""Tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "tictactoe_0006"
down_revision = "tictactoe_0005"


def upgrade() -> None:
    op.add_column("tables", sa.Column("tournament", sa.Text()))
    op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("name", "name_key", "state", "rules")),
        *(sa.Column(name, sa.Double(), nullable=False) for name in ("created_at", "wait", "pause", "seconds")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("stage", "rounds")),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("increment", sa.Double()),
        sa.Column("opening", sa.Text()),
        sa.Column("swiss", sa.Integer()),
        sa.Column("organiser", sa.BigInteger(), sa.ForeignKey("accounts.id")),
        sqlite_autoincrement=True,
    )
    op.create_index("tournaments_by_name", "tournaments", ["name_key"], unique=True)
    op.create_index("tournaments_by_state", "tournaments", ["state"])
    op.create_index("tournaments_by_organiser", "tournaments", ["organiser"])
    op.create_table(
        "entries",
        sa.Column("tournament", sa.BigInteger(), sa.ForeignKey("tournaments.id"), primary_key=True),
        sa.Column("player", sa.Integer(), primary_key=True),
        sa.Column("account", sa.BigInteger(), sa.ForeignKey("accounts.id")),
        sa.Column("rating", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("is_withdrawn", "is_stranded")),
        sa.Column("node", sa.Text()),
    )
    op.create_index("entries_by_account", "entries", ["account"])
    present = sa.text("node IS NOT NULL")
    op.create_index("entries_present", "entries", ["node"], sqlite_where=present, postgresql_where=present)
    op.create_table(
        "encounters",
        sa.Column("tournament", sa.BigInteger(), sa.ForeignKey("tournaments.id"), primary_key=True),
        *(sa.Column(name, sa.Integer(), primary_key=True) for name in ("stage", "board")),
        sa.Column("first_player", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Integer()) for name in ("second_player", "winner")),
        *(sa.Column(name, sa.Text()) for name in ("game", "reason")),
    )
    live = sa.text("game IS NOT NULL AND reason IS NULL")
    op.create_index("encounters_being_played", "encounters", ["game"], sqlite_where=live, postgresql_where=live)
