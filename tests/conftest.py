import os

import pytest
from hypothesis import settings

from tests.support.real import Server
from tests.support.services import Postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("TICTACTOE_DB", None)


def pytest_sessionfinish(session):
    """CI installs every program that a test needs, so there a skip means that something went untested."""
    if os.environ.get("FAIL_ON_SKIP") and session.config.pluginmanager.get_plugin("terminalreporter").stats.get(
        "skipped"
    ):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def serve(tmp_path):
    """Starts real servers in one folder. None of them may log a traceback."""
    servers = []

    def start(*arguments, wait=True, **options):
        server = Server(tmp_path, *arguments, **options)
        servers.append(server)
        server.launch()
        if wait:
            server.wait_until_ready()
        return server

    yield start
    for server in servers:
        server.close()
    for server in servers:
        assert "Traceback" not in server.log


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.close()


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """An empty database of each kind, as ``--db`` takes it."""
    if request.param == "sqlite":
        return str(tmp_path / "games.db")
    return request.getfixturevalue("postgres").new_database()
