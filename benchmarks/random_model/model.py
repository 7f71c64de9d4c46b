"""A scripted model that calls tools at random, rightly and wrongly."""

import json
from random import Random
from typing import Any

from lami_bt.scene.scene import ALL, ROBOT, Scene
from lami_bt.testing import Answer, HttpFault

NONSENSE = ("", "null", "the_unicorn", "Nobody", ROBOT, "the_table", ALL, 7, None, ["a"], "é" * 300)
BROKEN = ('{"person_name": "Fel', "", "[]", "not json", '{"a": NaN}', '{"surplus": 1}')


class RandomModel:
    """The script of the server. It knows the names on the table, so that many calls can run."""

    def __init__(self) -> None:
        self.begin(Scene(), Random(0))

    def begin(self, scene: Scene, random: Random) -> None:
        self._scene, self._random = scene, random
        self._made: list[tuple[str, dict[str, Any] | str]] = []

    def __call__(self, body: dict[str, Any]) -> Answer | HttpFault:
        random, tools = self._random, [tool["function"] for tool in body["tools"]]
        if random.random() < 0.05:
            return HttpFault(random.choice([400, 401, 404, 429, 500, 503]))
        calls = [self._call(tools) for _ in range(random.choice([0, 1, 1, 2, 3, 5]))]
        if random.random() < 0.4:
            calls.insert(random.choice([0, 0, len(calls)]), self._call(tools, "speak"))
        if random.random() < 0.5:
            calls.insert(random.randint(0, len(calls)), ("stop", {}))
        name, arguments = self._call(tools)
        inline = f"<tool_call>{json.dumps({'name': name, 'arguments': arguments})}</tool_call>"
        text = random.choice(["", "", "", "Let me see.", "<think>Hm.", inline])
        if random.random() < 0.06:
            return Answer(calls, text, then=random.choice(["break", "close"]))
        return Answer(calls, text, finish_reason="length" if random.random() < 0.03 else None)

    def _call(self, tools: list[Any], name: str | None = None) -> tuple[str, dict[str, Any] | str]:
        random = self._random
        if not name and self._made and random.random() < 0.2:
            return random.choice(self._made)
        tool = random.choice([tool for tool in tools if name in (None, tool["name"])])
        keys = [k for k in tool["parameters"].get("properties", ()) if random.random() > 0.02]
        self._made.append(
            (
                tool["name"] if random.random() > 0.04 else random.choice(["fly", "a b", "get"]),
                {k: self._value(k) for k in keys} if random.random() > 0.04 else self._broken(),
            )
        )
        return self._made[-1]

    def _broken(self) -> str:
        return self._random.choice(BROKEN)

    def _value(self, key: str) -> object:
        random, scene = self._random, self._scene
        if random.random() < 0.06:
            return random.choice(NONSENSE)
        if key in ("text", "reason"):
            return random.choice(["I'll help.", "Hello.", "Shall I?"])
        if "motion" in key:
            return random.choice(["nod", "blink", "observe, blink", "None"])
        name = random.choice(list(scene.persons if "person" in key else scene.objects))
        return name.upper() if random.random() < 0.1 else name
