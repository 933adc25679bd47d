"""The first release's tables. Released migrations never change."""

import sqlalchemy as sa
from alembic import op

revision = "tictactoe_0001"
down_revision = None


def _partial_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("school", sa.Text(), nullable=False),
        sa.Column("school_key", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("email", sa.Text()),
        sa.Column("email_key", sa.Text()),
        sa.Column("password_hash", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("accounts_by_email", "accounts", ["email_key"], unique=True)
    op.create_index("accounts_by_name", "accounts", ["name_key"], unique=True)
    op.create_index("accounts_by_school", "accounts", ["school_key", "id"])
    op.create_table(
        "nodes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "tickets",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("node", sa.Text(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("account", sa.BigInteger()),
        sa.Column("room", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("tickets_by_account", "tickets", ["account"], unique=True)
    op.create_index("tickets_by_line", "tickets", ["line", "id"])
    op.create_table(
        "games",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("a_name", sa.Text(), nullable=False),
        sa.Column("b_name", sa.Text(), nullable=False),
        sa.Column("a_account", sa.BigInteger()),
        sa.Column("b_account", sa.BigInteger()),
        sa.Column("room", sa.Text()),
        sa.Column("room_key", sa.Text()),
        sa.Column("opener", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("moves", sa.LargeBinary(), nullable=False),
        sa.Column("ended_at", sa.Double()),
        sa.Column("a_score", sa.Integer()),
        sa.Column("b_score", sa.Integer()),
        sa.Column("winner", sa.Integer()),
        sa.Column("reason", sa.Text()),
        sa.Column("a_rating", sa.Integer()),
        sa.Column("b_rating", sa.Integer()),
        sa.Column("a_change", sa.Integer()),
        sa.ForeignKeyConstraint(["a_account"], ["accounts.id"]),
        sa.ForeignKeyConstraint(["b_account"], ["accounts.id"]),
        sa.PrimaryKeyConstraint("id"),
    )
    _partial_index("games_by_a_account", "games", ["a_account", "ended_at"], "a_account IS NOT NULL")
    _partial_index("games_by_b_account", "games", ["b_account", "ended_at"], "b_account IS NOT NULL")
    op.create_index("games_by_end", "games", ["ended_at"])
    _partial_index("games_by_room_key", "games", ["room_key", "ended_at"], "room_key IS NOT NULL")
    op.create_table(
        "ratings",
        sa.Column("account", sa.BigInteger(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("school_key", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["account"], ["accounts.id"]),
        sa.PrimaryKeyConstraint("account", "rules"),
    )
    op.create_index("ratings_by_school", "ratings", ["rules", "school_key", "rating", "account"])
    op.create_index("ratings_overall", "ratings", ["rules", "rating", "account"])
    op.create_table(
        "tables",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("node", sa.Text()),
        sa.Column("a_token", sa.Text()),
        sa.Column("b_token", sa.Text()),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("a_kind", sa.Text(), nullable=False),
        sa.Column("b_kind", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("a_name", sa.Text(), nullable=False),
        sa.Column("b_name", sa.Text(), nullable=False),
        sa.Column("a_account", sa.BigInteger()),
        sa.Column("b_account", sa.BigInteger()),
        sa.Column("room", sa.Text()),
        sa.Column("room_key", sa.Text()),
        sa.Column("opener", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("moves", sa.LargeBinary(), nullable=False),
        sa.Column("ended_at", sa.Double()),
        sa.Column("a_score", sa.Integer()),
        sa.Column("b_score", sa.Integer()),
        sa.Column("winner", sa.Integer()),
        sa.Column("reason", sa.Text()),
        sa.ForeignKeyConstraint(["a_account"], ["accounts.id"]),
        sa.ForeignKeyConstraint(["b_account"], ["accounts.id"]),
        sa.PrimaryKeyConstraint("id"),
        sqlite_with_rowid=False,
    )
    _partial_index("tables_by_a_account", "tables", ["a_account"], "a_account IS NOT NULL")
    _partial_index("tables_by_a_token", "tables", ["a_token"], "a_token IS NOT NULL")
    _partial_index("tables_by_b_account", "tables", ["b_account"], "b_account IS NOT NULL")
    _partial_index("tables_by_b_token", "tables", ["b_token"], "b_token IS NOT NULL")
    _partial_index("tables_without_node", "tables", ["ended_at"], "node IS NULL")
