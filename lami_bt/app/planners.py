"""Chooses the planner, and builds it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lami_bt.app.profile import Profile
from lami_bt.app.settings import PlannerSettings
from lami_bt.planning.llm import LlmPlanner
from lami_bt.planning.protocol import Planner
from lami_bt.planning.rules import RulesPlanner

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
    settings, name = profile.settings.planner, planner_name(profile.settings.planner)

    def make() -> Planner:
        if name == "rules":
            return RulesPlanner(profile.phrases)
        return LlmPlanner(settings, profile.system_prompt)

    yield make
