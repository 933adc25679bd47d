"""A process that has imported the server, and forks ``tictactoe`` or ``twistd`` whenever it is asked to.

Each request on standard input, and each answer on standard output, is a line of JSON. See ``forking.py``.
"""

import gc
import json
import os
import pkgutil
import sys
import threading
from importlib import import_module
from pathlib import Path

from argon2 import PasswordHasher, profiles
from twisted.application.service import IServiceMaker
from twisted.plugin import getPlugins
from twisted.scripts import twistd

from tictactoe_tw import cli, cluster, service
from tictactoe_tw.game.settings import Settings
from tictactoe_tw.storage import passwords
from tictactoe_tw.storage.database import MEMORY, Database
from tictactoe_tw.web import pages

PROGRAMS = {"tictactoe": cli.main, "twistd": twistd.run}
IMPORTED_LATE = [
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "tictactoe_tw.admin",
    "tictactoe_tw.serve",
    "tictactoe_tw.tap",
]


def import_the_server():
    for name in IMPORTED_LATE:
        import_module(name)
    for package in service, cluster:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    pages.page(Settings())  # With it come the catalogues, and the joined and compressed files.
    pages.projector()
    pages.manifest()


def rehearse_a_start():
    """Loads what a server would load as it starts: twistd's plugins, the migrations and the SQL compiler's tables."""
    list(getPlugins(IServiceMaker))
    database = Database(MEMORY)
    database.migrate()
    database.check()
    database.engine.dispose()


def get_ready():
    gc.disable()  # Nearly all that is made here stays.
    import_the_server()
    rehearse_a_start()
    passwords.hasher = PasswordHasher.from_parameters(profiles.CHEAPEST)
    assert "twisted.internet.reactor" not in sys.modules, "every child would share one reactor and its descriptors"
    assert threading.active_count() == 1, "a thread does not survive a fork"
    gc.freeze()  # Otherwise a child's first collection would touch, and so copy, every page.
    gc.enable()


def answer_until_forked():
    """Returns the request in the child that it made. The parent exits when its input ends."""
    for line in sys.stdin:
        request = json.loads(line)
        if "poll" in request:
            has_ended, status = os.waitpid(request["poll"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if has_ended else None
        elif not (answer := os.fork()):
            return request
        print(json.dumps(answer), flush=True)
    sys.exit()


def become(argv, folder, environment, log):
    """``random`` needs nothing here, because it seeds itself again after a fork."""
    with Path(os.devnull).open() as nothing, Path(log).open("a") as output:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
        os.dup2(output.fileno(), sys.stdout.fileno())
        os.dup2(output.fileno(), sys.stderr.fileno())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = argv


if __name__ == "__main__":
    get_ready()
    become(**answer_until_forked())
    sys.exit(PROGRAMS[sys.argv[0]]())
