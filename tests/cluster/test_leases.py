"""Freeing a lease whose row is locked, on a real PostgreSQL."""

import psycopg
import pytest

from tests.support.real import eventually
from tictactoe_tw.cluster.leases import free_expired
from tictactoe_tw.storage.database import Database

pytestmark = pytest.mark.slow


def test_only_a_transaction_that_has_hung_is_ended_for_it(postgres):
    location = postgres.new_database()
    database = Database(location)
    database.migrate()

    def is_freed():
        with database.transaction(writes=True) as db:
            free_expired(db, is_prompt=lambda: True)
            return db.exec_driver_sql("SELECT count(*) FROM leases").scalar() == 0

    with psycopg.connect(location) as holder:
        holder.execute("INSERT INTO leases (id, expires_at) VALUES ('dead.0', 0)")
        holder.commit()
        holder.execute("SELECT id FROM leases FOR UPDATE")
        assert not is_freed()
        assert holder.execute("SELECT 1").fetchone() == (1,)
        eventually(is_freed)
        with pytest.raises(psycopg.OperationalError):
            holder.execute("SELECT 1")
    database.engine.dispose()
