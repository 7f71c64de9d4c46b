"""Whether the planner that a profile chooses has its model, and what that model's server lacks."""

import logging
from collections.abc import Callable

from lami_bt.app.planners import needs_endpoint, planner_name
from lami_bt.app.settings import PlannerSettings
from lami_bt.hardware.device import Check
from lami_bt.planning.hybrid.encoder import fetch_base_model
from lami_bt.planning.llm.faults import WITHOUT_TOOLS
from lami_bt.planning.llm.probe import Feature, probe
from lami_bt.planning.local.server import require_local

_log = logging.getLogger(__name__)
_FIXES: dict[Feature, str] = {
    "tool calls": WITHOUT_TOOLS,
    "tool results": WITHOUT_TOOLS,
    "a second turn": WITHOUT_TOOLS,
    "streaming": "The robot will start only once a reply is whole.",
    "JSON schema replies": "`planner.reply: schema` and --planner hybrid rely on response_format.",
}


def check_endpoint(
    settings: PlannerSettings, progress: Callable[[str], None] = _log.warning
) -> list[Check]:
    """Raises LamiError if it does not answer. `progress` is told of a wait for the model."""
    name = planner_name(settings)
    if name in ("rules", "wizard"):
        return [Check("ok", f"{name}, which needs no model.")]
    if settings.local:
        require_local()
        return [Check("ok", f"{name}, on this machine. The model was not started.")]
    if not needs_endpoint(settings):
        fetch_base_model()
        return [Check("ok", f"{name}, with the built-in reader. Its model is on this machine.")]
    with_tools = name == "llm" and not settings.under_schema
    found = probe(settings, with_tools=with_tools, progress=progress)
    working = ", ".join(feature for feature, amiss in found.features.items() if not amiss)
    answered = f"{name}: {found.model} answered in {found.seconds:.1f} s."
    checks = [Check("ok", f"{answered} It has {working}." if working else answered)]
    for feature, amiss in found.features.items():
        if amiss:
            needed = feature != "JSON schema replies" or not with_tools
            text = f"It lacks {feature}. {amiss} {_FIXES[feature]}"
            checks.append(
                Check("failed" if needed and feature in found.refused else "warning", text)
            )
    return checks + [Check("warning", notice) for notice in found.notices]
