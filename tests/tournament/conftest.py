import pytest

from tests.support.fake import World


@pytest.fixture
def either(make_either):
    return with_pulse(make_either(restart_grace=20))


def with_pulse(world):
    """A real server looks at its database twice a second, as the nodes of a fake cluster do."""

    def pulse():
        world.lobby.look()
        world.clock.callLater(0.5, pulse)

    if isinstance(world, World):
        world.on_start = pulse
        pulse()
    return world
