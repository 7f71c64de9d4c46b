"""One servo of the X series: its control table, and a horn that lags behind its goal.

The addresses are written out here from the manual, so that a slip in the driver's own shows.
"""

import math
import struct

STEPS_PER_S = 600 / 360 * 4096
LAG_S = 0.02
SLICE_S = 0.001


class Servo:
    def __init__(self, steps: float = 2048, model: int = 1060) -> None:
        self.table = bytearray(148)
        self.steps, self._time, self._heard_at = steps, math.nan, math.nan
        self.mute = False
        for address, form, value in (
            (0, "H", model),
            (11, "B", 3),
            (31, "B", 72),
            (48, "i", 4095),
            (146, "B", 35),
        ):
            struct.pack_into(f"<{form}", self.table, address, value)

    @property
    def torque(self) -> bool:
        return bool(self.table[64])

    @property
    def goal(self) -> int:
        return int(struct.unpack_from("<i", self.table, 116)[0])

    @property
    def watchdog(self) -> int:
        return int(struct.unpack_from("b", self.table, 98)[0])

    def fail(self, bits: int) -> None:
        self.table[70], self.table[64] = bits, 0

    def heat(self, degrees_c: int) -> None:
        self.table[146] = degrees_c

    def lose_power(self) -> None:
        self.table[64:120] = bytes(56)

    def hears(self, now: float) -> None:
        """Any packet feeds the watchdog."""
        if self.torque and 0 < self.watchdog * 0.02 < now - self._heard_at:
            self.table[98] = 0xFF
        seconds = min(now - self._time, 1.0) if self.torque and self._time < now else 0.0
        while seconds > 0 and abs(self.goal - self.steps) > 0.01:
            step_s = min(seconds, SLICE_S)
            wanted = (self.goal - self.steps) * (1 - math.exp(-step_s / LAG_S))
            self.steps += max(-STEPS_PER_S * step_s, min(STEPS_PER_S * step_s, wanted))
            seconds -= step_s
        self._time = self._heard_at = now

    def read(self, address: int, size: int) -> bytes:
        struct.pack_into("<i", self.table, 132, round(self.steps))
        return bytes(self.table[address : address + size])

    def write(self, address: int, data: bytes) -> None:
        """What a real one refuses is dropped."""
        value = int.from_bytes(data, "little", signed=True)
        high, low = struct.unpack_from("<ii", self.table, 48)
        if address == 116 and (self.watchdog < 0 or not low <= value <= high):
            return
        if (address == 64 and self.table[70]) or (address == 98 and self.watchdog < 0 and value):
            return
        if address == 64 and value and not self.torque:
            self.steps %= 4096
        self.table[address : address + len(data)] = data
