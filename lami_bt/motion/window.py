"""The piece of a path that an arm's controller is sent."""

from dataclasses import dataclass

from lami_bt.scene.objects import Array

MAX_WINDOW_S = 0.45


@dataclass(frozen=True)
class Window:
    """Replaces the window before it. It ends at rest, so the arm stops if no other follows.

    Between samples the arm follows cubic Hermite curves, as a trajectory controller does.
    """

    times: Array  # (n,) seconds from when it is sent: 0 first, MAX_WINDOW_S at most
    positions: Array  # (n, joints)
    velocities: Array  # (n, joints); the last row is zero
