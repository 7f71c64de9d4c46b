"""Chooses the planner, and builds it."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from lami_bt.app.language import ENGLISH, family
from lami_bt.app.profile import Profile
from lami_bt.app.settings import PlannerSettings
from lami_bt.errors import LamiError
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
    return "llm" if _has_endpoint(settings) else "rules"


def needs_endpoint(settings: PlannerSettings) -> bool:
    """Whether the planner talks to a server that the user provides."""
    name = planner_name(settings)
    return not settings.local and (name == "llm" or (name == "hybrid" and _has_endpoint(settings)))


def _has_endpoint(settings: PlannerSettings) -> bool:
    return bool(settings.base_url) or any(map(os.environ.get, ENDPOINT_VARIABLES))


def readable_by(profile: Profile) -> str:
    """The planner's name. Raises LamiError if it cannot read the profile's language."""
    name, language = planner_name(profile.settings.planner), profile.settings.language
    if name in ("rules", "hybrid") and family(language) != ENGLISH:
        with profile.source.blamed("language", kind=LamiError):
            raise LamiError(
                f'The planner {name} reads only English, not "{language}". '
                "Use --planner llm with an endpoint, or --planner wizard."
            )
    return name


@contextmanager
def planner_source(profile: Profile) -> Iterator[Callable[[], Planner]]:
    """Gives a function that makes a fresh planner, so that no run remembers another."""
    settings = profile.settings.planner
    name = readable_by(profile)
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
        return HybridPlanner(settings, profile.phrases, profile.layers.prompt, profile.pseudonyms)
    return LlmPlanner(settings, profile.system_prompt, profile.pseudonyms)
