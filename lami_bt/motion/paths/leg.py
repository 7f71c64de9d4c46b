"""One move from rest to rest: a line out, the way across, and a line in."""

from dataclasses import dataclass

from lami_bt.motion.paths.blending import blended
from lami_bt.motion.paths.sampling import sampled
from lami_bt.motion.paths.space import COMFORT_M, Space
from lami_bt.motion.paths.timing import timed
from lami_bt.motion.paths.transit import direct, lifted
from lami_bt.motion.plan import Trajectory
from lami_bt.scene.objects import Array


@dataclass(eq=False)
class Leg:
    """The way across is looked for last, once the whole action has its grasps and spots.

    `departure` ends in open space, and `arrival` starts there. Either may be a single pose.
    """

    space: Space
    departure: Array
    arrival: Array
    across: list[Array] | None = None
    tried: bool = False
    outward: "Leg | None" = None  # an earlier leg that this one retraces

    @property
    def stuck(self) -> bool:
        return self.tried and self.across is None

    def backwards(self) -> "Leg":
        return Leg(self.space, self.arrival[::-1], self.departure[::-1], outward=self)

    def connect(self) -> bool:
        """Tries the simple ways, once. Those that stay well away from people come first."""
        if self.outward and self.outward.across:
            self.across = [piece[::-1] for piece in reversed(self.outward.across)]
        if self.across is None and not self.tried:
            self.tried = True
            start, end = self.departure[-1], self.arrival[0]
            self.across = direct(self.space, start, end)
            for space in [] if self.across else self._spaces():
                self.across = lifted(space, start, end)
                if self.across:
                    self.space = space
                    break
        return self.across is not None

    def search(self, seed: int, work: float) -> bool:
        """Also samples for a way, for this much work."""
        fresh = not self.tried
        if not self.connect() and fresh and work:
            self.across = sampled(self.space, self.departure[-1], self.arrival[0], seed, work)
        return self.across is not None

    def trajectory(self, tool_speed_m_s: float) -> Trajectory:
        assert self.across is not None
        runs = blended(self.space, [self.departure, *self.across, self.arrival])
        return timed(self.space.arm, runs or [self.arrival[-1:]], tool_speed_m_s)

    def _spaces(self) -> list[Space]:
        if self.space.close.people_m >= COMFORT_M:
            return [self.space]
        roomy = self.space.keeping(COMFORT_M)
        fits = all(roomy.free(end, roomy.wide) for end in (self.departure[-1], self.arrival[0]))
        return [roomy, self.space] if fits else [self.space]


def along(space: Space, *pieces: Array) -> Leg:
    """A move over pieces that have been checked already."""
    return Leg(space, pieces[0], pieces[-1][-1:], list(pieces[1:]))
