"""Starts the planner that a profile chooses, and checks what that planner needs."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager

from lami_bt.app.layers import ENGLISH, family
from lami_bt.app.profile import Profile
from lami_bt.app.settings import PlannerSettings
from lami_bt.errors import LamiError
from lami_bt.hardware.device import Check
from lami_bt.planning.hybrid.encoder import fetch_base_model
from lami_bt.planning.llm.faults import WITHOUT_TOOLS
from lami_bt.planning.llm.probe import Feature, probe
from lami_bt.planning.local.server import require_local
from lami_bt.planning.own.planner import function_planners
from lami_bt.planning.registry import Factory

_log = logging.getLogger(__name__)

_FIXES: dict[Feature, str] = {
    "tool calls": WITHOUT_TOOLS,
    "tool results": WITHOUT_TOOLS,
    "a second turn": WITHOUT_TOOLS,
    "streaming": "The robot will start only once a reply is whole.",
    "JSON schema replies": "`planner.reply: schema` and --planner hybrid rely on response_format.",
}


def readable_by(profile: Profile) -> str:
    """The planner's name. Raises LamiError if it cannot read the profile's language."""
    kind, language = profile.settings.planner.kind, profile.settings.language
    if kind.english_only and family(language) != ENGLISH:
        with profile.source.blamed("language", kind=LamiError):
            raise LamiError(
                f'The planner {kind.name} reads only English, not "{language}". '
                "Use --planner llm with an endpoint, or --planner wizard."
            )
    return kind.name


def planner_source(profile: Profile) -> AbstractContextManager[Factory]:
    kind = profile.planners[readable_by(profile)]
    return kind(profile) if kind.factory else function_planners(kind, profile)


def unusual_initiative(settings: PlannerSettings) -> str:
    """For the first line of a run, where the level applies and is not the default."""
    usual = settings.kind.operator or settings.initiative == PlannerSettings().initiative
    return "" if usual else f" Initiative: {settings.initiative}."


def check_endpoint(
    settings: PlannerSettings, progress: Callable[[str], None] = _log.warning
) -> list[Check]:
    """Raises LamiError if it does not answer. `progress` is told of a wait for the model."""
    name = settings.kind.name
    if not settings.kind.factory:
        return [Check("ok", f"{name}, from {settings.kind.path}. It loads, and was not asked.")]
    if settings.kind.chat_model == "no":
        return [Check("ok", f"{name}, which needs no model.")]
    if settings.local:
        require_local()
        return [Check("ok", f"{name}, on this machine. The model was not started.")]
    if not settings.needs_endpoint:
        fetch_base_model()
        return [Check("ok", f"{name}, with the built-in reader. Its model is on this machine.")]
    with_tools = settings.kind.guided and not settings.under_schema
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
