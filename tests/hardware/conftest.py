import time

import pytest


@pytest.fixture(scope="session")
def until():
    """Waits for a device's thread or process. The limit only keeps a failing test from hanging."""

    def wait(holds, seconds=90):
        deadline = time.monotonic() + seconds
        while not (result := holds()):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return result

    return wait
