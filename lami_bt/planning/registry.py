"""The built-in planners: what each one needs, and how it is built. A profile adds its own."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any

from lami_bt.errors import LamiError, UnknownName
from lami_bt.files.document import read_document
from lami_bt.files.models import validate
from lami_bt.planning.hybrid.built_in import BuiltInReader
from lami_bt.planning.hybrid.chat import ChatReader
from lami_bt.planning.hybrid.encoder import Encoder
from lami_bt.planning.hybrid.planner import HybridPlanner, ThreadedReader
from lami_bt.planning.hybrid.prompt import Prompt
from lami_bt.planning.kind import PlannerKind, planner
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


@planner(factory=True, chat_model="required")
@contextmanager
def llm(profile: "Profile") -> Iterator[Factory]:
    with _server(profile.settings.planner, LLM_MODEL) as (settings, warm):

        def make() -> LlmPlanner:
            return LlmPlanner(settings, profile.system_prompt, profile.pseudonyms, profile.form)

        warm(make, lambda first: first.warm_up(profile.toolbox.schemas))
        yield make


@planner(
    factory=True,
    guided=False,
    english_only=True,
    prompts=(),
    hint="no model. For --planner llm, set OPENAI_API_KEY or --base-url.",
)
def rules(profile: "Profile") -> AbstractContextManager[Factory]:
    return nullcontext(partial(RulesPlanner, profile.phrases))


@planner(
    factory=True,
    guided=False,
    operator=True,
    prompts=(),
    hint="no model. You pick the calls in the console. See --planner.",
)
def wizard(_: "Profile") -> AbstractContextManager[Factory]:
    return nullcontext(WizardPlanner)


@planner(
    factory=True,
    chat_model="optional",
    guided=False,
    english_only=True,
    prompts=("hybrid",),
    hint="with the built-in reader. For --planner llm, set OPENAI_API_KEY or --base-url, or add "
    "--local.",
)
@contextmanager
def hybrid(profile: "Profile") -> Iterator[Factory]:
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


PLANNERS: Mapping[str, PlannerKind] = {kind.name: kind for kind in (llm, rules, hybrid, wizard)}


def find_planner(name: str, among: Mapping[str, PlannerKind]) -> PlannerKind:
    """Letter case does not count, and nothing else is guessed."""
    for kind in among.values():
        if name.lower() == kind.name.lower():
            return kind
    raise UnknownName(
        f'No planner "{name}". Choose from: {", ".join(among)}; or write one in the folder '
        "planners/ of the --profile."
    )


def kind_of(made: Planner, among: Mapping[str, PlannerKind] = PLANNERS) -> PlannerKind:
    """One that is not registered, such as a test's, needs nothing."""
    return among.get(made.name) or PlannerKind(made.name, factory=True, guided=False, prompts=())
