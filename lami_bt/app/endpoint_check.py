"""Whether the planner that a profile chooses has its model."""

from lami_bt.app.planners import planner_name
from lami_bt.app.settings import PlannerSettings
from lami_bt.hardware.device import Check
from lami_bt.planning.llm.probe import probe
from lami_bt.planning.local.server import require_local


def check_endpoint(settings: PlannerSettings) -> list[Check]:
    """Raises LamiError if it does not answer."""
    name = planner_name(settings)
    if name in ("rules", "wizard"):
        return [Check("ok", f"{name}, which needs no model.")]
    if settings.local:
        require_local()
        return [Check("ok", f"{name}, on this machine. The model was not started.")]
    found = probe(settings, with_tools=name == "llm")
    checks = [Check("ok", f"{name}: {found.model} answered in {found.seconds:.1f} s.")]
    if name == "llm" and not found.called:
        cure = "Give the server a chat template that lists the tools, or use --planner hybrid."
        checks.append(Check("warning", f"Asked to call a tool, the model did not. {cure}"))
    return checks + [Check("warning", notice) for notice in found.notices]
