"""The stream's lines about the arms. Each is written once, when its state changes."""

from lami_bt.stream import Stream


class ArmLines:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self.arm: str | None = None  # set between a motion's start and its end
        self.planning_seconds = 0.0
        self.turn: int | None = None  # that asked for the motion
        self._phase: str | None = None
        self._cause: str | None = None
        self._offer: tuple[str, str] | None = None
        self._halted = False

    def begins(self) -> None:
        """A new call has the arms. The way back to rest counts as part of its motion."""
        self.ends()
        self.turn = self._stream.turn

    def moves(self, arm: str, phase: str) -> None:
        if self.arm is None:
            seconds = round(self.planning_seconds, 4)
            self._emit("motion", state="start", arm=arm, planning_seconds=seconds)
            self.arm = arm
        if phase != self._phase:
            self._emit("phase", name=phase.lower(), arm=arm)
            self._phase = phase

    def holds(self, cause: str | None, person: str | None = None) -> None:
        if self.arm is None or cause == self._cause:
            return
        self._cause = cause
        if cause is None:
            self._emit("motion", state="resume", arm=self.arm)
        else:
            who = {"person": person} if cause == "person" else {}
            self._emit("motion", state="hold", arm=self.arm, cause=cause, **who)

    def offers(self, offer: tuple[str, str] | None) -> None:
        """The object and the person, or None once it is no longer held out."""
        if offer != self._offer:
            for state, names in (("end", self._offer), ("start", offer)):
                if names:
                    self._emit("offer", state=state, object=names[0], person=names[1])
            self._offer = offer

    def halts(self, halted: bool) -> None:
        if halted != self._halted:
            self._halted = halted
            with self._stream.within(self.turn if self.arm else self._stream.turn):
                self._stream.emit("halt", state="on" if halted else "off")

    def ends(self) -> None:
        self.offers(None)
        if self.arm is not None:
            self._emit("motion", state="end", arm=self.arm)
        self.arm = self._phase = self._cause = None
        self.planning_seconds = 0.0

    def _emit(self, type_: str, /, **fields: object) -> None:
        with self._stream.within(self.turn):
            self._stream.emit(type_, **fields)
