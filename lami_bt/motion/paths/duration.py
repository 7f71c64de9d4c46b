"""About how long a move takes to play, so that the search can choose the quick ones.

Near people it is not the joints that set the pace but the distance rule, which limits the fastest
point of the arm. A few balls stand for the arm and its load, and the rule has its default speeds.
"""

import numpy as np

from lami_bt.motion.following.distance_rule import passing_speeds
from lami_bt.motion.following.settings import SafetySettings
from lami_bt.motion.model.arm import Arm
from lami_bt.motion.paths.collision import Surroundings
from lami_bt.motion.paths.solids import Role
from lami_bt.scene.objects import Array

_SAFETY = SafetySettings()
NEAR_M_S = _SAFETY.near_speed_m_s
_LINKS = [-4, -2, -1]  # elbow, wrist and flange
_RADIUS_M = 0.05
_SHARES = np.array([0.0, 0.2, 0.4, 0.6, 0.8, 0.93, 1.0])  # of a straight way


class Durations:
    def __init__(self, arm: Arm, surroundings: Surroundings) -> None:
        self._arm = arm
        people = [solid for solid in surroundings.solids if solid.role != Role.THING]
        capsules = np.reshape([solid.capsule for solid in people], (-1, 7))
        self._starts, self._axes = capsules[:, :3], capsules[:, 3:6] - capsules[:, :3]
        self._thickness = capsules[:, 6]
        meets = [solid.role == Role.RECEIVING_HAND for solid in people]
        self._least_m_s = _SAFETY.meeting_speed_m_s * np.array(meets)
        balls: list[tuple[float, ...]] = [(0.0, 0.0, 0.0, _RADIUS_M)]
        if halo := surroundings.load_halo:
            capsule = halo.capsule
            balls += [(*capsule[:3], capsule[6]), (*capsule[3:6], capsule[6])]
        in_tool = np.array(balls)
        self._radii = np.concatenate([np.full(len(_LINKS), _RADIUS_M), in_tool[:, 3]])
        in_tool[:, 3] = 1.0
        self._in_link = arm.link_from_tool @ in_tool.T

    def along(self, paths: Array) -> Array:
        """Seconds for each of the paths (n, knots, joints)."""
        balls = self._balls(paths.reshape(-1, paths.shape[2]))
        return self._seconds(paths, balls.reshape(*paths.shape[:2], -1, 3))

    def between(self, starts: Array, ends: Array, lead: Array | None = None) -> Array:
        """Seconds for straight ways between joints (n, joints). One start may stand for all.

        With a `lead` (n, 3), they come in along that vector.
        """
        first, last = self._balls(starts)[:, None], self._balls(ends)[:, None]
        balls = first + _SHARES[:, None, None] * (last - first)
        if lead is not None:
            balls[:, :-1] -= lead[:, None, None] * (_SHARES[:-1, None, None] / _SHARES[-2])
        paths = starts[:, None] + _SHARES[:, None] * (ends - starts)[:, None]
        return self._seconds(paths, balls)

    def _balls(self, joints: Array) -> Array:
        frames = self._arm.frames(joints)
        carried = (frames[:, -1, :3] @ self._in_link).swapaxes(1, 2)
        return np.concatenate([frames[..., :3, 3][:, _LINKS], carried], axis=1)

    def _seconds(self, paths: Array, balls: Array) -> Array:
        steps = np.diff(balls, axis=1)
        metres = np.sqrt(np.einsum("nkbi,nkbi->nkb", steps, steps).max(axis=2))
        turning_s = (np.abs(np.diff(paths, axis=1)) / self._arm.limits.speed).max(axis=2)
        speeds = self._speeds(balls[:, 1:] - steps / 2)
        seconds: Array = np.maximum(metres / speeds, turning_s).sum(axis=1)
        return seconds

    def _speeds(self, balls: Array) -> Array:
        points, starts, axes = balls.reshape(-1, 3), self._starts, self._axes
        lengths = (axes * axes).sum(axis=1)
        along = points @ axes.T - (starts * axes).sum(axis=1)
        shares = np.clip(along / lengths, 0.0, 1.0)
        squares = (points * points).sum(axis=1)[:, None] - 2 * points @ starts.T
        squares += (starts * starts).sum(axis=1) + shares * (shares * lengths - 2 * along)
        apart = np.sqrt(np.abs(squares)).reshape(*balls.shape[:3], len(starts))
        gaps = (apart - self._radii[:, None]).min(axis=2) - self._thickness
        speeds = np.maximum(passing_speeds(gaps, _SAFETY), self._least_m_s)
        slowest: Array = speeds.min(axis=2, initial=_SAFETY.max_speed_m_s)
        return slowest
