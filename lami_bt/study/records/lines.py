"""The fields that readers rely on in each type of line, and what stands in for a missing one."""

from types import NoneType
from typing import Any

from lami_bt.stream import Line
from lami_bt.study.records.changes import PARTS

MAX_SECONDS = 1e7

_NUMBER = (int, float)
_TEXT, _MAYBE_TEXT, _COUNT = (str, ""), ((str, NoneType), None), ((int, NoneType), None)
_LIST, _MAPPING, _FLAG = (list, list[Any]()), (dict, dict[str, Any]()), (bool, False)
_NAMED = {"id": _TEXT, "name": _TEXT, "uses": _TEXT, "thought": _TEXT}
_FIELDS: dict[str, dict[str, tuple[Any, Any]]] = {
    "start": {
        "format": (int, 1),
        "participants": _MAPPING,
        **dict.fromkeys(("utc", "planner", "model", "scenario", "trial", "condition"), _MAYBE_TEXT),
    },
    "context": dict.fromkeys(("settings", "objects", "persons", "files"), _MAPPING),
    "event": dict.fromkeys(("kind", "text", "speaker", "addressee", "words"), _TEXT),
    "turn": {"state": _TEXT, "heard": _LIST, "failed": _FLAG, "interrupted": _FLAG},
    "reply": {
        "seconds": (_NUMBER, 0.0),
        "prompt_tokens": _COUNT,
        "completion_tokens": _COUNT,
        "text": _TEXT,
        "error": _MAYBE_TEXT,
        "calls": _LIST,
    },
    "call": {**_NAMED, "arguments": _MAPPING},
    "result": {**_NAMED, "ok": _FLAG, "text": _TEXT, "cause": _MAYBE_TEXT},
    "speech": dict.fromkeys(("state", "to", "text"), _TEXT),
    "motion": dict.fromkeys(("state", "arm", "cause"), _TEXT),
    "phase": {"name": _TEXT},
    "halt": {"state": _TEXT},
    "expression": {"source": _TEXT, "clips": _LIST, "gaze": _MAYBE_TEXT},
    "summary": {"text": _TEXT, "thought": _TEXT},
    "notice": {"text": _TEXT},
    "scene": {"objects": _MAPPING, "persons": _MAPPING},
    "tree": {"nodes": _LIST},
    "verdict": {"step": (int, 0), "passed": _FLAG, "reason": _TEXT, "began": (_NUMBER, None)},
    "action": {"verb": _TEXT, "arguments": _LIST},
    "operator": {"command": _TEXT},
    "approval": {"id": _TEXT, "state": _TEXT},
}


def completed(line: Any) -> Line | None:
    """None if it is no line of a record."""
    if not (isinstance(line, dict) and isinstance(type_ := line.get("type"), str)):
        return None
    t, turn = line.get("t"), line.get("turn", 0)
    if not (isinstance(t, _NUMBER) and 0 <= t < MAX_SECONDS and isinstance(turn, int | None)):
        return None
    if type_ == "poses" and not all(isinstance(line.get(p, {}), dict) for p in PARTS):
        return None
    for name, (kind, default) in _FIELDS.get(type_, {}).items():
        if line.get(name) is None:
            line[name] = default
        elif not isinstance(line[name], kind) or _is_wild(line[name]):
            return None
    if type_ == "event" and line["speaker"]:
        line["kind"] = line["kind"] or "says"
        line["words"] = line["words"] or line["text"].partition(": ")[2] or line["text"]
    if "thought" in line:
        line["thought"] = line["thought"] or line.get("text") or line.get("name", "")
    if type_ in ("expression", "turn"):
        key = "clips" if type_ == "expression" else "heard"
        line[key] = [str(item) for item in line[key]]
    return line


def _is_wild(value: object) -> bool:
    return isinstance(value, _NUMBER) and not abs(value) < 1e12
