import gc
import os
import shutil
import signal
from contextlib import ExitStack, closing
from functools import partial
from itertools import cycle

import pytest
from hypothesis import settings
from twisted.logger import formatEvent, globalLogPublisher

from tests.support.fake import World
from tests.support.fake_cluster import Cluster
from tests.support.forking import ForkedServer, ForkParent, run_forked
from tests.support.real import Server
from tests.support.services import WITHOUT_UPKEEP, Postgres, Redis
from tictactoe_tw.storage.database import DEFAULT_LOCATION

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("TICTACTOE_DB", None)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the logic: no server, PostgreSQL, browser or slow test")


def pytest_configure(config):
    if config.getoption("quick"):
        settings.register_profile("quick", settings.get_profile("seeded"), max_examples=20)
        settings.load_profile("quick")
    config.addinivalue_line("markers", "slow: starts programs or searches deeply, so --quick leaves it out")
    config.addinivalue_line("markers", "unforked: its servers start as an operator's do, by the installed command")


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path.name == "page") or None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)
    gc.freeze()  # Or each full collection would go through every module and every test again.
    gc.set_threshold(20_000)  # Most of what a test makes is freed without a collection.


def is_quick(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return not (
        item.get_closest_marker("slow")
        or {"fork_parents", "postgres"} & set(item.fixturenames)
        or any(value in ("postgres", "a cluster") for value in parameters.values())
    )


@pytest.fixture(autouse=True)
def own_state_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))


def pytest_sessionfinish(session):
    """CI installs every program that a test needs, so there a skip means that something went untested."""
    if os.environ.get("FAIL_ON_SKIP") and session.config.pluginmanager.get_plugin("terminalreporter").stats.get(
        "skipped"
    ):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def logged_failures():
    """The server logs an unexpected exception and carries on. A test that expects one takes it from this list."""
    failures = []

    def observe(event):
        if "log_failure" in event:
            failures.append(event["log_failure"].getTraceback())

    globalLogPublisher.addObserver(observe)
    yield failures
    globalLogPublisher.removeObserver(observe)
    assert not failures, failures[0]


@pytest.fixture
def log_lines():
    lines = []

    def observe(event):
        lines.append(formatEvent(event))

    globalLogPublisher.addObserver(observe)
    yield lines
    globalLogPublisher.removeObserver(observe)


@pytest.fixture
def world():
    return World()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "games.db"
    World(str(path)).store.close()
    return path


@pytest.fixture
def stored_world(location, migrated_file):
    """The same on each real database."""
    if location.endswith(".db"):
        shutil.copy(migrated_file, location)
    world = World(location)
    yield world
    world.store.close()


@pytest.fixture
def make_cluster(postgres):
    with ExitStack() as cleanup:
        yield lambda **options: cleanup.enter_context(closing(Cluster(postgres.migrated_database(), **options)))


@pytest.fixture(params=["one node", "a cluster"])
def make_either(request):
    """For what must be the same with the in-memory backends and with the shared ones."""
    return World if request.param == "one node" else request.getfixturevalue("make_cluster")


@pytest.fixture
def either(make_either):
    return make_either()


@pytest.fixture(scope="session")
def fork_parents():
    """Two, taken in turn. A child has its parent's seed for ``hash``, and real nodes and restarts differ in that."""
    with ExitStack() as cleanup:
        yield cycle(cleanup.enter_context(closing(ForkParent())) for _ in range(2))


@pytest.fixture
def tictactoe(tmp_path, fork_parents):
    """Runs a command that reads no input, such as ``admin who``, in the servers' folder. See ``run_forked``."""
    return partial(run_forked, next(fork_parents), tmp_path, "tictactoe")


@pytest.fixture
def serve(request, tmp_path, fork_parents, migrated_file):
    """Starts real servers in one folder. None of them may log a traceback.

    To save time they are forked, hash passwords cheaply, and find the default database already migrated. None of that
    holds for a server with a ``launcher``, or in a test that is marked ``unforked``.
    """
    servers = []

    def start(*arguments, wait=True, **options):
        if options or request.node.get_closest_marker("unforked"):
            server = Server(tmp_path, *arguments, **options)
        else:
            server = ForkedServer(fork_parents, tmp_path, *arguments)
            if "--db" not in arguments and not (tmp_path / DEFAULT_LOCATION).exists():
                shutil.copy(migrated_file, tmp_path / DEFAULT_LOCATION)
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
def shared_postgres():
    with closing(Postgres(settings=WITHOUT_UPKEEP)) as server:
        yield server


@pytest.fixture
def postgres(shared_postgres):
    """The last test's databases are dropped now, since at its own end its servers may still be running."""
    shared_postgres.drop_databases()
    return shared_postgres


@pytest.fixture
def lone_node(serve, postgres):
    """A real server that is the only node of its cluster."""
    with closing(Redis()) as redis:
        yield serve("--cluster", redis.url, "--db", postgres.new_migrated_database())


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """An empty database of each kind, as ``--db`` takes it. For a ``stored_world`` it is already migrated."""
    if request.param == "sqlite":
        return str(tmp_path / "games.db")
    postgres = request.getfixturevalue("postgres")
    return postgres.new_migrated_database() if "stored_world" in request.fixturenames else postgres.new_database()


@pytest.fixture(scope="session", autouse=True)
def programs_hear_ctrl_c():
    """A shell makes its background jobs ignore SIGINT, and every program that a test starts would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
