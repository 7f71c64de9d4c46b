"""Everything that decides: the planner, its tools, its memory and the limits that it is held to."""

from dataclasses import dataclass, field

from lami_bt.planning.approvals import Approvals
from lami_bt.planning.brief import Brief
from lami_bt.planning.conversation import Conversation
from lami_bt.planning.guard import Guard
from lami_bt.planning.protocol import Planner
from lami_bt.planning.toolbox import Toolbox


@dataclass
class PlannerContext:
    """Leaves get it through `setup(context=…)`, as py_trees_ros leaves get their node."""

    planner: Planner
    toolbox: Toolbox
    guard: Guard | None
    approvals: Approvals
    brief: Brief | None  # writes the facts that each turn starts with
    max_requests: int  # per turn
    patience_s: float  # how long people get to help each other before an overheard turn starts
    concurrent: bool  # the arms move while the robot speaks, and while the talk goes on
    conversation: Conversation = field(default_factory=Conversation)
    asking: bool = False  # a request is open
