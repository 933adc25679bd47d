"""Servers and commands that are forked from a parent which has done its imports, the main cost of a start.

A forked server is a process of its own, which runs ``tictactoe serve`` from the parsing of its arguments onwards.
It gets the test's environment, but too late for the variables that Python reads as it starts, such as ``LC_ALL``.
It hashes passwords with argon2's cheapest settings.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from tempfile import NamedTemporaryFile

from tests.support.real import PATIENCE, Server, eventually


class ForkParent:
    """The tests' end of ``fork_parent.py``."""

    def __init__(self):
        argv = [sys.executable, "-P", Path(__file__).with_name("fork_parent.py")]
        self._process = subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._lock = threading.Lock()

    def ask(self, **request):
        with self._lock:
            print(json.dumps(request), file=self._process.stdin, flush=True)
            answer = self._process.stdout.readline()
        assert answer, "the parent of the forked servers has ended"
        return json.loads(answer)

    def close(self):
        self._process.communicate()


class ForkedProcess:
    """The part of ``subprocess.Popen`` that tests use on a server."""

    def __init__(self, parent, argv, folder, log):
        self._parent = parent
        self.pid = parent.ask(argv=argv, folder=str(folder), environment=dict(os.environ), log=str(log))
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = self._parent.ask(poll=self.pid)
        return self.returncode

    def wait(self, timeout=PATIENCE):
        eventually(lambda: self.poll() is not None, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class ForkedServer(Server):
    """Each launch takes the next of ``parents``."""

    def __init__(self, parents, folder, *arguments):
        super().__init__(folder, *arguments, launcher=("tictactoe", "serve"))
        self._parents = parents

    def launch(self):
        self._log.touch()
        self.process = ForkedProcess(next(self._parents), self.argv, self.folder, self._log)


def run_forked(parent, folder, *argv, status=0):
    """Runs ``tictactoe`` or ``twistd``, checks its status, and returns what it wrote to both streams."""
    with NamedTemporaryFile("r") as output:
        process = ForkedProcess(parent, list(map(str, argv)), folder, output.name)
        try:
            process.wait(60)
        finally:
            process.kill()
        written = output.read()
    assert process.returncode == status, written
    return written
