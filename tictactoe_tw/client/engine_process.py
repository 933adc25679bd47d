"""An engine's process, which never outlives ours."""

import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from time import monotonic

from tictactoe_tw.client.errors import ClientError
from tictactoe_tw.client.protocol import printable

# Leads the process group of the engine and its children, and kills it when its own input ends. The system ends that
# input however we die, even by kill -9; the engine cannot be trusted to, as some spin for ever at the end of theirs.
_GUARD = "import os; os.read(0, 1); os.name == 'posix' and os.killpg(0, 9)"


class EngineProcess:
    def __init__(self, path: Path) -> None:
        program = Path(path if path.exists() else shutil.which(path) or path).absolute()
        self._guard = Popen([sys.executable, "-I", "-S", "-c", _GUARD], stdin=PIPE, process_group=0)
        try:
            # Engines look for their settings in the current folder.
            self._engine = Popen(
                [program], stdin=PIPE, stdout=PIPE, bufsize=0, cwd=program.parent, process_group=self._guard.pid
            )
        except OSError as error:
            self._guard.communicate()
            raise ClientError(f"Cannot run {path}: {error.strerror}. Is it a program for this system?") from None
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        Thread(target=self._read, daemon=True).start()

    def send(self, *lines: str) -> None:
        assert self._engine.stdin
        with suppress(OSError):  # If it has died, the next ``expect`` says so.
            self._engine.stdin.write("".join(f"{line}\r\n" for line in lines).encode())

    def expect(self, pattern: re.Pattern[str], seconds: float | None = None) -> str:
        """The next line of that form. Engines chatter, so any other is skipped."""
        started = monotonic()
        while True:
            try:
                line = self._lines.get(timeout=seconds and max(started + seconds - monotonic(), 0))
            except Empty:
                raise ClientError(f"The engine did not answer in {seconds:g} s. Is it a Gomocup engine?") from None
            if line is None:
                raise ClientError(f"The engine stopped unexpectedly, with status {self._wait_briefly()}.")
            if pattern.fullmatch(line):
                return line

    def close(self) -> None:
        if self._guard.returncode is None:
            self.send("END")
            self._wait_briefly()
            self.kill()

    def kill(self) -> None:
        if self._guard.returncode is None:
            self._guard.communicate()
            self._engine.kill()
            self._engine.wait()

    def _wait_briefly(self) -> int | None:
        with suppress(TimeoutExpired):
            self._engine.wait(1)
        return self._engine.returncode

    def _read(self) -> None:
        assert self._engine.stdout
        with self._engine.stdout as output:
            while data := output.readline(4096):
                if not data.startswith((b"MESSAGE", b"DEBUG")):
                    self._lines.put(printable(data.decode(errors="replace")).strip())
        self._lines.put(None)
