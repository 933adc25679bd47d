"""Keys, accounts' settings, a list of schools, sanctions, and the orders that reach a running server."""

import re
import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "tictactoe_0004"
down_revision = "tictactoe_0003"


def _serial() -> sa.Column[int]:
    return sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True)


def _searchable(key: str) -> str:
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key)))
    return bare.translate(str.maketrans("\u00f8\u0142\u0111\u0127\u0131", "oldhi"))


def upgrade() -> None:
    op.add_column("accounts", sa.Column("generation", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("accounts", sa.Column("hears_chat", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("accounts", sa.Column("is_history_private", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "login_keys",
        sa.Column("hash", sa.Text(), primary_key=True),
        sa.Column("account", sa.BigInteger(), sa.ForeignKey("accounts.id"), nullable=False),
        sa.Column("used_at", sa.Double(), nullable=False),
        sa.Column("has_logged_in", sa.Boolean(), nullable=False),
    )
    op.create_index("login_keys_by_account", "login_keys", ["account"])
    schools = op.create_table(
        "schools", sa.Column("key", sa.Text(), primary_key=True), sa.Column("searchable", sa.Text(), nullable=False)
    )
    keys = op.get_bind().scalars(sa.text("SELECT DISTINCT school_key FROM accounts WHERE school_key <> ''")).all()
    op.bulk_insert(schools, [{"key": key, "searchable": _searchable(key)} for key in keys])
    op.create_table(
        "sanctions",
        sa.Column("penalty", sa.Text(), primary_key=True),
        sa.Column("subject", sa.Text(), primary_key=True),
        sa.Column("account", sa.BigInteger()),
        sa.Column("until", sa.Double()),
    )
    op.create_table(
        "orders",
        _serial(),
        sa.Column("errand", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("generation", sa.Integer(), nullable=False),
        sa.Column("given_at", sa.Double(), nullable=False),
        sa.Column("is_unlogged", sa.Boolean(), nullable=False),
        sa.Column("account", sa.BigInteger()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "roll_answers",
        _serial(),
        sa.Column("roll_call", sa.BigInteger(), nullable=False),
        sa.Column("attendees", sa.Text(), nullable=False),
    )
