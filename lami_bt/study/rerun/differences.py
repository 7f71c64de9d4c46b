"""Where a turn went otherwise than it did. Times and the face are not compared."""

import math
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from lami_bt.scene.names import name_words
from lami_bt.study.export.turn_rows import outcome
from lami_bt.study.records.turns import RecordedTurn

MOVED_M, FILLED = 0.05, 0.1


def differences(then: RecordedTurn | None, today: RecordedTurn | None) -> Iterator[str]:
    if then is None or today is None:
        yield "There is no such turn " + ("in the record." if today else "today.")
        return
    if outcome(then) == "unfinished":  # The record breaks off, so only its beginning counts.
        begun = zip(_results(then), _results(today), strict=False)
        yield from (_versus("Result", a, b) for a, b in begun if a != b)
        return
    for what, facts in {"Heard": _heard, "Result": _results, "Said": _said}.items():
        pairs = zip_longest(facts(then), facts(today), fillvalue="nothing")
        yield from (_versus(what, a, b) for a, b in pairs if a != b)
    if outcome(then) != outcome(today):
        yield _versus("Outcome", outcome(then), outcome(today))
    yield from _moved(then, today)


def _heard(turn: RecordedTurn) -> list[str]:
    return [line["text"] for line in turn.heard]


def _said(turn: RecordedTurn) -> list[str]:
    return [f'"{line["text"]}"' for line in turn.of("speech", state="start")]


def _results(turn: RecordedTurn) -> list[str]:
    """In the order of the calls. A query's answer counts, since the model went by it."""
    results = {line["id"]: line for line in turn.of("result")}
    lines = (results[call["id"]] for call in turn.of("call") if call["id"] in results)
    return [
        f"{line['name']} {'succeeded' if line['ok'] else line['cause'] or 'failed'}"
        + (f' ("{line["text"]}")' if line["ok"] and line["uses"] == "query" else "")
        for line in lines
    ]


def _moved(then: RecordedTurn, today: RecordedTurn) -> Iterator[str]:
    """Only what the turn's arm calls named: people may have moved the rest."""
    scenes = then.scene_after, today.scene_after
    calls = then.of("call", uses="arms")
    named = {name_words(str(value)) for call in calls for value in call["arguments"].values()}
    if scenes[0] and scenes[1]:
        for name, was in scenes[0]["objects"].items():
            now = scenes[1]["objects"].get(name)
            if now and name_words(name) in named and isinstance(was, dict):
                for key in ("held_by", "contains"):
                    if was.get(key) != now[key]:
                        yield _versus(f"{name}, {key}", was.get(key), now[key])
                if _distance([was.get("level")], [now["level"]]) > FILLED:
                    yield _versus(f"{name}, level", was["level"], now["level"])
                if not now["held_by"] and _distance(was.get("at"), now["at"]) > MOVED_M:
                    yield _versus(f"{name}, at", was["at"], now["at"])


def _distance(a: Any, b: Any) -> float:
    try:
        return math.dist(a, b)
    except (TypeError, ValueError):
        return 0.0


def _versus(what: str, then: object, today: object) -> str:
    return f"{what}: then {then}; today {today}."
