"""Sync reads and sync writes in protocol 2.0, through the maker's SDK."""

import contextlib
import select
import termios
import time
from collections.abc import Iterator, Mapping, Sequence

import dynamixel_sdk as sdk

from lami_bt.diagnostics import tolerated
from lami_bt.errors import LamiError
from lami_bt.hardware.head.servos import Register

# The SDK waits 34 ms for a lost reply, which would hold up the next goal.
REPLY_S = 0.012
SLOW_REPLY_S = 0.04  # for an adapter that keeps its bytes back for 16 ms
STATUS_BYTES, BITS_PER_BYTE = 11, 10
_ID, _LENGTH, _DATA = 4, 5, 9  # places in a status packet


class BusError(LamiError):
    """The adapter or a servo is not as it should be."""


class _Port(sdk.PortHandler):  # type: ignore[misc]
    """The stock port spins while it waits, and goes by the wall clock."""

    due = 0.0

    def readPort(self, length: int) -> bytes:
        data: bytes = self.ser.read(length)
        if not data and length:
            select.select([self.ser], [], [], max(self.due - time.monotonic(), 0.0))
            data = self.ser.read(length)
        return data

    def isPacketTimeout(self) -> bool:
        return time.monotonic() > self.due and not self.ser.in_waiting


class Bus:
    """After a BusError, open a new one: the SDK's port stays marked as in use."""

    def __init__(self, port: str, baud: int) -> None:
        self._port, self._packets = _Port(port), sdk.PacketHandler(2.0)
        self._byte_s, self._reply_s = BITS_PER_BYTE / baud, REPLY_S
        try:
            self._port.setBaudRate(baud)
            self._port.ser.exclusive = True
        except (OSError, ValueError, termios.error) as error:
            self.close()
            raise BusError(f"Cannot open {port}. {_fix(error)}") from None
        self._port.ser.write_timeout = 0.5
        with tolerated(OSError, ValueError, NotImplementedError, AttributeError):
            self._port.ser.set_low_latency_mode(True)

    def write(self, register: Register, values: Mapping[int, int]) -> None:
        """By servo id. No servo answers this."""
        data = [byte for id_, value in values.items() for byte in (id_, *register.encode(value))]
        with self._plugged_in():
            place = register.address, register.size
            self._packets.syncWriteTxOnly(self._port, *place, data, len(data))

    def read(self, first: Register, last: Register, ids: Sequence[int]) -> dict[int, bytes]:
        """That part of the table, from each servo whose reply came whole."""
        return self._read(first, last, ids, self._reply_s)

    def insist(self, first: Register, last: Register, id_: int, tries: int = 5) -> bytes | None:
        """Asks one servo alone: in a sync read, each waits for the one before it."""
        blocks = (self._read(first, last, [id_], SLOW_REPLY_S) for _ in range(tries))
        return next((block[id_] for block in blocks if block), None)

    def wait_longer(self) -> None:
        self._reply_s = SLOW_REPLY_S

    def close(self) -> None:
        if self._port.ser:
            with tolerated(OSError, termios.error):
                self._port.closePort()

    def _read(
        self, first: Register, last: Register, ids: Sequence[int], wait_s: float
    ) -> dict[int, bytes]:
        """The SDK's own group read throws all replies away for one that is lost."""
        size, port = last.address + last.size - first.address, self._port
        blocks: dict[int, bytes] = {}
        with self._plugged_in():
            self._packets.syncReadTx(port, first.address, size, list(ids), len(ids), False)
            on_the_wire_s = (len(ids) + 3) * (size + STATUS_BYTES) * self._byte_s
            port.due = time.monotonic() + wait_s + on_the_wire_s
            for _ in range(2 * len(ids)):  # Some may be late replies to an earlier read.
                packet, result = self._packets.rxPacket(port, False)
                # The SDK takes stuffed bytes out of the length, but leaves the list as long.
                length = int.from_bytes(bytes(packet[_LENGTH : _LENGTH + 2]), "little")
                data = bytes(packet[_DATA : _LENGTH + length])
                if result == sdk.COMM_SUCCESS and packet[_ID] in ids and len(data) == size:
                    blocks[packet[_ID]] = data
                if ids[-1] in blocks or port.isPacketTimeout():
                    break
        return blocks

    @contextlib.contextmanager
    def _plugged_in(self) -> Iterator[None]:
        try:
            yield
        except (OSError, termios.error):
            raise BusError(f"The adapter at {self._port.port_name} is gone. Plug it in.") from None


def _fix(error: Exception) -> str:
    if "exclusively" in str(error) or "busy" in str(error):
        return "Another program has it. Close that, or the other run of lami."
    if "Permission" in str(error):
        return "Join the group dialout (sudo usermod -aG dialout $USER), and log in again."
    return "Plug the adapter in, or set devices.head.port to one in /dev/serial/by-id."
