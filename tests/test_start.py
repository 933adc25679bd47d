"""A command does not load the slow libraries that it has no use for."""

import shutil
import subprocess
import sys


def test_only_a_terminal_a_migration_or_a_server_loads_its_library(migrated_file, tmp_path):
    copy = shutil.copy(migrated_file, tmp_path)
    check = """
import sys
import tictactoe_tw.client.bot_command, tictactoe_tw.client.play.replay_command, tictactoe_tw.match.command
from tictactoe_tw.storage.database import Database
Database(sys.argv[1]).migrate()
print(sorted({"alembic", "prompt_toolkit", "twisted", "tictactoe_tw.protocol.events"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", check, copy], text=True) == "[]\n"
