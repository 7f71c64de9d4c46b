"""The registry of planners: what each one needs, how it is built, and how it is checked."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from lami_bt.app.layers import ENGLISH, family
from lami_bt.app.profile import Profile
from lami_bt.app.settings import PlannerSettings
from lami_bt.errors import LamiError
from lami_bt.files.document import read_document
from lami_bt.files.models import validate
from lami_bt.hardware.device import Check
from lami_bt.planning.hybrid.built_in import BuiltInReader
from lami_bt.planning.hybrid.chat import ChatReader
from lami_bt.planning.hybrid.encoder import Encoder, fetch_base_model
from lami_bt.planning.hybrid.planner import HybridPlanner, ThreadedReader
from lami_bt.planning.hybrid.prompt import Prompt
from lami_bt.planning.llm import LlmPlanner
from lami_bt.planning.llm.endpoint import Endpoint
from lami_bt.planning.llm.faults import WITHOUT_TOOLS
from lami_bt.planning.llm.probe import Feature, probe
from lami_bt.planning.local.server import LocalServer, require_local
from lami_bt.planning.local.store import LLM_MODEL, READER_MODEL
from lami_bt.planning.protocol import Planner
from lami_bt.planning.rules import RulesPlanner
from lami_bt.planning.wizard import WizardPlanner

_log = logging.getLogger(__name__)

ENDPOINT_VARIABLES = ("OPENAI_API_KEY", "OPENAI_BASE_URL", "AZURE_OPENAI_ENDPOINT")
_FIXES: dict[Feature, str] = {
    "tool calls": WITHOUT_TOOLS,
    "tool results": WITHOUT_TOOLS,
    "a second turn": WITHOUT_TOOLS,
    "streaming": "The robot will start only once a reply is whole.",
    "JSON schema replies": "`planner.reply: schema` and --planner hybrid rely on response_format.",
}


def planner_name(settings: PlannerSettings) -> str:
    if settings.name:
        return settings.name
    if settings.local:
        return "hybrid"
    return "llm" if _has_endpoint(settings) else "rules"


def needs_endpoint(settings: PlannerSettings) -> bool:
    """Whether the planner talks to a server that the user provides."""
    name, wants_one = planner_name(settings), _has_endpoint(settings) or bool(settings.model)
    return not settings.local and (name == "llm" or (name == "hybrid" and wants_one))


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
    elif name == "llm":
        with _server(settings, LLM_MODEL) as (settings, warm):
            make = partial(_llm, profile, settings)
            warm(make, lambda planner: planner.warm_up(profile.toolbox.schemas))
            yield make
    elif settings.local or needs_endpoint(settings):
        prompt = validate(read_document(profile.layers.prompt("hybrid.yaml")), Prompt)
        with _server(settings, READER_MODEL) as (settings, warm):
            reader = partial(_chat_reader, profile, settings, prompt, _encoder_if_any())
            warm(reader, ChatReader.warm_up)
            yield lambda: HybridPlanner(profile.phrases, reader())
    else:
        encoder = Encoder()
        yield lambda: HybridPlanner(
            profile.phrases, ThreadedReader(BuiltInReader(encoder, profile.phrases))
        )


@contextmanager
def _server(
    settings: PlannerSettings, default_model: str
) -> Iterator[tuple[PlannerSettings, Callable[..., None]]]:
    """The settings that reach the model, and a way to have a local one read its prompt."""
    if not settings.local:
        yield settings, lambda *_: None
        return
    with LocalServer(settings.model or default_model) as server:

        def warm(make: Callable[[], Any], send_prompt: Callable[[Any], None]) -> None:
            with closing(make()) as first:
                server.warm(partial(send_prompt, first))

        yield server.settings(settings), warm


def _llm(profile: Profile, settings: PlannerSettings) -> LlmPlanner:
    return LlmPlanner(settings, profile.system_prompt, profile.pseudonyms, profile.form)


def _chat_reader(
    profile: Profile, settings: PlannerSettings, prompt: Prompt, encoder: Encoder | None
) -> ChatReader:
    built_in = BuiltInReader(encoder, profile.phrases) if encoder else None
    return ChatReader(Endpoint(settings, profile.pseudonyms), prompt, profile.phrases, built_in)


def _encoder_if_any() -> Encoder | None:
    try:
        return Encoder()
    except LamiError as error:
        _log.warning("%s\nThe grammar is the second reader, in place of the built-in one.", error)
        return None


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
