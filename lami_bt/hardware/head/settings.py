"""`devices.head` in lami.yaml: Dynamixel servos, or a Reachy Mini."""

import re

from pydantic import field_validator, model_validator

from lami_bt.hardware.head.servos import ServoSettings

_ADDRESS = re.compile(r"(?:http://)?([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?/?", re.I | re.A)
DAEMON_PORT = 8000


class HeadDeviceSettings(ServoSettings):
    # The address of its daemon, such as localhost:8000. Without one, the head is of servos.
    reachy_mini: str | None = None

    @field_validator("reachy_mini")
    @classmethod
    def _an_address(cls, address: str | None) -> str:
        found = _ADDRESS.fullmatch(address or "")
        if not found or not 0 < int(port := found[2] or DAEMON_PORT) < 2**16:
            raise ValueError("Expected its daemon's address, as in localhost:8000.")
        return f"http://{found[1]}:{port}"

    @model_validator(mode="after")
    def _one_kind(self) -> "HeadDeviceSettings":
        if self.reachy_mini and (others := self.model_fields_set & {"port", "baud", "joints"}):
            raise ValueError(f"{min(others)} is for servos. Remove it, or reachy_mini.")
        return self
