"""Chooses the planner, and builds it."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from lami_bt.app.language import ENGLISH, family
from lami_bt.app.profile import Profile
from lami_bt.app.settings import PlannerSettings
from lami_bt.errors import LamiError
from lami_bt.files.document import read_document
from lami_bt.files.models import validate
from lami_bt.planning.hybrid.built_in import BuiltInReader
from lami_bt.planning.hybrid.chat import ChatReader
from lami_bt.planning.hybrid.encoder import Encoder
from lami_bt.planning.hybrid.planner import HybridPlanner, ThreadedReader
from lami_bt.planning.hybrid.prompt import Prompt
from lami_bt.planning.llm import LlmPlanner
from lami_bt.planning.llm.endpoint import Endpoint
from lami_bt.planning.local.server import LocalServer
from lami_bt.planning.local.store import LLM_MODEL, READER_MODEL
from lami_bt.planning.protocol import Planner
from lami_bt.planning.rules import RulesPlanner
from lami_bt.planning.wizard import WizardPlanner

_log = logging.getLogger(__name__)

ENDPOINT_VARIABLES = ("OPENAI_API_KEY", "OPENAI_BASE_URL", "AZURE_OPENAI_ENDPOINT")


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
