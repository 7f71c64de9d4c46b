"""Chooses the planner, and builds it."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from lami_bt.app.profile import Profile
from lami_bt.app.settings import PlannerSettings
from lami_bt.planning.hybrid import HybridPlanner
from lami_bt.planning.llm import LlmPlanner
from lami_bt.planning.local.server import LocalServer
from lami_bt.planning.protocol import Planner
from lami_bt.planning.rules import RulesPlanner
from lami_bt.planning.wizard import WizardPlanner

ENDPOINT_VARIABLES = ("OPENAI_API_KEY", "OPENAI_BASE_URL", "AZURE_OPENAI_ENDPOINT")


def planner_name(settings: PlannerSettings) -> str:
    if settings.name:
        return settings.name
    if settings.local:
        return "hybrid"
    return "llm" if settings.base_url or any(map(os.environ.get, ENDPOINT_VARIABLES)) else "rules"


@contextmanager
def planner_source(profile: Profile) -> Iterator[Callable[[], Planner]]:
    """Gives a function that makes a fresh planner, so that no run remembers another."""
    settings = profile.settings.planner
    name = planner_name(settings)
    if name == "rules":
        yield partial(RulesPlanner, profile.phrases)
    elif name == "wizard":
        yield WizardPlanner
    elif not settings.local:
        yield partial(_on_a_model, profile, name, settings)
    else:
        with LocalServer(settings.model) as server:
            make = partial(_on_a_model, profile, name, server.settings(settings))
            with closing(make()) as first:
                server.warm(partial(first.warm_up, profile.toolbox.schemas))
            yield make


def _on_a_model(
    profile: Profile, name: str, settings: PlannerSettings
) -> LlmPlanner | HybridPlanner:
    if name == "hybrid":
        return HybridPlanner(settings, profile.phrases, profile.layers.prompt)
    return LlmPlanner(settings, profile.system_prompt)
