"""Runs Python's garbage collector in steps too short for a player to notice."""

import gc

_YOUNG_OBJECTS = 10_000
"""The threshold for collecting young objects. It is more than a batch of moves holds, so moves alone trigger none."""
STEPS_TO_A_FULL_COLLECTION = 1200


def collect_seldom() -> None:
    """Makes Python's own collections rare. Call it before the server's imports, which make little garbage."""
    gc.set_threshold(_YOUNG_OBJECTS, 10, STEPS_TO_A_FULL_COLLECTION)


class Collector:
    """Collects garbage on a timer, because Python does so only when the number of objects grows.

    In steady play it does not grow, since each move only replaces a game. So the young objects would pile up, to be
    walked in one pause of over 100 ms.
    """

    def __init__(self) -> None:
        gc.freeze()  # What start-up loaded stays for good, and walking it would lengthen every full collection.
        self._steps = 0

    def collect(self) -> None:
        """Collect the young objects. A full collection is rare, since at 9,000 games it takes half a second."""
        self._steps += 1
        gc.collect(1 if self._steps % STEPS_TO_A_FULL_COLLECTION else 2)
