"""Follows the stream to know which phase the robot is in, and whether its planner failed."""

from lami_bt.stream import Line


class Phases:
    def __init__(self) -> None:
        self.thinking = self._speaking = self._halted = False
        self._motion: str | None = None
        self._entered: set[str] = set()
        self.errors: list[str] = []

    def read(self, line: Line) -> None:
        kind, state = line["type"], line.get("state")
        if kind in ("request", "reply"):
            self.thinking = kind == "request"
            self._entered |= {"thinking"} if self.thinking else set()
        elif kind == "speech":
            self._speaking = state == "start"
            self._entered |= {"speech"} if self._speaking else set()
        elif kind == "phase":
            self._motion = line["name"]
            self._entered.add(line["name"])
        elif kind == "motion" and state == "end":
            self._motion = None
        elif kind == "halt":
            self._halted = state == "on"
        elif kind == "turn" and state == "end":
            self.thinking = False
            if line.get("failed"):
                self.errors.append(str(line.get("error") or "no cause given"))

    def forget(self) -> None:
        """Phases that are over by now no longer count."""
        self._entered.clear()

    def came(self, phase: str) -> bool:
        """Whether the robot is in it, or was since `forget`: a phase can be over within a tick."""
        now = {"thinking": self.thinking, "speech": self._speaking}
        moving = self._motion == phase and not self._halted
        return phase in self._entered or now.get(phase, moving)
