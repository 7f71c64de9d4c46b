"""Which skill does what. The guard, the policy and the reports name a role, and never a tool."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from lami_bt.robot.outcome import Suggestion

ArmRole = Literal[
    "hand_over", "set_down", "put", "pour", "move_away", "point", "put_beside", "put_there", "hold"
]
Role = Literal[ArmRole, "speak", "express", "stop", "read"]
# How many values each role is given, where that is not two.
VALUES: dict[Role, int] = {"point": 1, "express": 3, "stop": 1, "read": 1}


@dataclass(frozen=True)
class Roles:
    """From the skills' declarations. A role is `in` it if its tool is on offer."""

    tools: Mapping[Role, tuple[str, Sequence[str]]] = field(default_factory=dict)  # and parameters
    offered: Collection[str] = ()

    def __contains__(self, role: Role) -> bool:
        return role in self.tools and self.tools[role][0] in self.offered

    def of(self, tool: str) -> Role | None:
        return next((role for role, (name, _) in self.tools.items() if name == tool), None)

    def suggest(self, role: Role, *values: Any) -> Suggestion:
        """The values go to the tool's first parameters."""
        name, parameters = self.tools[role]
        return Suggestion(name, dict(zip(parameters, values, strict=False)))
