"""The operator's say over each arm call."""

from lami_bt.stream import Stream


class Approvals:
    """While `required`, no arm call starts, and none is announced, before it has been accepted."""

    def __init__(self, stream: Stream, *, required: bool) -> None:
        self.required = required
        self._stream = stream
        self._decisions: dict[str, bool | None] = {}

    @property
    def waiting(self) -> bool:
        return None in self._decisions.values()

    def ask(self, call_id: str) -> bool | None:
        """The decision, or None while there is none. Switching approvals off accepts nothing."""
        if call_id not in self._decisions:
            if not self.required:
                return True
            self._decisions[call_id] = None
            self._stream.emit("approval", id=call_id, state="asked")
        return self._decisions[call_id]

    def decide(self, call_id: str, *, accept: bool) -> None:
        """A decision on a call that is not waiting for one is ignored."""
        if self._decisions.get(call_id, False) is None:
            self._decisions[call_id] = accept
            self._stream.emit("approval", id=call_id, state="accepted" if accept else "rejected")

    def forget(self, call_id: str) -> None:
        """The call has its result."""
        self._decisions.pop(call_id, None)
