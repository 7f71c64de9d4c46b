"""Servos on a pseudo-terminal, beyond the real dynamixel-sdk. They know sync read and write."""

import os
import random
import select
import struct
import threading
import time
import tty
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from emulators.servo import Servo

HEADER = b"\xff\xff\xfd\x00"
SYNC_READ, SYNC_WRITE, STATUS = 0x82, 0x83, 0x55
GAP_S = 0.01  # A servo drops a packet that pauses.
_PLAIN, _STUFFED = b"\xff\xff\xfd", b"\xff\xff\xfd\xfd"


@dataclass(frozen=True)
class Goal:
    time: float
    id: int
    steps: int
    present_steps: float


class ServoBus:
    """`port` is a link, which comes and goes with the adapter. `goals` has every goal written."""

    def __init__(
        self,
        folder: Path,
        ids: Iterable[int] = range(1, 6),
        *,
        lost: float = 0.0,
        corrupt: float = 0.0,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.port = str(folder / "servo_adapter")
        self.servos = {id_: Servo() for id_ in ids}
        self.goals: list[Goal] = []
        self.lost, self.corrupt, self.delay_s = lost, corrupt, 0.0
        self._now, self._random = now, random.Random(0)
        self._unplugged = threading.Event()
        self.plug_in()

    def plug_in(self) -> None:
        ends = os.openpty()
        tty.setraw(ends[1])
        Path(self.port).symlink_to(os.ttyname(ends[1]))
        self._unplugged.clear()
        self._thread = threading.Thread(target=self._serve, args=ends, daemon=True)
        self._thread.start()

    def unplug(self) -> None:
        Path(self.port).unlink(missing_ok=True)
        self._unplugged.set()
        self._thread.join()

    def __enter__(self) -> "ServoBus":
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()

    def _serve(self, near: int, far: int) -> None:
        data = b""
        while not self._unplugged.is_set():
            if not select.select([near], [], [], GAP_S)[0]:
                data = b""
                continue
            data += os.read(near, 4096)
            while (start := data.find(HEADER)) >= 0 and len(data) >= start + 7:
                end = start + 7 + struct.unpack_from("<H", data, start + 5)[0]
                if len(data) < end:
                    break
                packet, data = data[start:end], data[end:]
                if packet[-2:] == _crc(packet[:-2]) and (answer := self._take(packet)):
                    time.sleep(self.delay_s)
                    os.write(near, answer)
        os.close(near)
        os.close(far)

    def _take(self, packet: bytes) -> bytes:
        now, body = self._now(), packet[8:-2].replace(_STUFFED, _PLAIN)
        for servo in self.servos.values():
            servo.hears(now)
        (address, size), rest = struct.unpack_from("<HH", body), body[4:]
        if packet[7] == SYNC_READ:
            return b"".join(self._replies(rest, address, size))
        assert packet[7] == SYNC_WRITE
        for at in range(0, len(rest), size + 1):
            if rest[at] in self.servos and not (servo := self.servos[rest[at]]).mute:
                servo.write(address, value := rest[at + 1 : at + 1 + size])
                if address == 116:
                    steps = int.from_bytes(value, "little", signed=True)
                    self.goals.append(Goal(now, rest[at], steps, servo.steps))
        return b""

    def _replies(self, ids: bytes, address: int, size: int) -> Iterable[bytes]:
        for id_ in ids:
            if id_ not in self.servos or (servo := self.servos[id_]).mute:
                return  # The others wait for its reply.
            alert = 0x80 if servo.table[70] else 0
            body = bytes([STATUS, alert]) + servo.read(address, size).replace(_PLAIN, _STUFFED)
            reply = HEADER + struct.pack("<BH", id_, len(body) + 2) + body
            damaged = bytearray(reply + _crc(reply))
            if self._random.random() < self.corrupt:
                damaged[self._random.randrange(len(damaged))] ^= 1 << self._random.randrange(8)
            if self._random.random() >= self.lost:
                yield bytes(damaged)


def _crc(data: bytes) -> bytes:
    """CRC-16 with the polynomial 0x8005."""
    crc = 0
    for byte in data:
        crc = (crc << 8 & 0xFFFF) ^ _CRC_STEPS[crc >> 8 ^ byte]
    return struct.pack("<H", crc)


def _crc_step(byte: int) -> int:
    crc = byte << 8
    for _ in range(8):
        crc = (crc << 1 ^ (0x8005 if crc & 0x8000 else 0)) & 0xFFFF
    return crc


_CRC_STEPS = [_crc_step(byte) for byte in range(256)]
