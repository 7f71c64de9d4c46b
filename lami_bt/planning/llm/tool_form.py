"""The form in which a model answers: by default, with the server's own tool calls."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from lami_bt.planning.conversation import DialogueTurn
from lami_bt.planning.llm.faults import WITHOUT_TOOLS
from lami_bt.planning.llm.markup import Markup, TextReader
from lami_bt.planning.llm.messages import Message, as_messages
from lami_bt.planning.llm.odds import Odds
from lami_bt.planning.llm.silence import ReplyExpectation
from lami_bt.planning.protocol import Request


class Form(Protocol):
    @property
    def examples(self) -> Sequence[DialogueTurn]: ...

    @property
    def instructions(self) -> str:
        """They follow the guidance."""

    @property
    def remedy(self) -> str:
        """For the operator, if the model does not answer in this form."""

    def messages(self, turn: DialogueTurn, *, ended: bool) -> list[Message]: ...

    def tools(self, offered: Sequence[dict[str, Any]]) -> list[dict[str, Any]] | None:
        """Those that the server is to put into the prompt."""

    def parameters(self, request: Request) -> Message:
        """What the request has beside its messages."""

    def reader(self, expected: ReplyExpectation, turn: DialogueTurn, odds: Odds) -> TextReader: ...


@dataclass(frozen=True)
class ToolForm:
    examples: Sequence[DialogueTurn] = ()
    hidden: Collection[str] = ()  # tools that the model is not told of
    instructions: str = ""
    remedy: str = WITHOUT_TOOLS

    def messages(self, turn: DialogueTurn, *, ended: bool) -> list[Message]:
        return as_messages(turn, ended=ended)

    def tools(self, offered: Sequence[dict[str, Any]]) -> list[dict[str, Any]] | None:
        return [tool for tool in offered if tool["function"]["name"] not in self.hidden] or None

    def parameters(self, request: Request) -> Message:
        return {"tools": self.tools(request.tools)}

    def reader(self, expected: ReplyExpectation, turn: DialogueTurn, odds: Odds) -> TextReader:
        return Markup(expected.tools)
