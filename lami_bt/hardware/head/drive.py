"""One connection to the servos, from a look at their tables to torque off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lami_bt.hardware.head import servos as table
from lami_bt.hardware.head.bus import Bus, BusError
from lami_bt.hardware.head.glide import Glide
from lami_bt.hardware.head.servos import Axis

MAX_OUTSIDE_DEG = 30.0  # Further beyond a limit, it is more likely a wrong zero than a sagged head.
HOT_WITHIN_C = 10

JUMP_S = 0.08  # A goal that is further off than this, at the joint's speed, is glided to.
WATCHDOG_S = 0.5
HEALTH_EVERY = 25  # cycles
LATE_CYCLES, MUTE_CYCLES = 5, 25


@dataclass(frozen=True)
class Found:
    """Reads a servo's table, and says what is wrong with it. Nothing is written."""

    axis: Axis
    steps: int
    range_steps: tuple[int, int]  # The servo ignores a goal outside it.
    temperature_limit_c: int
    block: bytes  # from TORQUE to TEMPERATURE

    @property
    def trouble(self) -> str | None:
        return trouble(self.axis, self.block, self.temperature_limit_c)


def survey(bus: Bus, axis: Axis) -> Found:
    """Raises BusError unless the servo can be started safely from where it is."""
    block = bus.insist(table.MODEL, table.TEMPERATURE, axis.id)
    who = str(axis).capitalize()
    if block is None:
        raise BusError(f"{who} does not answer. Check its power and cable, its id, and the baud.")
    if (model := table.MODEL.decode(block, 0)) not in table.MODELS:
        raise BusError(f"{who} is of model {model}. Use one of the X series, or an MX (2.0).")
    if table.OPERATING_MODE.decode(block, 0) != table.POSITION_MODE:
        raise BusError(f"{who} is not in position mode. Set Operating Mode 3 in DYNAMIXEL Wizard.")
    steps = table.POSITION.decode(block, 0)
    angle_deg = axis.degrees(steps)
    # With the torque on, a servo counts within one turn, so from -10 it would go the long way.
    wraps = not 0 <= steps < table.STEPS_PER_TURN
    if wraps or abs(angle_deg - axis.joint.clamp(angle_deg)) > MAX_OUTSIDE_DEG:
        raise BusError(
            f"{who} stands at {angle_deg:.0f}° (position {steps}), and its range is "
            f"{axis.joint.min:g}° to {axis.joint.max:g}°. Turn it to the middle by hand, "
            "or mend its zero and direction."
        )
    low, high = (limit.decode(block, 0) for limit in (table.MIN_POSITION, table.MAX_POSITION))
    limit_c = table.TEMPERATURE_LIMIT.decode(block, 0)
    return Found(axis, steps, (low, high), limit_c, block[table.TORQUE.address :])


def trouble(axis: Axis, block: bytes, limit_c: int) -> str | None:
    """A servo that has shut down is not rebooted: a finger may be what overloaded it."""
    start, who = table.TORQUE.address, str(axis).capitalize()
    if bits := table.HARDWARE_ERROR.decode(block, start):
        causes = " and ".join(words for bit, words in table.ERRORS.items() if bits & bit)
        return f"{who} reports {causes or 'an error'}. Remove the cause, and switch it off and on."
    if table.TEMPERATURE.decode(block, start) >= limit_c - HOT_WITHIN_C:
        return (
            f"{who} is over {limit_c - HOT_WITHIN_C - 1} °C, and stops at {limit_c}. Let it cool."
        )
    return None


class Drive:
    """Raises BusError whenever the servos must be started again."""

    def __init__(self, bus: Bus, axes: Sequence[Axis]) -> None:
        self._bus, self._found = bus, {axis.id: survey(bus, axis) for axis in axes}
        self.angles_deg = {f.axis.name: f.axis.degrees(f.steps) for f in self._found.values()}
        self._troubles = {id_: found.trouble for id_, found in self._found.items()}
        self._unheard = dict.fromkeys(self._found, 0)
        self._glide: Glide | None = None
        self._goals_deg: Mapping[str, float] = {}
        self._cycles = 0
        # With a profile of its own, a servo would lag behind the clips, which are smooth already.
        self._write_all(0, table.WATCHDOG, table.PROFILE_ACCELERATION, table.PROFILE_VELOCITY)
        bus.write(table.GOAL, {id_: found.steps for id_, found in self._found.items()})
        self._write_all(1, table.TORQUE)
        self._write_all(round(WATCHDOG_S / table.WATCHDOG_UNIT_S), table.WATCHDOG)

    @property
    def warning(self) -> str:
        return " ".join(filter(None, self._troubles.values()))

    def glide(self, goals_deg: Mapping[str, float], now: float) -> float:
        """Approach the goals gently from here on. Returns the seconds that this takes."""
        self._glide, self._goals_deg = Glide(self.angles_deg, goals_deg, now), goals_deg
        return self._glide.seconds

    def cycle(self, goals_deg: Mapping[str, float], now: float) -> None:
        """One sync write and one sync read."""
        if self._glide is None or self._jumps(goals_deg):
            self.glide(goals_deg, now)
        assert self._glide
        self._goals_deg, goals = goals_deg, {}
        for id_, found in self._found.items():
            axis, (low, high) = found.axis, found.range_steps
            angle_deg = self._glide.angle_deg(
                axis.name, axis.joint.clamp(goals_deg[axis.name]), now
            )
            goals[id_] = max(low, min(high, axis.steps(angle_deg)))
        self._bus.write(table.GOAL, goals)
        self._cycles += 1
        self._read(health=self._cycles % HEALTH_EVERY == 0)

    def let_go(self, *, release: bool) -> None:
        self._write_all(0, table.WATCHDOG, *[table.TORQUE] * release)

    def _jumps(self, goals_deg: Mapping[str, float]) -> bool:
        """As when the tree has been restarted. A servo would go there at its full speed."""
        axes = (found.axis for found in self._found.values())
        changes = ((abs(goals_deg[a.name] - self._goals_deg[a.name]), a.joint) for a in axes)
        return any(change_deg > joint.speed * JUMP_S for change_deg, joint in changes)

    def _read(self, *, health: bool) -> None:
        first, last = (table.TORQUE, table.TEMPERATURE) if health else (table.POSITION,) * 2
        blocks = self._bus.read(first, last, list(self._found))
        for id_, found in self._found.items():
            self._unheard[id_] = 0 if id_ in blocks else self._unheard[id_] + 1
            if block := blocks.get(id_):
                steps = table.POSITION.decode(block, first.address)
                self.angles_deg[found.axis.name] = found.axis.degrees(steps)
                if health:
                    self._judge(id_, block)
            elif self._unheard[id_] == LATE_CYCLES and not blocks:
                self._bus.wait_longer()
            elif self._unheard[id_] >= MUTE_CYCLES:
                raise BusError(f"{found.axis} has stopped answering. Check its power and cable.")

    def _judge(self, id_: int, block: bytes) -> None:
        found, start = self._found[id_], table.TORQUE.address
        self._troubles[id_] = trouble(found.axis, block, found.temperature_limit_c)
        if table.WATCHDOG.decode(block, start) == table.WATCHDOG_TRIPPED:
            raise BusError(f"{found.axis} got no goal for {WATCHDOG_S:g} s, and is started again.")
        if not (table.TORQUE.decode(block, start) or table.HARDWARE_ERROR.decode(block, start)):
            raise BusError(f"{found.axis} has been without power, and is started again.")

    def _write_all(self, value: int, *registers: table.Register) -> None:
        for register in registers:
            self._bus.write(register, dict.fromkeys(self._found, value))
