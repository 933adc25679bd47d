"""In a name's key, the Turkish dotted and dotless i become the plain one, unless another account has that key."""

import sqlalchemy as sa
from alembic import op

revision = "tictactoe_0003"
down_revision = "tictactoe_0002"


def upgrade() -> None:
    db = op.get_bind()
    rekey = sa.text(
        "UPDATE accounts SET name_key = :key "
        "WHERE id = :id AND NOT EXISTS (SELECT 1 FROM accounts WHERE name_key = :key)"
    )
    for id, old in db.execute(sa.text("SELECT id, name_key FROM accounts ORDER BY id")).all():
        if (key := old.replace("i\u0307", "i").replace("\u0131", "i")) != old:
            db.execute(rekey, {"id": id, "key": key})
