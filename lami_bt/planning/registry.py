"""The planners that there are: what each one needs, and how it is built."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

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

if TYPE_CHECKING:
    from lami_bt.app.profile import Profile
    from lami_bt.app.settings import PlannerSettings

_log = logging.getLogger(__name__)

Factory = Callable[[], Planner]  # Each run gets a fresh planner, so that none remembers another.


@dataclass(frozen=True)
class PlannerKind:
    name: str
    build: Callable[["Profile"], AbstractContextManager[Factory]]
    chat_model: Literal["no", "optional", "required"] = "no"
    guided: bool = False  # Its model reads the guidance and the brief, and calls the tools.
    english_only: bool = False
    operator: bool = False  # A person decides, in the console.
    prompts: tuple[str, ...] = ()  # the files of prompts/ that it reads, which a record keeps
    hint: str = ""  # what is announced with it, while it has no chat model


@contextmanager
def _llm(profile: "Profile") -> Iterator[Factory]:
    with _server(profile.settings.planner, LLM_MODEL) as (settings, warm):

        def make() -> LlmPlanner:
            return LlmPlanner(settings, profile.system_prompt, profile.pseudonyms, profile.form)

        warm(make, lambda planner: planner.warm_up(profile.toolbox.schemas))
        yield make


@contextmanager
def _hybrid(profile: "Profile") -> Iterator[Factory]:
    phrases, given = profile.phrases, profile.settings.planner
    if not (given.local or given.needs_endpoint):
        encoder = Encoder()
        yield lambda: HybridPlanner(phrases, ThreadedReader(BuiltInReader(encoder, phrases)))
        return
    prompt = validate(read_document(profile.layers.prompt("hybrid.yaml")), Prompt)
    with _server(given, READER_MODEL) as (settings, warm):
        second = _encoder_if_any()

        def reader() -> ChatReader:
            built_in = BuiltInReader(second, phrases) if second else None
            return ChatReader(Endpoint(settings, profile.pseudonyms), prompt, phrases, built_in)

        warm(reader, ChatReader.warm_up)
        yield lambda: HybridPlanner(phrases, reader())


@contextmanager
def _server(
    settings: "PlannerSettings", model: str
) -> Iterator[tuple["PlannerSettings", Callable[..., None]]]:
    """The settings that reach the model, and a way to have a local one read its prompt."""
    if not settings.local:
        yield settings, lambda *_: None
        return
    with LocalServer(settings.model or model) as server:

        def warm(make: Callable[[], Any], send_prompt: Callable[[Any], None]) -> None:
            with closing(make()) as first:
                server.warm(partial(send_prompt, first))

        yield server.settings(settings), warm


def _encoder_if_any() -> Encoder | None:
    try:
        return Encoder()
    except LamiError as error:
        _log.warning("%s\nThe grammar is the second reader, in place of the built-in one.", error)
        return None


LLM = PlannerKind(LlmPlanner.name, _llm, "required", guided=True, prompts=("examples", "cases"))
RULES = PlannerKind(
    RulesPlanner.name,
    lambda profile: nullcontext(partial(RulesPlanner, profile.phrases)),
    english_only=True,
    hint="no model. For --planner llm, set OPENAI_API_KEY or --base-url.",
)
HYBRID = PlannerKind(
    HybridPlanner.name,
    _hybrid,
    "optional",
    english_only=True,
    prompts=("hybrid",),
    hint="with the built-in reader. For --planner llm, set OPENAI_API_KEY or --base-url, or add "
    "--local.",
)
WIZARD = PlannerKind(
    WizardPlanner.name,
    lambda _: nullcontext(WizardPlanner),
    operator=True,
    hint="no model. You pick the calls in the console. See --planner.",
)
PLANNERS = {kind.name: kind for kind in (LLM, RULES, HYBRID, WIZARD)}


def kind_of(planner: Planner) -> PlannerKind:
    """One that is not registered, such as a test's, needs nothing."""
    return PLANNERS.get(planner.name) or PlannerKind(
        planner.name, lambda _: nullcontext(lambda: planner)
    )
