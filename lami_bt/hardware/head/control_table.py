"""The registers of the X series and the MX (2.0), from the ROBOTIS e-Manual."""

from dataclasses import dataclass

STEPS_PER_TURN = 4096
MODELS = frozenset({30, 311, 321, *range(1000, 1400)})  # XL-320 and the P series differ
POSITION_MODE = 3
WATCHDOG_UNIT_S = 0.02
WATCHDOG_TRIPPED = -1  # Goals are read-only then, until 0 is written.
ERRORS = {
    0x01: "a supply voltage out of range",
    0x04: "overheating",
    0x08: "an encoder fault",
    0x10: "an electrical fault",
    0x20: "an overload",
}


@dataclass(frozen=True)
class Register:
    address: int
    size: int
    signed: bool = False

    def decode(self, block: bytes, start: int) -> int:
        """From a block of the table that begins at the address `start`."""
        data = block[self.address - start :][: self.size]
        return int.from_bytes(data, "little", signed=self.signed)

    def encode(self, value: int) -> bytes:
        return value.to_bytes(self.size, "little", signed=self.signed)


MODEL = Register(0, 2)
OPERATING_MODE = Register(11, 1)
TEMPERATURE_LIMIT = Register(31, 1)
MAX_POSITION = Register(48, 4, signed=True)
MIN_POSITION = Register(52, 4, signed=True)
TORQUE = Register(64, 1)
HARDWARE_ERROR = Register(70, 1)
WATCHDOG = Register(98, 1, signed=True)
PROFILE_ACCELERATION = Register(108, 4)
PROFILE_VELOCITY = Register(112, 4)
GOAL = Register(116, 4, signed=True)
POSITION = Register(132, 4, signed=True)
TEMPERATURE = Register(146, 1)
