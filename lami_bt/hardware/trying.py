"""Runs a device's check in a process of its own, because a driver may hang or crash."""

import time

from lami_bt.child import Child
from lami_bt.hardware.device import Check

PATIENCE_S = 15.0


def try_out(function: str, *arguments: object, too_slow: str) -> list[Check]:
    """The checks that the function sends, and a failed one if it raises or takes too long."""
    checks: list[Check] = []
    child = Child(function, *arguments, receive=checks.append)
    deadline = time.monotonic() + PATIENCE_S
    while child.alive and time.monotonic() < deadline:
        time.sleep(0.02)
    found, cause = checks[:], too_slow if child.alive else child.error
    child.close()
    if not (cause or found):
        cause = "Its process ended without a word. Install its extra again."
    return [*found, Check("failed", cause)] if cause else found
