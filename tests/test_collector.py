import weakref

from tictactoe_tw.service.collector import STEPS_TO_A_FULL_COLLECTION, Collector


class Cycle:
    def __init__(self):
        self.itself = self


def test_young_garbage_goes_at_once_and_old_garbage_in_the_end():
    collector, old = Collector(), Cycle()
    references = weakref.ref(Cycle()), weakref.ref(old)
    collector.collect()
    assert references[0]() is None
    del old
    for _ in range(STEPS_TO_A_FULL_COLLECTION):
        collector.collect()
    assert references[1]() is None
