"""Rules that servers are reported to apply. Each gives its complaint about a request, if any."""

import itertools
import json
import re

from lami_bt.testing.model_server import Answer, HttpFault


def calls_of(messages):
    return [call for message in messages for call in message.get("tool_calls", ())]


def replies_of(messages):
    return [message for message in messages if message["role"] == "assistant"]


def role_order(body):
    roles = [message["role"] for message in body["messages"]]
    for before, role in itertools.pairwise(roles):
        if (before, role) == ("tool", "user") or before == role != "tool":
            return f"Unexpected role '{role}' after role '{before}'"
    return "Expected last role User or Tool" if roles[-1] == "assistant" else None


def short_ids(body):
    for call in calls_of(body["messages"]):
        if not re.fullmatch(r"[a-zA-Z0-9]{9}", call["id"]):
            return f"Tool call id was {call['id']} but must be a-z, A-Z, 0-9, with a length of 9."
    return None


def no_empty_content(body):
    if any(not (message.get("content", "left out") or "").strip() for message in body["messages"]):
        return "The content field is empty."
    return None


def reasoning_returned(body):
    if any("reasoning_content" not in reply for reply in replies_of(body["messages"])):
        return "The `reasoning_content` in the thinking mode must be passed back to the API."
    return None


def reasoning_refused(body):
    if any("reasoning_content" in reply for reply in replies_of(body["messages"])):
        return "For 'role:assistant', property 'reasoning_content' is unsupported"
    return None


def signatures_returned(body):
    """Only the first call of each reply since the last user message is checked."""
    turn = itertools.takewhile(lambda m: m["role"] != "user", reversed(body["messages"]))
    if any(reply["tool_calls"][0].get("extra_content") != SIGNATURE for reply in replies_of(turn)):
        return "Function call is missing a thought_signature in functionCall parts."
    return None


def no_reasoning_with_tools(body):
    if body.get("tools") and body.get("reasoning_effort") != "none":
        return (
            "Function tools with reasoning_effort are not supported for this model in "
            "/v1/chat/completions. To use function tools, use /v1/responses or set "
            "reasoning_effort to 'none'."
        )
    return None


def default_temperature(body):
    if "temperature" in body:
        return "Unsupported value: 'temperature' does not support 0 with this model."
    return None


SIGNATURE = {"google": {"thought_signature": "Ej/Felix+Qk=="}}
THOUGHT = "Let me see."


def signed(*calls, text="", **more):
    """A reply with reasoning, whose first call has a signature."""
    fragments = [
        {"id": f"call_{n}", "function": {"name": name, "arguments": json.dumps(arguments)}}
        for n, (name, arguments) in enumerate(calls)
    ]
    for first in fragments[:1]:
        first["extra_content"] = SIGNATURE
    thoughts = [{"reasoning_content": part} for part in (THOUGHT[:4], THOUGHT[4:])]
    return Answer(chunks=[*thoughts, {"content": text}, {"tool_calls": fragments}], **more)


class Strict:
    """A script that gives its next answer only to a request that keeps every rule."""

    def __init__(self, rules, answers):
        self.rules, self.answers, self.complaints = rules, list(answers), []

    def __call__(self, body):
        if complaint := next(filter(None, (rule(body) for rule in self.rules)), None):
            self.complaints.append(complaint)
            return HttpFault(400, complaint)
        return self.answers.pop(0)
