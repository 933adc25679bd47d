import os
import sys
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from tests.support.real import PATIENCE
from tictactoe_tw.storage.threads import Threads


def run_on_a_thread(work, niceness):
    calls = SimpleQueue()
    threads = Threads(SimpleNamespace(callFromThread=lambda *call: calls.put(call)), 1, niceness)
    answer = threads.run(work)
    deliver, result = calls.get(timeout=PATIENCE)
    deliver(result)
    threads.stop()
    return answer.result


@pytest.mark.skipif(sys.platform != "linux", reason="Only on Linux has a thread a niceness of its own.")
def test_only_the_threads_lose_priority():
    own = os.nice(0)
    assert (run_on_a_thread(lambda: os.nice(0), 3), os.nice(0)) == (min(own + 3, 19), own)


def test_the_work_is_done_where_priority_cannot_be_changed(monkeypatch):
    def forbidden(_):
        raise PermissionError

    monkeypatch.setattr(os, "nice", forbidden, raising=False)
    assert run_on_a_thread(lambda: "done", 3) == "done"
