"""The form in which a model answers, by default with tool calls, and what no call means."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import DialogueTurn
from lami_bt.planning.llm.assembly import Odds
from lami_bt.planning.llm.faults import WITHOUT_TOOLS
from lami_bt.planning.llm.markup import Markup, TextReader
from lami_bt.planning.llm.messages import Message, as_messages
from lami_bt.planning.protocol import Request
from lami_bt.scene.scene import ROBOT

_INTENT = re.compile(
    r"\b(?:(?:I|the.robot)(?:'ll| will| shall| should| must| needs? to|(?:'m| am| is) going to)"
    r"|let me|allow me to)(?: (?:now|just|also|first|then|therefore|\w+(?<!rep)ly))* (\w+)"
    r"|^\W*(sure|certainly|of course|here you (?:go|are))\W*$",
    re.IGNORECASE,
)
_HOLDING_BACK = re.compile(
    "stay|remain|keep|wait|stand|hold|stop|end|let|leave|allow|listen|observe|watch|monitor"
    "|continue|refrain|avoid|ignore|be|think|consider|know|note",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(if|unless|until|only)\b", re.IGNORECASE)
_NEGATION = re.compile(r"\b(not?|never|nothing|neither)\b|n't", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[,;:—]|\b(?:so|and|but|because|since|as)\b", re.IGNORECASE)


@dataclass(frozen=True)
class ReplyExpectation:
    """What the turn so far expects of the model's next reply."""

    tools: Collection[str]
    addressed: bool
    acted: bool

    @classmethod
    def of(cls, request: Request) -> "ReplyExpectation":
        turn = request.conversation.current
        return cls(
            {tool["function"]["name"] for tool in request.tools},
            request.invited or any(event.addressee == ROBOT for event in turn.speech),
            request.acted or bool(turn.said),
        )

    def missed_by(self, text: str) -> str | None:
        """Why this text, with no call, cannot end the turn: a key of the phrases' `replies`."""
        if any(re.search(_as_a_call(tool), text) for tool in self.tools):
            return "unreadable"
        if self.acted or not self.tools:
            return None
        if any(re.search(_as_a_name(tool), text, re.IGNORECASE) for tool in self.tools):
            return "only_named"
        if self.addressed:
            return "ignored"
        return "promised" if _promises(text) else None


def _as_a_call(tool: str) -> str:
    name = re.escape(tool)
    return rf"""\b{name}(\(|\s*\{{|<\|)|(functions?[.=]|name["']\s*:\s*["']){name}\b"""


def _as_a_name(tool: str) -> str:
    """A name that is an everyday word, as in "No need to speak", counts only if marked as one."""
    name = re.escape(tool)
    if not tool.isalpha():
        return rf"\b{name}\b"
    marked = rf"""[`"'*<\[]{name}[`"'*>\]]|\b{name} (tool|function)\b"""
    chosen = rf"\b(call|calls|calling|use|using|action:|tool:) {name}\b"
    return rf"(?m){marked}|{chosen}|^[^\w\n]*{name}(:|[^\w\n]*$)"


def _promises(text: str) -> bool:
    sentences = re.split(r"[.!?\n]", text.replace("\u2019", "'"))
    return any(
        not _HOLDING_BACK.fullmatch(intent[1] or "")
        for sentence in sentences
        if not _CONDITION.search(sentence)
        for clause in _CLAUSE_END.split(sentence)
        if not _NEGATION.search(clause)
        for intent in _INTENT.finditer(clause)
    )


class Form(Protocol):
    @property
    def phrases(self) -> Phrases: ...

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
    phrases: Phrases
    examples: Sequence[DialogueTurn] = ()
    hidden: Collection[str] = ()  # tools that the model is not told of
    instructions: str = ""
    remedy: str = WITHOUT_TOOLS

    def messages(self, turn: DialogueTurn, *, ended: bool) -> list[Message]:
        return as_messages(self.phrases, turn, ended=ended)

    def tools(self, offered: Sequence[dict[str, Any]]) -> list[dict[str, Any]] | None:
        return [tool for tool in offered if tool["function"]["name"] not in self.hidden] or None

    def parameters(self, request: Request) -> Message:
        return {"tools": self.tools(request.tools)}

    def reader(self, expected: ReplyExpectation, turn: DialogueTurn, odds: Odds) -> TextReader:
        return Markup(expected.tools)
